package translate

// To an encoder, the nearest neighbour of a drug is another drug, of "type 1"
// "type 2", and of "high" "low". This file finds the matches in which that may have happened.

import (
	"slices"
	"strings"

	"healthlex/internal/english"
)

// isRisky reports whether the term that the encoder found nearest has a number or a letter
// that the phrase lacks, or whether it or the concept's name points the other way.
func isRisky(slots []slot, nearest, name string) bool {
	typed := make([]string, len(slots))
	for i, s := range slots {
		typed[i] = s.folded
	}
	term := parse(nearest)
	for _, w := range term.words {
		isLabel := len(w.normal) == 1 && !w.filler || strings.ContainsAny(w.normal, "0123456789")
		if isLabel && !slices.ContainsFunc(slots, func(s slot) bool { return s.normal == w.normal }) {
			return true
		}
	}
	return english.Opposed(typed, term.folded) || english.Opposed(typed, english.FoldedWords(name))
}

// lacksAName reports whether the phrase has a word beyond ordinary English that no term of a concept has, in any form.
// Such a word is a name, as a drug's is, and the encoder knows only what it looks like.
func (s *segment) lacksAName(c uint32, slots []slot) bool {
	words := s.wordsOf.Across(s.termsOf(c))
	return slices.ContainsFunc(slots, func(slot slot) bool {
		return slot.substantial() && english.LevelOf(slot.folded) > english.Rare &&
			!slices.ContainsFunc(words, func(w uint32) bool { return slot.strengths[s.words.Word(w)] > 0 })
	})
}

// kindDoubt is the doubt of a concept that shares no words with the phrase.
func kindDoubt(slots []slot, c concept) doubt {
	if slices.ContainsFunc(slots, func(s slot) bool { return s.head && s.kind != 0 && s.kind&c.groups == 0 }) {
		return doubt{otherKindFactor, "the phrase names another sort of thing"}
	}
	return noDoubt
}
