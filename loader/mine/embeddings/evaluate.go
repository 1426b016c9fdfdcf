package embeddings

import (
	"context"
	"errors"
	"slices"

	"healthlex/graph"
	"healthlex/loader/mine/embeddings/embedding"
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
	// Pipeline is what Mine gives. Unseeded is the same with no gold seeds, and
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
	prepared, err := prepare(ctx, in.documents, phrase.Options{Terms: dictionary}, namesAsked(nil, gold), o)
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
