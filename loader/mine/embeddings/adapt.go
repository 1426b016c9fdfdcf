package embeddings

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"healthlex/internal/simd"
)

const (
	// minAdaptTerms is the fewest terms with seeds that can show a gain.
	minAdaptTerms = 10
	adaptFolds    = 3
	// minGain is the number of standard errors by which a projection must beat
	// none. Less is within the chance of picking the best of several.
	minGain = 1.5
	// A pool holds this many neighbours of each term, and this many other units.
	poolNeighbours, poolOthers = 40, 2000
)

// pool is the part of a space in which projections are learnt and compared:
// the teaching terms, what teaches them, their neighbours, and a sample of the
// rest. Its units are numbered anew, as the rows of vectors.
type pool struct {
	space      *space
	vectors    *simd.Matrix
	units      []int32
	candidates []int32
	terms      []*term
}

func newPool(ctx context.Context, s *space, teachers []*term) (*pool, error) {
	neighbours, err := nearest(ctx, s.centred, unitsOf(teachers), s.candidates, poolNeighbours, s.contains)
	if err != nil {
		return nil, err
	}
	p, rows := &pool{space: s}, map[int32]int32{}
	enter := func(units ...int32) (entered []int32) {
		for _, unit := range units {
			if _, ok := rows[unit]; !ok {
				rows[unit] = int32(len(p.units))
				p.candidates, p.units = append(p.candidates, rows[unit]), append(p.units, unit)
			}
			entered = append(entered, rows[unit])
		}
		return entered
	}
	for i, t := range teachers {
		p.terms = append(p.terms, &term{unit: enter(t.unit)[0], synonyms: enter(t.synonyms...), rejected: enter(t.rejected...)})
		for _, neighbour := range neighbours[i] {
			enter(neighbour.unit)
		}
	}
	enter(thin(s.candidates, poolOthers)...)
	p.vectors = simd.NewMatrix(len(p.units), s.centred.Cols())
	for row, unit := range p.units {
		copy(p.vectors.Row(row), s.centred.Row(int(unit)))
	}
	return p, nil
}

func (p *pool) contains(outer, inner int32) bool {
	return p.space.contains(p.units[outer], p.units[inner])
}

// goals pairs each seed and rejection with the holder of its wanted rank in m.
func (p *pool) goals(ctx context.Context, m *simd.Matrix, terms []*term) ([]goal, error) {
	lists, err := nearest(ctx, m, unitsOf(terms), p.candidates, shown+1, p.contains)
	if err != nil {
		return nil, err
	}
	var goals []goal
	for i, t := range terms {
		if len(lists[i]) == 0 {
			continue
		}
		holder := func(rank int) int32 { return lists[i][min(rank, len(lists[i])-1)].unit }
		var seeds []scored
		for _, unit := range t.synonyms {
			seeds = append(seeds, scored{unit, cosine(m, t.unit, unit)})
		}
		for rank, seed := range best(seeds, len(seeds)) {
			goals = append(goals, goal{term: t.unit, ahead: seed.unit, behind: holder(rank)})
		}
		for _, unit := range t.rejected {
			goals = append(goals, goal{term: t.unit, ahead: holder(shown), behind: unit, rejection: true})
		}
	}
	return goals, nil
}

// Trial is how well held-out seeds were ranked after one shape of projection.
type Trial struct {
	Shape Shape   `json:"projection"`
	MRR   float64 `json:"mrr"`
}

// choose cross-validates no projection and then each shape, and returns the one to apply.
func (p *pool) choose(ctx context.Context) (chosen Shape, trials []Trial, err error) {
	seeded := slices.DeleteFunc(slices.Clone(p.terms), func(t *term) bool { return len(t.synonyms) == 0 })
	if len(seeded) < minAdaptTerms {
		return Shape{}, nil, nil
	}
	var without []float64
	var bestGain float64
	for _, shape := range append([]Shape{{}}, shapes(p.vectors.Cols())...) {
		scores, err := p.crossValidate(ctx, shape)
		if err != nil {
			return Shape{}, nil, err
		}
		trials = append(trials, Trial{shape, stat.Mean(scores, nil)})
		if without == nil {
			without = scores
		} else if gain, sure := gainOver(without, scores); sure && gain > bestGain {
			chosen, bestGain = shape, gain
		}
	}
	return chosen, trials, nil
}

// gainOver compares the scores of the same terms, and reports whether the gain is more than chance.
func gainOver(before, after []float64) (gain float64, sure bool) {
	gain, spread := stat.MeanStdDev(floats.SubTo(make([]float64, len(after)), after, before), nil)
	return gain, gain > minGain*stat.StdErr(spread, float64(len(after)))
}

// crossValidate returns the mean reciprocal rank of each seeded term while it is held out.
func (p *pool) crossValidate(ctx context.Context, shape Shape) (scores []float64, _ error) {
	for fold := range adaptFolds {
		training, held := splitFold(p.terms, fold, adaptFolds)
		m := p.vectors
		if shape != (Shape{}) {
			learnt, err := learnProjection(ctx, p, training, shape)
			if err != nil {
				return nil, err
			}
			m = learnt.apply(m)
		}
		lists, err := nearest(ctx, m, unitsOf(held), p.candidates, poolNeighbours, p.contains)
		if err != nil {
			return nil, err
		}
		for i, t := range held {
			var own tally
			if own.add(lists[i], t.synonyms); own.terms > 0 {
				scores = append(scores, own.score().MRR)
			}
		}
	}
	return scores, nil
}

// splitFold holds out every folds-th item, from the one at fold.
func splitFold[T any](items []T, fold, folds int) (training, held []T) {
	for i, item := range items {
		if i%folds == fold {
			held = append(held, item)
		} else {
			training = append(training, item)
		}
	}
	return training, held
}

// adapted is the whole space after a projection learnt from all of the pool's terms.
func (p *pool) adapted(ctx context.Context, shape Shape) (*simd.Matrix, error) {
	if shape == (Shape{}) {
		return p.space.centred, nil
	}
	learnt, err := learnProjection(ctx, p, p.terms, shape)
	if err != nil {
		return nil, err
	}
	return learnt.apply(p.space.centred), nil
}
