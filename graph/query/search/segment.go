package search

import (
	"healthlex/graph"
	"healthlex/graph/query/terms"
	"healthlex/internal/packed"
	"healthlex/internal/wordlist"
)

// A segment indexes the terms of some concepts.
type segment struct {
	// terms are numbered by cost, then key, then concept.
	terms      []term
	signatures []uint32 // of all the words of each term
	marks      []mark
	langs      terms.Langs
	words      wordlist.List
	wordsOf    packed.Lists[uint32] // of each term
	// byKey lists the terms in the order of their keys, and so by first word.
	// byWord lists, for each word in turn, the terms that have it.
	byKey, byWord termList
}

// A termList has a stretch of terms for each word of its segment.
type termList struct {
	minima
	starts []uint32 // of each word's stretch, and lastly the list's length
}

func newTermList(lists *packed.Lists[uint32]) termList {
	starts := make([]uint32, lists.Len()+1)
	for word := range uint32(lists.Len()) {
		starts[word+1] = starts[word] + uint32(len(lists.At(word)))
	}
	return termList{newMinima(lists.All()), starts}
}

func (l termList) stretch(words wordlist.Span) stretch {
	return stretch{int(l.starts[words.From]), int(l.starts[words.To])}
}

type term struct {
	concept graph.ConceptNo
	synonym uint16 // its place among the concept's
	lang    uint8
	cost    uint8
}

// mark is a set of what decides how much it means to type the whole of a term.
type mark uint8

const (
	preferred mark = 1 << iota // a name that a source prefers
	loose                      // a broad, narrow or related synonym
	initials                   // or a symbol, or any other scrap that starts many words
	foreign
)

func (m mark) wholeTier(q query, opts Options) tier {
	switch {
	case m&loose != 0, m&initials != 0 && !q.capitals, m&foreign != 0 && !opts.Foreign:
		return doubtfulWhole
	case m&preferred != 0:
		return wholeName
	}
	return wholeTerm
}
