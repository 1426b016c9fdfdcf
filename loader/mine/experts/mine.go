package experts

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"healthlex/graph"
	"healthlex/loader/mine/experts/classify"
)

const (
	folds = 5
	// minLabels is how many users with a best answer, and how many without,
	// training needs: two of each in every fold.
	minLabels = 2 * folds
	// threshold is the score from which an answerer with no best answer is a peer expert.
	threshold = 0.5
)

// ErrTooFewLabels says that a forum cannot teach a model by itself.
var ErrTooFewLabels = errors.New("too few labels to learn from")

// Options are all optional.
type Options struct {
	// Kind is Selective if empty. It is not read if there is a Model.
	Kind Kind
	// Dictionary is the built-in one if nil.
	Dictionary *Dictionary
	// Model, saved from another forum, scores the users instead of one trained here.
	Model *Model
	Seed  uint64
}

func (o Options) dictionary() *Dictionary { return cmp.Or(o.Dictionary, builtIn()) }

// Result is what Mine found.
type Result struct {
	Experts graph.Experts
	// Model is the one given, or else one trained on all users, for other forums.
	Model   *Model
	Summary Summary
}

// Mine gives every user a role. Physicians are those whom the source flags,
// and the silent have never posted. A peer expert has written a best answer to
// someone else's question, or has answered others and scores like one who has.
// The rest are novices.
func Mine(ctx context.Context, forum Forum, options Options) (*Result, error) {
	t, err := tabulate(ctx, forum, options)
	if err != nil {
		return nil, err
	}
	model, scores, err := t.score(ctx, options)
	if err != nil {
		return nil, err
	}
	experts := graph.Experts{Source: forum.Source, Model: string(model.Kind), TrainedOn: model.TrainedOn}
	for _, u := range t.users {
		experts.Users = append(experts.Users, t.member(u, scores))
	}
	return &Result{experts, model, t.summarize(experts, scores)}, nil
}

func tabulate(ctx context.Context, forum Forum, options Options) (*table, error) {
	dictionary := options.dictionary()
	if m := options.Model; m != nil {
		if m.Dictionary != dictionary.fingerprint() {
			return nil, fmt.Errorf("the model from %s was trained with other word classes: give the same --dictionary as then, or none if there was none", m.TrainedOn)
		}
		return describe(ctx, forum, dictionary, m.Keywords)
	}
	keywords, err := frequentWords(ctx, forum)
	if err != nil {
		return nil, err
	}
	return describe(ctx, forum, dictionary, keywords)
}

// score returns a probability for each example, never from a model that was trained on it.
func (t *table) score(ctx context.Context, options Options) (*Model, []float64, error) {
	kind, shortage := cmp.Or(options.Kind, Selective), t.checkLabels()
	if m := options.Model; m != nil {
		if m.TrainedOn != t.source || shortage != nil {
			scores, err := t.apply(ctx, m)
			return m, scores, err
		}
		kind = m.Kind
		t.notes = append(t.notes, "The saved model has seen this forum's labels, so one of its kind was trained again, fold by fold.")
	}
	if shortage != nil {
		return nil, nil, fmt.Errorf("%w; train on another forum with --save-model FILE, then apply that here with --load-model FILE", shortage)
	}
	learner, rng := kind.learner(t.width()), rand.New(rand.NewPCG(options.Seed, 0))
	scores, err := learner.OutOfFold(ctx, t.examples, classify.Folds(t.examples.Labels, folds, rng), rng)
	if err != nil {
		return nil, nil, err
	}
	return &Model{modelFormat, kind, t.source, t.keywords, options.dictionary().fingerprint(), *learner.Train(t.examples, rng)}, scores, nil
}

func (t *table) width() int { return len(featureNames(t.keywords)) }

func (t *table) checkLabels() error {
	if with, without := t.examples.Counts(); min(with, without) < minLabels {
		return fmt.Errorf("%w: of the lay users who posted in %s, %d wrote a best answer to someone else's question and %d did not, want %d of each",
			ErrTooFewLabels, t.source, with, without, minLabels)
	}
	return nil
}

func (t *table) apply(ctx context.Context, m *Model) ([]float64, error) {
	scores := make([]float64, len(t.examples.Rows))
	for i, row := range t.examples.Rows {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if scores[i] = m.Classifier.Probability(row); math.IsNaN(scores[i]) {
			return nil, fmt.Errorf("the model from %s is damaged: it gives a score that is not a number", m.TrainedOn)
		}
	}
	return scores, nil
}

func (t *table) member(u user, scores []float64) graph.Member {
	switch {
	case u.physician:
		return graph.Member{User: u.id, Role: graph.Physician}
	case u.example == none:
		return graph.Member{User: u.id, Role: graph.Silent}
	}
	m := graph.Member{User: u.id, Role: graph.Novice, Score: math.Round(scores[u.example]*1e4) / 1e4, Scored: true}
	if u.bestAnswers > 0 || m.Score >= threshold && t.examples.Rows[u.example][helpsColumn] > 0 {
		m.Role = graph.PeerExpert
	}
	return m
}
