// Package search finds concepts as a person types.
//
// Terms are numbered best first, so the best matches of a prefix are the
// smallest numbers in one range of a sorted list, and a tree of minima yields
// those without reading the range. That is the top-k completion of Hsu and
// Ottaviano, "Space-efficient data structures for top-k completion" (2013),
// applied both to whole terms and to their words.
package search

import (
	"bytes"
	"cmp"
	"iter"
	"slices"

	"healthlex/graph"
	"healthlex/graph/query/terms"
)

// Index answers type-ahead. It is immutable and safe for concurrent use.
type Index struct {
	base       *segment
	popularity func(graph.ConceptNo) int
	// overlay, where not nil, holds all the terms of the replaced concepts.
	overlay  *segment
	replaced terms.Changed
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
	overlay := newSegment(slices.Values(changed), x.popularity)
	return &Index{base: x.base, popularity: x.popularity, overlay: overlay, replaced: terms.NewChanged(changed)}
}

// Search returns one match a concept, best first: names and terms equal to the text,
// then those that start with it, then those in which each of its words starts
// a word. Only if there are none does it allow for function words, spacing and
// typing mistakes, with scores of at most 0.2. Vocab holds the concepts that New indexed.
func (x *Index) Search(vocab terms.Vocabulary, text string, opts Options) []graph.Match {
	q, ok := parse(text)
	if !ok || opts.First <= 0 {
		return nil
	}
	if hits := x.find(vocab, q, opts); len(hits) > 0 {
		return matches(hits, 1)
	}
	for key := range rewordings(q.key, x.segments()) {
		if reworded, ok := parse(key); ok {
			if hits := x.find(vocab, reworded, opts); len(hits) > 0 {
				return matches(hits, float64(misspelt))
			}
		}
	}
	for edits := 1; edits <= maxEdits; edits++ {
		if repaired, ok := q.repair(x.segments(), edits); ok {
			if hits := x.find(vocab, repaired, opts); len(hits) > 0 {
				return matches(hits, 1)
			}
		}
	}
	return nil
}

func matches(hits []hit, scale float64) []graph.Match {
	found := make([]graph.Match, len(hits))
	for i, h := range hits {
		shown := terms.Shown(h.synonyms, int(h.synonym))
		found[i] = graph.Match{Concept: h.concept, Term: shown.Text, Scope: shown.Scope, Score: scale * h.score()}
	}
	return found
}

func (x *Index) segments() []*segment {
	if x.overlay == nil {
		return []*segment{x.base}
	}
	return []*segment{x.base, x.overlay}
}

func (x *Index) find(vocab terms.Vocabulary, q query, opts Options) []hit {
	hits := x.base.find(vocab, q, opts, x.replaced)
	if x.overlay != nil {
		hits = append(hits, x.overlay.find(x.replaced, q, opts, nil)...)
	}
	slices.SortFunc(hits, func(a, b hit) int {
		return cmp.Or(cmp.Compare(b.score(), a.score()), bytes.Compare(a.key, b.key), cmp.Compare(a.concept, b.concept))
	})
	return hits[:min(len(hits), opts.First)]
}

// A tier is a way to match, as the top of the scores that it gives.
type tier float64

const (
	wholeName    tier = 1 // the whole of a name that a source prefers
	wholeTerm    tier = 0.98
	termPrefix   tier = 0.8
	innerPhrase  tier = 0.6 // the words stand together, as typed
	wordPrefixes tier = 0.4
	misspelt     tier = 0.2

	tierWidth = 0.2
)

type hit struct {
	term
	tier     tier
	key      []byte
	synonyms []graph.Assertion // all of the concept's
}

func (h hit) score() float64 {
	width := tierWidth
	if h.tier >= wholeTerm {
		width /= 10
	}
	return float64(h.tier) - width*float64(h.cost)/(maxCost+1)
}
