package embeddings

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"healthlex/graph"
	"healthlex/internal/embedding"
	"healthlex/internal/simd"
	"healthlex/loader/mine/embeddings/phrase"
)

// Folds is the number of parts into which an evaluation splits the gold terms.
const Folds = 5

// Evaluation is how well one embedding finds held-out pairs.
type Evaluation struct {
	// Model is empty for the user's own vectors.
	Model embedding.Model `json:"model,omitempty"`
	// Pairs are those of the GoldPairs whose two terms are in the embedding's
	// vocabulary, and Terms their professional terms. Scores are means over them.
	GoldPairs int `json:"goldPairs"`
	Pairs     int `json:"pairs"`
	Terms     int `json:"terms"`
	// Raw ranks by cosine in the embedding as trained, and Adapted after
	// centring and whatever projection each fold chose. Both leave out the
	// neighbours that mining does: those that contain the term, and fragments.
	Raw     Score `json:"raw"`
	Adapted Score `json:"adapted"`
	// Pipeline is what Mine gives. Unseeded is the same with no seeds, and
	// FromScratch the same with reranking weights learnt from the seeds alone.
	Pipeline    Score `json:"pipeline"`
	Unseeded    Score `json:"unseeded"`
	FromScratch Score `json:"fromScratch"`
	// Projections ranks by cosine after each shape of projection, applied
	// whether or not it helps. Chosen holds each fold's choice.
	Projections []ProjectionScore `json:"projections"`
	Chosen      []Shape           `json:"chosen"`
}

// ProjectionScore is the Score of one shape of projection.
type ProjectionScore struct {
	Shape Shape `json:"projection"`
	Score
}

// Evaluate cross-validates each of models by professional term. The gold lay
// terms are withheld from the segmenter and from their concepts; gold terms reach
// the segmenter only as the vocabulary has them; and no pair of a held-out term
// is a seed. Input's Decisions and Seeds are not used.
func Evaluate(ctx context.Context, in Input, gold []Pair, models []embedding.Model, o Options) (_ []Evaluation, err error) {
	o = o.withDefaults()
	for _, o.Model = range models {
		if err := o.Check(); err != nil {
			return nil, err
		}
	}
	concepts, dictionary := withhold(in, o.Lang, gold)
	prepared, err := prepare(ctx, in.documents, dictionary, namesAsked(nil, gold), o)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, prepared.Close()) }()
	if o.Vectors != "" {
		models = []embedding.Model{""}
	}
	var evaluations []Evaluation
	for _, o.Model = range models {
		s, err := embed(ctx, in, prepared, o)
		if err != nil {
			return nil, err
		}
		evaluation, err := newExam(s, concepts, gold).run(ctx, o.step("cross-validating"))
		if err != nil {
			return nil, err
		}
		evaluation.Model = o.Model
		evaluations = append(evaluations, evaluation)
	}
	return evaluations, nil
}

// withhold is readConcepts without the answers: a concept that a gold term names
// loses that term's gold synonyms, and gives no seeds.
func withhold(in Input, lang string, gold []Pair) (concepts []concept, dictionary []string) {
	termsOf, asked := map[string][]string{}, map[string]bool{}
	for _, pair := range gold {
		termsOf[normal(pair.Lay)] = append(termsOf[normal(pair.Lay)], phrase.Key(pair.Term))
		asked[phrase.Key(pair.Term)] = true
	}
	concepts, dictionary = readConcepts(in.Vocabulary, lang, func(c *graph.Concept, name string) bool {
		terms := termsOf[normal(name)]
		return len(terms) > 0 && !slices.Contains(terms, phrase.Key(name)) &&
			slices.ContainsFunc(c.Synonyms, func(a graph.Assertion) bool { return slices.Contains(terms, phrase.Key(a.Text)) })
	})
	for i, c := range concepts {
		if slices.ContainsFunc(c.names, func(name string) bool { return asked[phrase.Key(name)] }) {
			concepts[i].lay = nil
		}
	}
	return concepts, slices.DeleteFunc(dictionary, func(name string) bool { return termsOf[normal(name)] != nil })
}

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
		if !hasTerm || !hasLay || s.normals[lay] == s.normals[term] || slices.Contains(e.answers[term], lay) {
			continue
		}
		if e.answers[term] == nil {
			e.terms = append(e.terms, term)
		}
		e.answers[term] = append(e.answers[term], lay)
	}
	return e
}

func (e *exam) run(ctx context.Context, progress func(float64)) (Evaluation, error) {
	if len(e.terms) < Folds {
		return Evaluation{}, fmt.Errorf("found %d gold terms that are in the corpus with a synonym, want %d or more to cross-validate", len(e.terms), Folds)
	}
	for fold := range Folds {
		_, held := splitFold(e.terms, fold, Folds)
		if err := e.runFold(ctx, held); err != nil {
			return Evaluation{}, err
		}
		progress(float64(fold+1) / Folds)
	}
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
func (e *exam) seedsWithout(held []int32) []Pair {
	seeds := slices.Clone(e.gold)
	for i, seed := range seeds {
		if term, ok := e.space.find(seed.Term); ok && slices.Contains(held, term) {
			seeds[i].Lay = ""
		}
	}
	return seeds
}

func (e *exam) runFold(ctx context.Context, held []int32) error {
	m, err := learn(ctx, newKnowledge(e.space, e.concepts, e.seedsWithout(held)))
	if err != nil {
		return err
	}
	e.chosen = append(e.chosen, m.shape)
	var terms []*term
	for _, unit := range held {
		if t := m.byUnit[unit]; t != nil {
			terms = append(terms, t)
		}
	}
	for i, shape := range e.shapes {
		projected, err := m.pool.adapted(ctx, shape)
		if err != nil {
			return err
		}
		if err := e.byCosine(ctx, &e.projections[i], projected, terms); err != nil {
			return err
		}
	}
	return errors.Join(
		e.byCosine(ctx, &e.raw, e.space.raw, terms),
		e.byCosine(ctx, &e.adapted, m.adapted, terms),
		e.reranked(ctx, &e.pipeline, m, m.adapted, m.weights, terms),
		e.reranked(ctx, &e.unseeded, m, e.space.centred, defaultWeights, terms),
		e.reranked(ctx, &e.fromScratch, m, m.adapted, learnWeights(m.lessons, features{similarity: 1}), terms),
	)
}

func (e *exam) byCosine(ctx context.Context, total *tally, m *simd.Matrix, terms []*term) error {
	lists, err := nearest(ctx, m, unitsOf(terms), e.space.candidates, shortlisted, e.space.contains)
	for i, list := range lists {
		total.add(terms[i].unknown(e.space, list), e.answers[terms[i].unit])
	}
	return err
}

func (e *exam) reranked(ctx context.Context, total *tally, m *model, vectors *simd.Matrix, weights features, terms []*term) error {
	lists, err := m.shortlists(ctx, vectors, terms)
	if err != nil {
		return err
	}
	for _, list := range lists {
		total.add(list.term.unknown(e.space, weights.rank(list)), e.answers[list.term.unit])
	}
	return nil
}
