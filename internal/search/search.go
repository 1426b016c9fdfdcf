// Package search finds concepts as a person types.
//
// Terms are numbered best first, so the best matches of a prefix are the
// smallest numbers in one range of a sorted list, and a tree of minima yields
// those without reading the range. That is the top-k completion of Hsu and
// Ottaviano, "Space-efficient data structures for top-k completion" (2013),
// applied both to whole terms and to their words.
package search

import (
	"cmp"
	"iter"
	"slices"

	"healthlex/graph"
)

// Index answers type-ahead. It is immutable and safe for concurrent use.
type Index struct {
	base       *segment
	popularity func(graph.ConceptNo) int
	// overlay, where not nil, holds all the terms of the replaced concepts.
	overlay  *segment
	replaced map[graph.ConceptNo]bool
}

// Options narrows a search.
type Options struct {
	// First is the most matches to return.
	First int
	// Lang, unless empty, keeps to the terms of one language.
	Lang string
	// Keep, unless nil, says which concepts may be returned.
	Keep func(graph.ConceptNo) bool
}

// New indexes the synonyms of concepts. Popularity is how many questions
// mention a concept; With calls it too.
func New(concepts iter.Seq[*graph.Concept], popularity func(graph.ConceptNo) int) *Index {
	return &Index{base: newSegment(concepts, popularity), popularity: popularity}
}

// With returns the index that New made, but with exactly these synonyms for
// the changed concepts. Its cost follows len(changed).
func (x *Index) With(changed []*graph.Concept) *Index {
	next := &Index{base: x.base, popularity: x.popularity, replaced: map[graph.ConceptNo]bool{}}
	next.overlay = newSegment(slices.Values(changed), x.popularity)
	for _, concept := range changed {
		next.replaced[concept.No] = true
	}
	return next
}

// Search returns one match a concept, best first: terms equal to the text,
// then those that start with it, then those in which each of its words starts
// a word. Only if there are none does it allow for function words, spacing and
// typing mistakes, with scores of at most 0.2.
func (x *Index) Search(text string, opts Options) []graph.Match {
	q, ok := parse(text)
	if !ok || opts.First <= 0 {
		return nil
	}
	if hits := x.find(q, opts); len(hits) > 0 {
		return matches(hits, 1)
	}
	for key := range rewordings(q.key, x.segments()) {
		if reworded, ok := parse(key); ok {
			if hits := x.find(reworded, opts); len(hits) > 0 {
				return matches(hits, float64(misspelt))
			}
		}
	}
	for edits := 1; edits <= maxEdits; edits++ {
		if repaired, ok := q.repair(x.segments(), edits); ok {
			if hits := x.find(repaired, opts); len(hits) > 0 {
				return matches(hits, 1)
			}
		}
	}
	return nil
}

func matches(hits []hit, scale float64) []graph.Match {
	found := make([]graph.Match, len(hits))
	for i, h := range hits {
		found[i] = graph.Match{Concept: h.shown.concept, Term: h.shown.text, Scope: h.shown.scope, Score: scale * h.score()}
	}
	return found
}

func (x *Index) segments() []*segment {
	if x.overlay == nil {
		return []*segment{x.base}
	}
	return []*segment{x.base, x.overlay}
}

func (x *Index) find(q query, opts Options) []hit {
	hits := x.base.find(q, opts, x.replaced)
	if x.overlay != nil {
		hits = append(hits, x.overlay.find(q, opts, nil)...)
	}
	slices.SortFunc(hits, func(a, b hit) int {
		if order := cmp.Compare(b.score(), a.score()); order != 0 {
			return order
		}
		return cmp.Or(slices.Compare(appendKey(nil, a.matched.text), appendKey(nil, b.matched.text)),
			cmp.Compare(a.matched.concept, b.matched.concept))
	})
	return hits[:min(len(hits), opts.First)]
}

// A tier is a way to match, as the top of the scores that it gives.
type tier float64

const (
	wholeTerm    tier = 1
	termPrefix   tier = 0.8
	innerPhrase  tier = 0.6 // the words stand together, as typed
	wordPrefixes tier = 0.4
	misspelt     tier = 0.2

	tierWidth = 0.2
)

type hit struct {
	tier           tier
	matched, shown *term
}

func (h hit) score() float64 {
	width := tierWidth
	if h.tier == wholeTerm {
		width /= 10
	}
	return float64(h.tier) - width*float64(h.matched.cost)/(maxCost+1)
}
