package english

import (
	"slices"
	"strings"
	"sync"
	"unicode"
)

// glossed holds the glossary's plain words, by the normal form of the jargon.
var glossed = sync.OnceValue(func() map[string]Gloss {
	all := map[string]Gloss{}
	for _, gloss := range Glossary() {
		for _, spelling := range gloss.Spellings {
			all[strings.Join(NormalWords(spelling), " ")] = gloss
		}
	}
	return all
})

var (
	learnedEndings = List("learned-endings")
	homely         = NormalSet("homely")
)

// PlainWords returns the glossary's words for a term taken whole, or "".
func PlainWords(term string) string { return glossed()[strings.Join(NormalWords(term), " ")].Plain }

// IsPlain reports whether a term has only words that people know without any medical schooling.
func IsPlain(term string) bool {
	words := FoldedWords(term)
	return len(words) > 0 && !HasInitials(term) && !slices.ContainsFunc(words, isLearned)
}

func isLearned(folded string) bool {
	word := strings.TrimSuffix(folded, "'s")
	normal, level := Normalize(word), LevelOf(word)
	if _, isJargon := glossed()[normal]; homely[normal] || isJargon || level <= Everyday || IsNumber(normal) {
		return isJargon && level > Common && !homely[normal]
	}
	word = strings.TrimSuffix(word, "s")
	return level > Familiar || slices.ContainsFunc(learnedEndings, func(ending string) bool { return strings.HasSuffix(word, ending) })
}

// HasInitials reports whether a term has a short word that is mostly capitals: "HTN", "ACE inhibitor".
func HasInitials(term string) bool {
	const longest = 6
	for word := range strings.FieldsFuncSeq(term, func(r rune) bool { return r == ' ' || r == '-' || r == '/' }) {
		capitals := 0
		for _, r := range word {
			if unicode.IsUpper(r) {
				capitals++
			}
		}
		if capitals >= 2 && capitals <= longest && 2*capitals >= len(word) {
			return true
		}
	}
	return false
}
