// Package terms holds what the indexes for search and translation share: their options,
// how they refer to a synonym without holding its text, which one they show, and which concepts they favour.
package terms

import (
	"cmp"
	"math"
	"slices"

	"healthlex/graph"
	"healthlex/internal/order"
)

// Vocabulary holds the text of terms. An index keeps only each term's concept
// and its place among that concept's synonyms, which saves a third of its size.
type Vocabulary interface {
	Assertions(no graph.ConceptNo) []graph.Assertion
	// Synonym is the one at a place among the Assertions.
	Synonym(no graph.ConceptNo, place int) graph.Synonym
}

// Options narrows a search or a translation.
type Options struct {
	// First is the most matches to return.
	First int
	// Lang, unless empty, keeps to the terms of one language.
	Lang string
	// Keep, unless nil, says which concepts may be returned.
	Keep func(graph.ConceptNo) bool
	// Foreign says that the caller has asked for a group or branch, and so may well mean an animal or a nation.
	Foreign bool
	// Explain asks for each match's reasons.
	Explain bool
}

// MaxSynonyms is how many of one concept's synonyms are indexed.
const MaxSynonyms = 1 << 16

// Shown returns the synonym to show for one that matched: itself or, if it is
// hidden, the concept's best that is not, in its language if there is one.
func Shown(vocab Vocabulary, no graph.ConceptNo, matched int) graph.Synonym {
	own := vocab.Synonym(no, matched)
	if !own.Hidden {
		return own
	}
	return slices.MinFunc(vocab.Assertions(no), func(a, b graph.Assertion) int {
		return cmp.Or(order.TrueFirst(!a.Hidden, !b.Hidden), order.TrueFirst(a.Lang == own.Lang, b.Lang == own.Lang),
			order.TrueFirst(a.Preferred, b.Preferred), cmp.Compare(a.Scope, b.Scope))
	}).Synonym
}

// Langs numbers languages as they come. Any past the 255th share a number.
type Langs []string

// AnyLang is what Find gives for no language.
const AnyLang = -1

// Add returns the number of a synonym's language.
func (l *Langs) Add(lang string) uint8 {
	lang = cmp.Or(lang, graph.English)
	at := slices.Index(*l, lang)
	if at < 0 {
		at, *l = len(*l), append(*l, lang)
	}
	return uint8(min(at, math.MaxUint8))
}

// Find returns the number of a language, or AnyLang for an empty one.
func (l Langs) Find(lang string) (no int, ok bool) {
	if lang == "" {
		return AnyLang, true
	}
	at := slices.Index(l, lang)
	return min(at, math.MaxUint8), at >= 0
}
