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
	"fmt"
	"iter"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/query/terms"
)

// Index answers type-ahead. It is immutable and safe for concurrent use.
type Index struct {
	base       *segment
	popularity func(graph.ConceptNo) int `mapped:"-"`
	overlay    terms.Overlay             `mapped:"-"`
	layers     []terms.Segment[*segment] `mapped:"-"`
}

// Options narrows a search, and gives it other ways to read a text.
type Options struct {
	terms.Options
	// Translate, unless nil, ranks concepts for the text as a whole phrase. It is slow beside a search.
	Translate func(first int) []graph.Match
	// Everyday, needed with Translate, reports whether a text is an everyday wording, such as "tummy".
	Everyday func(text string) bool
}

// New indexes the synonyms of concepts. Popularity is how many questions
// mention a concept; With calls it too.
func New(concepts iter.Seq[*graph.Concept], popularity func(graph.ConceptNo) int) *Index {
	return &Index{base: newSegment(concepts, popularity), popularity: popularity}
}

// Reopened returns an index that was saved, given the popularity that it was made with.
func (x Index) Reopened(popularity func(graph.ConceptNo) int) *Index {
	x.popularity = popularity
	return &x
}

// With returns the index that New made, but with the terms of an overlay.
func (x *Index) With(overlay terms.Overlay) *Index {
	layers := terms.Segments(overlay, func(changed []*graph.Concept) *segment { return newSegment(slices.Values(changed), x.popularity) })
	return &Index{base: x.base, popularity: x.popularity, overlay: overlay, layers: layers}
}

// Search returns one match a concept, with the chance that it is meant, best
// first. Only if no term has the text's words does it allow for function words,
// spacing and typing mistakes. Vocab holds the concepts that New indexed.
func (x *Index) Search(vocab terms.Vocabulary, text string, opts Options) []graph.Match {
	q, ok := parse(text)
	if !ok || opts.First <= 0 {
		return nil
	}
	first := opts.First
	opts.First = max(first, rivals)
	hits := x.find(vocab, q, opts)
	settled, together := len(hits) > 0 && hits[0].tier >= wholeTerm, len(hits) > 0 && hits[0].tier >= innerPhrase
	if len(hits) == 0 {
		q, hits = x.findOtherwise(vocab, q, opts)
	}
	matches := q.matches(hits, opts.Explain)
	switch {
	case opts.Translate == nil || settled:
	case opts.Everyday(text):
		matches = blend(opts.Translate(opts.First), matches)
	case len(hits) == 0 || !together && q.endsInWord():
		matches = blend(matches, opts.Translate(opts.First))
	}
	if len(matches) == 0 {
		return nil
	}
	return matches[:min(len(matches), first)]
}

// findOtherwise returns the first other reading of a query that has hits.
func (x *Index) findOtherwise(vocab terms.Vocabulary, q query, opts Options) (query, []hit) {
	for key := range rewordings(q.key, x.segments()) {
		if reworded, ok := parse(key); ok {
			if hits := x.find(vocab, reworded, opts); len(hits) > 0 {
				reworded.trust, reworded.reading = rewordedTrust, fmt.Sprintf("read as %q", key)
				return reworded, hits
			}
		}
	}
	for edits := 1; edits <= maxEdits; edits++ {
		if repaired, ok := q.repair(x.segments(), edits); ok {
			if hits := x.find(vocab, repaired, opts); len(hits) > 0 {
				return repaired, hits
			}
		}
	}
	return q, nil
}

func (x *Index) segments() []*segment {
	segments := []*segment{x.base}
	for _, l := range x.layers {
		segments = append(segments, l.Index)
	}
	return segments
}

func (x *Index) find(vocab terms.Vocabulary, q query, opts Options) []hit {
	hits := x.base.find(vocab, q, opts, x.overlay.Base())
	if len(x.layers) == 0 {
		return hits
	}
	for _, l := range x.layers {
		hits = append(hits, l.Index.find(x.overlay, q, opts, l.Share)...)
	}
	slices.SortFunc(hits, func(a, b hit) int {
		if a.rank() != b.rank() {
			return b.rank() - a.rank()
		}
		return cmp.Or(strings.Compare(a.key(), b.key()), cmp.Compare(a.concept, b.concept))
	})
	return hits[:min(len(hits), opts.First)]
}
