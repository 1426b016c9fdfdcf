package embeddings

import (
	"context"
	"math"
	"slices"
	"strings"

	"healthlex/internal/simd"
	"healthlex/internal/text"
	"healthlex/loader/mine/embeddings/phrase"
)

const (
	// shortlisted is the number of a term's neighbours that are reranked.
	shortlisted = 200
	// besideGap is the most tokens between two units that stand beside each other.
	besideGap = 2
)

// What is known of a candidate for a term. Each indexes a features.
const (
	similarity  = iota // ten times their cosine
	depth              // the logarithm of its rank by cosine
	frequency          // the logarithm of its count
	imbalance          // how far apart the logarithms of their counts are
	cohesion           // as in phrase.Unit
	position           // how differently they open and close clauses
	beside             // how often they stand side by side, as items of a list do
	otherName          // it names another concept
	holdsName          // a part of it is another professional term
	rival              // ten times the cosine by which another term is nearer to it
	padding            // ten times the cosine by which one of its own words or phrases is nearer
	termSpelt          // the share of the term's spelling that it has
	ownSpelt           // the share of its spelling that the term has
	termCovered        // how well its atoms stand for the term's
	ownCovered         // how well the term's atoms stand for its
	fragment           // it is a part of the term
	character          // it is one character
	negated            // one of the two is negated
	layness            // how much more consumers use it than professionals
	featureCount
)

type features [featureCount]float32

// shortlist is a term's neighbours, each with its features.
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
	d := describer{knowledge: k, m: m}
	if d.besides, err = countBeside(ctx, s.Text, terms, neighbours); err != nil {
		return nil, err
	}
	if d.nearestTerms, err = k.nearestTerms(ctx, m, neighbours); err != nil {
		return nil, err
	}
	lists := make([]shortlist, len(terms))
	return lists, inParallel(ctx, len(terms), queryBlock, func(from, to int) {
		for i := from; i < to; i++ {
			lists[i].term = terms[i]
			for rank, neighbour := range neighbours[i] {
				lists[i].units = append(lists[i].units, neighbour.unit)
				lists[i].features = append(lists[i].features, d.describe(terms[i], neighbour, rank))
			}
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

// describer holds what the features of many shortlists share.
type describer struct {
	*knowledge
	m            *simd.Matrix
	besides      []map[int32]int
	nearestTerms map[int32]scored
}

func (d *describer) describe(t *term, neighbour scored, rank int) features {
	s, no := d.space, neighbour.unit
	own, its := &s.Units[no], &s.Units[t.unit]
	count, termCount := float32(own.Count), float32(its.Count)
	apart := func(a, b float64) float32 { return float32(math.Abs(math.Sqrt(a) - math.Sqrt(b))) }
	f := features{
		similarity:  10 * neighbour.score,
		depth:       log(float32(1 + rank)),
		frequency:   log(count),
		imbalance:   max(log(count/termCount), log(termCount/count)),
		cohesion:    float32(own.Cohesion),
		position:    apart(own.Opening, its.Opening) + apart(own.Closing, its.Closing),
		beside:      log(1 + 100*float32(d.besides[t.unit][no])/float32(math.Sqrt(float64(count*termCount)))),
		otherName:   one(d.named[s.normals[no]] && !t.names[s.normals[no]]),
		rival:       10 * max(d.nearestTerms[no].score-neighbour.score, 0),
		termSpelt:   s.spelling.shared(t.unit, no),
		ownSpelt:    s.spelling.shared(no, t.unit),
		termCovered: s.spelling.covered(t.unit, no),
		ownCovered:  s.spelling.covered(no, t.unit),
		fragment:    one(s.contains(t.unit, no)),
		character:   one(len([]rune(own.Key)) == 1),
		negated:     one(isNegated(own.Key) != isNegated(its.Key)),
		layness:     float32(s.usage.Layness(own.Key) - s.usage.Layness(its.Key)),
	}
	for _, part := range s.Parts(no) {
		f[padding] = max(f[padding], 10*(cosine(d.m, t.unit, part)-neighbour.score))
		f[holdsName] = max(f[holdsName], one(d.byUnit[part] != nil && !s.contains(t.unit, part)))
	}
	return f
}

func isNegated(key string) bool {
	if text.IsHan(key) {
		return strings.HasPrefix(key, "不") || strings.HasPrefix(key, "没") || strings.HasPrefix(key, "无")
	}
	return slices.ContainsFunc(strings.Fields(key), func(word string) bool { return word == "no" || word == "not" })
}

func one(condition bool) float32 {
	if condition {
		return 1
	}
	return 0
}
