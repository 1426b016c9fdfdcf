package terms

import (
	"strings"
	"unicode/utf8"

	"healthlex/internal/english"
	"healthlex/loader/mine/clusters/tagged"
)

// englishGrammar takes adjectives, nouns and numbers that end in a noun, or in a noun
// and its number: "type 2 diabetes", "interleukin 6".
type englishGrammar struct{}

var (
	// pointing adjectives count, compare or point, as determiners do, and name no kind.
	pointing = wordSet(`additional aforementioned certain different distinct entire few first following former
		further last latter least less many more most much next numerous only own particular possible present
		previous prior recent respective same second several similar subsequent third various versus vs per whole`)
	measures = wordSet(`g kg mg mcg microgram micrograms ng pg l dl ml mol mmol mumol nmol m cm mm nm hg mmhg iu kda
		s sec ms min h hr hrs minutes hour hours day days week weeks month months year years yr percent cent
		times degrees lb lbs oz`)
	// Designators tell the members of a family apart, and are never the head.
	designators = wordSet(`alpha beta gamma delta epsilon zeta theta kappa lambda mu sigma chi omega
		ii iii iv vi vii viii ix xi xii`)
	// A numbered noun and its designator name nothing by themselves: "type 2".
	numbered     = wordSet("class day fig figure grade group groups phase stage table type week")
	prepositions = wordSet("of in on for with to by from without")
)

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

func (englishGrammar) role(u unit, before, after *tagged.Word) role {
	w, simple := u.last, u.End-u.Start == 1
	switch {
	case simple && len(w.Form) == 1 && w.Form != w.Lower && before.Tag == tagged.Noun && w.Tag != tagged.Pronoun:
		return noun // hepatitis A
	case simple && (english.IsStop(w.Lower) && !isAcronym(w.Form) || pointing[w.Lower]):
		return outside
	case isMeasure(u, before):
		return outside
	case w.Tag == tagged.Noun:
		return noun
	case w.VerbForm == "Ger" && before.Tag == tagged.Noun && closesPhrase(after):
		return noun // magnetic resonance imaging
	case w.Tag == tagged.Adjective && w.Degree != "Cmp" && w.Degree != "Sup", w.Lower == "lower":
		return modifier
	case w.Tag == tagged.Verb && w.VerbForm == "Part" && opensPhrase(before):
		return modifier // by computed tomography
	case w.Tag == tagged.Number && simple && len(w.Form) <= 3 && !strings.ContainsAny(w.Form, ".,") && !tagged.HasLetter(w.Form):
		return numeral
	}
	return outside
}

// isMeasure finds "5 mg" and "mg/dL", but not "MG" or "growth per day".
func isMeasure(u unit, before *tagged.Word) bool {
	is := func(w *tagged.Word) bool { return measures[w.Lower] && w.Form != strings.ToUpper(w.Form) }
	if u.End-u.Start > 1 {
		return is(u.first) || is(u.last) && (!tagged.HasLetter(u.first.Form) || u.first.Gap == "/")
	}
	return is(u.first) && (before.Tag == tagged.Number || u.first.Lower == "cent")
}

func opensPhrase(before *tagged.Word) bool {
	return before.IsBoundary() || before.Tag == tagged.Preposition || before.Tag == tagged.Adjective || before.Tag == tagged.Determiner
}

func closesPhrase(after *tagged.Word) bool {
	return after.IsBoundary() || after.Tag == tagged.Punctuation || after.Tag == tagged.Auxiliary || after.Tag == tagged.Verb
}

func (englishGrammar) accepts(units []unit) bool {
	if first := units[0]; len(units) == 1 && first.End-first.Start == 1 && isDesignator(first.last) {
		return false
	}
	if len(units) == 2 && numbered[units[0].last.Lower] && isDesignator(units[1].last) {
		return false
	}
	for i, u := range units {
		if u.role == numeral && (i == 0 || units[i-1].role != noun) {
			return false
		}
	}
	return units[len(units)-1].role != modifier
}

func isDesignator(w *tagged.Word) bool {
	return designators[w.Lower] || utf8.RuneCountInString(w.Form) == 1 || !tagged.HasLetter(w.Form)
}

// head is the last word before any preposition that is not a designator:
// "kinase" in "protein kinase C".
func (englishGrammar) head(words []tagged.Word) int {
	head := 0
	for i := 1; i < len(words); i++ {
		if prepositions[words[i].Lower] && !words[i].Joined() && !words[i-1].Joined() {
			break
		}
		if !isDesignator(&words[i]) {
			head = i
		}
	}
	return head
}

func (englishGrammar) readable(forms [][]tagged.Word) []tagged.Word { return forms[0] }
