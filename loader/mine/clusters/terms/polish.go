package terms

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"healthlex/loader/mine/clusters/tagged"
)

// polishGrammar adds the nominative of a term that the corpus has only in other cases,
// as it has every term that it finds inside a genitive chain.
type polishGrammar struct{ agreeing }

var (
	adjectiveEnding = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(ego|emu|ej|[yi](m|mi|ch)?|ą|a|e)$`) })
	gerundEnding    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(i(a|u|em|e|ach|om|ami)|ń|ć)$`) })
)

func (g polishGrammar) readable(forms [][]tagged.Word) []tagged.Word {
	words := slices.Clone(g.agreeing.readable(forms))
	at := g.head(words)
	head := words[at]
	if head.Case == "Nom" || head.Case == "" || head.Lemma == "" {
		return words
	}
	words[at].Form = nominativeNoun(head)
	end := at + 1
	for end < len(words) && words[end].Tag == tagged.Adjective && agree(&words[end], &head) {
		end++
	}
	// Adjectives that suit the nouns on both sides mostly belong to the second.
	if end < len(words) && agreesWithNoun(&words[end-1], &words[end]) {
		end = at + 1
	}
	for i := range end {
		if words[i].Tag == tagged.Adjective && !words[i].Joined() {
			words[i].Form = nominativeAdjective(words[i], head)
		}
	}
	return words
}

// nominativeNoun is the lemma, except that a gerund's lemma is its verb.
func nominativeNoun(w tagged.Word) string {
	if w.VerbForm != "Vnoun" {
		return lemmaOf(w)
	}
	return gerundEnding().ReplaceAllStringFunc(w.Form, func(ending string) string {
		return map[string]string{"ń": "n", "ć": "c"}[ending] + "ie"
	})
}

// lemmaOf keeps a capital that the form has.
func lemmaOf(w tagged.Word) string {
	if first, size := utf8.DecodeRuneInString(w.Form); unicode.IsUpper(first) && strings.HasPrefix(w.Lemma, string(unicode.ToLower(first))) {
		return w.Form[:size] + strings.TrimPrefix(w.Lemma, string(unicode.ToLower(first)))
	}
	return w.Lemma
}

// nominativeAdjective works from the form, since a lemma loses degree and voice.
func nominativeAdjective(w, head tagged.Word) string {
	form := w.Form
	at := adjectiveEnding().FindStringIndex(form)
	if at == nil {
		return form
	}
	stem := strings.TrimSuffix(form[:at[0]], "i")
	soft := stem != form[:at[0]] || form[at[0]] == 'i'
	velar := strings.HasSuffix(stem, "k") || strings.HasSuffix(stem, "g")
	switch {
	case head.Number == "Ptan" || head.Gender == "Neut":
		return stem + ifSoft(soft || velar, "ie", "e")
	case head.Gender == "Fem":
		return stem + ifSoft(soft && !velar, "ia", "a")
	case w.Degree == "Pos" && w.Lemma != "":
		return lemmaOf(w) // sam, pewien
	}
	return stem + ifSoft(soft || velar, "i", "y")
}

func ifSoft(soft bool, softEnding, hardEnding string) string {
	if soft {
		return softEnding
	}
	return hardEnding
}
