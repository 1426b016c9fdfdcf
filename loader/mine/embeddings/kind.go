package embeddings

import (
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/internal/english"
	"healthlex/internal/text"
	"healthlex/internal/wordlist"
)

// kind tells a misspelling of a term, or of one of its known synonyms, from a colloquial name.
func (k *knowledge) kind(unit int32, t *term) graph.CandidateKind {
	misspelt := func(name int32) bool { return k.space.misspells(unit, name) }
	if !k.namesOther(unit, t) && (misspelt(t.unit) || slices.ContainsFunc(t.synonyms, misspelt)) {
		return graph.KindMisspelling
	}
	return graph.KindColloquial
}

// misspells reports whether a unit differs from a name
// in one word, which is no real word and a slip or two away. In Chinese, where
// every character is real, it differs in one that sounds alike, and is the rarer.
func (s *space) misspells(unit, name int32) bool {
	if len(s.spelling.atoms[unit]) != len(s.spelling.atoms[name]) {
		return false
	}
	typed, meant, ok := oneDifference(text.Words(s.Units[unit].Key), text.Words(s.Units[name].Key))
	switch {
	case !ok:
		return false
	case text.IsHan(typed) && text.IsHan(meant):
		return s.Units[unit].Count < s.Units[name].Count && soundAlike(typed, meant)
	default:
		slips := wordlist.Tolerance(meant)
		return text.Distance(typed, meant, slips) <= slips && !s.isRealWord(typed)
	}
}

// isRealWord knows English words, codes with digits, and what professionals write more than once.
func (s *space) isRealWord(word string) bool {
	return english.LevelOf(word) != english.Unknown || strings.ContainsAny(word, "0123456789") || s.professionalCount(word) > 1
}

// oneDifference returns the only place at which two lists differ.
func oneDifference(a, b []string) (x, y string, ok bool) {
	if len(a) != len(b) {
		return "", "", false
	}
	for i := range a {
		if a[i] != b[i] {
			return a[i], b[i], slices.Equal(a[i+1:], b[i+1:])
		}
	}
	return "", "", false
}
