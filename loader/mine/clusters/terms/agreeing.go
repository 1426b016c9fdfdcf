package terms

import (
	"slices"
	"strings"

	"healthlex/loader/mine/clusters/tagged"
)

// agreeing is the paper's grammar: a noun or an acronym with agreeing adjectives
// on either side, and then any number of such groups in the genitive. It asks
// only for universal features, so it serves every language but English.
type agreeing struct{}

func (agreeing) role(u unit, before, after *tagged.Word) role {
	switch w := u.last; {
	case !tagged.HasLetter(u.first.Form) && !tagged.HasLetter(w.Form), u.End-u.Start == 1 && len(w.Form) == 1 && w.Form == w.Lower:
		return outside
	case w.VerbForm == "Part" && before.Tag == tagged.Noun && after.Tag != tagged.Punctuation && !after.IsBoundary() && !agreesWithNoun(w, after):
		return outside // it opens a clause
	case w.Tag == tagged.Noun, w.Tag == tagged.Other && isAcronym(w.Form):
		return noun
	case w.Tag == tagged.Adjective:
		return modifier
	}
	return outside
}

func (agreeing) accepts(units []unit) bool { return chain(units, false) }

// chain reports whether units are a group and its genitive chain. An adjective
// between two nouns may belong to either.
func chain(units []unit, genitive bool) bool {
	at := slices.IndexFunc(units, func(u unit) bool { return u.role == noun })
	if at < 0 {
		return false
	}
	head := units[at].last
	if genitive && head.Case != "Gen" && (head.Case != "" || !isAcronym(head.Form)) {
		return false
	}
	if slices.ContainsFunc(units[:at], func(u unit) bool { return !agree(u.last, head) }) {
		return false
	}
	for end := at + 1; end < len(units); end++ {
		if chain(units[end:], true) {
			return true
		}
		if units[end].role != modifier || !agree(units[end].last, head) {
			return false
		}
	}
	return true
}

func agree(a, b *tagged.Word) bool {
	return compatible(a.Case, b.Case) && compatible(a.Gender, b.Gender) && compatible(numberOf(a), numberOf(b))
}

func agreesWithNoun(w, next *tagged.Word) bool {
	return next.Tag == tagged.Noun && next.Case != "" && agree(w, next)
}

// compatible takes two values, either of which may be unknown or a list.
func compatible(a, b string) bool { return strings.Contains(a, b) || strings.Contains(b, a) }

// numberOf counts a noun that has no singular as plural.
func numberOf(w *tagged.Word) string {
	if w.Number == "Ptan" {
		return "Plur"
	}
	return w.Number
}

// head is the first noun, or the last part of it if it is a compound.
func (agreeing) head(words []tagged.Word) int {
	return max(0, slices.IndexFunc(words, func(w tagged.Word) bool {
		return !w.Joined() && (w.Tag == tagged.Noun || isAcronym(w.Form))
	}))
}

// readable prefers the nominative, and of that the singular.
func (g agreeing) readable(forms [][]tagged.Word) []tagged.Word {
	rank := func(form []tagged.Word) int {
		switch head := form[g.head(form)]; {
		case head.Case != "Nom":
			return 2
		case head.Number != "Sing":
			return 1
		}
		return 0
	}
	return slices.MinFunc(forms, func(a, b []tagged.Word) int { return rank(a) - rank(b) })
}
