package embeddings

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"healthlex/internal/progress"
	"healthlex/internal/simd"
)

// exam is one evaluation in progress.
type exam struct {
	space    *space
	concepts []concept
	gold     []Pair
	// answers holds the gold synonyms of each of terms.
	terms   []int32
	answers map[int32][]int32

	raw, adapted, pipeline, unseeded, fromScratch tally
	shapes                                        []Shape
	projections                                   []tally
	chosen                                        []Shape
}

func newExam(s *space, concepts []concept, gold []Pair) *exam {
	e := &exam{space: s, concepts: concepts, gold: gold, answers: map[int32][]int32{}}
	e.shapes = append([]Shape{{}}, shapes(s.raw.Cols())...)
	e.projections = make([]tally, len(e.shapes))
	for _, pair := range gold {
		term, hasTerm := s.find(pair.Term)
		lay, hasLay := s.findLay(pair.Lay)
		// An inflection of a term is that term, here as in annotation.
		if !hasTerm || !hasLay || s.isFunctionWord(term) || s.normals[lay] == s.normals[term] || slices.Contains(e.answers[term], lay) {
			continue
		}
		if e.answers[term] == nil {
			e.terms = append(e.terms, term)
		}
		e.answers[term] = append(e.answers[term], lay)
	}
	return e
}

func (e *exam) run(ctx context.Context, watch progress.Func) (Evaluation, error) {
	if len(e.terms) < Folds {
		return Evaluation{}, fmt.Errorf("found %d gold terms that are in the corpus with a synonym, want %d or more to cross-validate", len(e.terms), Folds)
	}
	for fold := range Folds {
		_, held := splitFold(e.terms, fold, Folds)
		if err := e.runFold(ctx, held); err != nil {
			return Evaluation{}, err
		}
		watch.Tell(int64(fold+1), Folds)
	}
	// Without gold seeds: the vocabulary's other pairs still teach swaps.
	unseeded := newKnowledge(e.space, e.concepts, e.seedsWithout(func(string) bool { return true }))
	lists, err := unseeded.shortlists(ctx, e.space.centred, unseeded.termsAt(e.terms))
	if err != nil {
		return Evaluation{}, err
	}
	e.rerank(&e.unseeded, lists, e.space.defaultWeights())
	evaluation := Evaluation{
		GoldPairs: len(e.gold), Pairs: e.raw.pairs, Terms: e.raw.terms, Chosen: e.chosen,
		Raw: e.raw.score(), Adapted: e.adapted.score(), Pipeline: e.pipeline.score(),
		Unseeded: e.unseeded.score(), FromScratch: e.fromScratch.score(),
	}
	for i, shape := range e.shapes {
		evaluation.Projections = append(evaluation.Projections, ProjectionScore{shape, e.projections[i].score()})
	}
	return evaluation, nil
}

// seedsWithout is the gold pairs with the answers of some terms struck out.
func (e *exam) seedsWithout(held func(term string) bool) []Pair {
	seeds := slices.Clone(e.gold)
	for i, seed := range seeds {
		if held(seed.Term) {
			seeds[i].Lay = ""
		}
	}
	return seeds
}

func (e *exam) runFold(ctx context.Context, held []int32) error {
	seeds := e.seedsWithout(func(name string) bool {
		form := normal(name)
		return slices.ContainsFunc(held, func(term int32) bool { return e.space.normals[term] == form })
	})
	m, err := learn(ctx, newKnowledge(e.space, e.concepts, seeds))
	if err != nil {
		return err
	}
	e.chosen = append(e.chosen, m.shape)
	terms := m.termsAt(held)
	for i, shape := range e.shapes {
		projected, err := m.pool.adapted(ctx, shape)
		if err != nil {
			return err
		}
		if err := e.byCosine(ctx, &e.projections[i], projected, terms); err != nil {
			return err
		}
	}
	if err := errors.Join(e.byCosine(ctx, &e.raw, e.space.raw, terms), e.byCosine(ctx, &e.adapted, m.adapted, terms)); err != nil {
		return err
	}
	lists, err := m.shortlists(ctx, m.adapted, terms)
	if err != nil {
		return err
	}
	e.rerank(&e.pipeline, lists, m.weights)
	e.rerank(&e.fromScratch, lists, learnWeights(m.lessons, features{similarity: 1}))
	return nil
}

func (k *knowledge) termsAt(units []int32) []*term {
	terms := make([]*term, len(units))
	for i, unit := range units {
		terms[i] = k.byUnit[unit]
	}
	return terms
}

func (e *exam) byCosine(ctx context.Context, total *tally, m *simd.Matrix, terms []*term) error {
	lists, err := nearest(ctx, m, unitsOf(terms), e.space.candidates, shortlisted, e.space.contains)
	for i, list := range lists {
		total.add(terms[i].unknown(e.space, list), e.answers[terms[i].unit])
	}
	return err
}

func (e *exam) rerank(total *tally, lists []shortlist, weights features) {
	for _, list := range lists {
		total.add(list.term.unknown(e.space, e.space.rank(list, weights)), e.answers[list.term.unit])
	}
}
