package embeddings

import (
	"context"
	"slices"

	"healthlex/internal/parallel"
	"healthlex/internal/simd"
	"healthlex/loader/mine/embeddings/phrase"
)

const (
	// A term's shortlist has this many of its nearest vectors, and of the best rewritings of it.
	shortlisted, rewritings = 200, 50
	// besideGap is the most tokens between two units that stand beside each other.
	besideGap = 2
)

// shortlist is the units that may be a term's synonyms, each with its features.
type shortlist struct {
	term     *term
	units    []int32
	features []features
}

// shortlists finds and describes the neighbours of terms in m.
func (k *knowledge) shortlists(ctx context.Context, m *simd.Matrix, terms []*term) ([]shortlist, error) {
	s := k.space
	neighbours, err := nearest(ctx, m, unitsOf(terms), s.candidates, shortlisted, s.contains)
	if err != nil {
		return nil, err
	}
	ways := make([]rewriting, len(terms))
	err = parallel.Each(ctx, len(terms), func(i int) {
		t := terms[i].unit
		ways[i] = k.swaps.rewriting(s.spelling, t, terms[i].names)
		for _, found := range ways[i].closest(rewritings, func(unit int32) bool { return s.contains(unit, t) }) {
			if !slices.ContainsFunc(neighbours[i], func(n scored) bool { return n.unit == found.unit }) {
				neighbours[i] = append(neighbours[i], scored{found.unit, cosine(m, t, found.unit)})
			}
		}
	})
	if err != nil {
		return nil, err
	}
	d := describer{knowledge: k, m: m}
	if d.besides, err = countBeside(ctx, s.Text, terms, neighbours); err != nil {
		return nil, err
	}
	if d.nearestTerms, err = k.nearestTerms(ctx, m, neighbours); err != nil {
		return nil, err
	}
	lists := make([]shortlist, len(terms))
	return lists, parallel.Each(ctx, len(terms), func(i int) {
		lists[i] = shortlist{terms[i], make([]int32, len(neighbours[i])), make([]features, len(neighbours[i]))}
		for j, neighbour := range neighbours[i] {
			lists[i].units[j], lists[i].features[j] = neighbour.unit, d.describe(terms[i], ways[i], neighbour)
		}
	})
}

// nearestTerms gives each neighbour, by unit, its nearest term but itself.
func (k *knowledge) nearestTerms(ctx context.Context, m *simd.Matrix, neighbours [][]scored) (map[int32]scored, error) {
	var units []int32
	found := map[int32]scored{}
	for _, list := range neighbours {
		for _, neighbour := range list {
			if _, ok := found[neighbour.unit]; !ok {
				units, found[neighbour.unit] = append(units, neighbour.unit), scored{}
			}
		}
	}
	lists, err := nearest(ctx, m, units, unitsOf(k.terms), 1, func(term, unit int32) bool { return term == unit })
	for i, list := range lists {
		if len(list) > 0 {
			found[units[i]] = list[0]
		}
	}
	return found, err
}

// countBeside counts how often each term stands beside each of its neighbours.
func countBeside(ctx context.Context, corpus *phrase.Text, terms []*term, neighbours [][]scored) ([]map[int32]int, error) {
	counts := make([]map[int32]int, len(corpus.Units))
	for i, t := range terms {
		counts[t.unit] = make(map[int32]int, len(neighbours[i]))
		for _, neighbour := range neighbours[i] {
			counts[t.unit][neighbour.unit] = 0
		}
	}
	meet := func(term, unit int32) {
		if count, ok := counts[term][unit]; ok {
			counts[term][unit] = count + 1
		}
	}
	return counts, corpus.Each(ctx, func(document []phrase.Occurrence) {
		for i, a := range document {
			for _, b := range document[i+1:] {
				if b.Start > a.End+besideGap {
					break
				}
				if b.Start >= a.End {
					meet(a.Unit, b.Unit)
					meet(b.Unit, a.Unit)
				}
			}
		}
	})
}
