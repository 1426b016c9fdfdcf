// The paper's experiment draws experts and novices at ratios from 1:1 to 1:6,
// ten times each, and compares every pair of classifiers by a t-test. Where the
// paper holds out one test set, each run here is a five-fold cross-validation,
// since these forums are small; and AUC stands beside accuracy.

package experts

import (
	"context"
	"fmt"
	"math/rand/v2"

	"healthlex/internal/parallel"
	"healthlex/internal/progress"
	"healthlex/loader/mine/experts/classify"
)

const (
	maxRatio = 6
	// maxSample bounds the experts in one run, and with them the cost on a large forum.
	maxSample = 250
	// MaxRuns bounds Design.Runs.
	MaxRuns = 100
)

// Design says how to run the experiment.
type Design struct {
	// Runs is from 2 to MaxRuns; the paper has 10.
	Runs int
	Seed uint64
	// Dictionary is the built-in one if nil.
	Dictionary *Dictionary
	// Progress is told how many trials are finished, of how many.
	Progress progress.Func
}

// The baselines, which come before kinds in every list of contestants.
var baselines = []string{"majority", "answer count"}

// marks are one contestant's, each a mean over the folds of a run.
type marks struct{ accuracy, auc float64 }

// Evaluate repeats the paper's experiment on a forum. It leaves out a ratio
// for which the forum has too few users.
func Evaluate(ctx context.Context, forum Forum, design Design) (*Report, error) {
	if design.Runs < 2 || design.Runs > MaxRuns {
		return nil, fmt.Errorf("found %d runs, want 2 to %d", design.Runs, MaxRuns)
	}
	t, err := tabulate(ctx, forum, Options{Dictionary: design.Dictionary})
	if err != nil {
		return nil, err
	}
	if err := t.checkLabels(); err != nil {
		return nil, err
	}
	report := &Report{Source: forum.Source, Runs: design.Runs, Notes: t.notes}
	members := map[string]classify.Examples{}
	for _, g := range t.groups() {
		members[g.name] = t.examples.Pick(g.places)
		report.addTrials(g.name, members[g.name])
		report.addWeights(g.name, members[g.name], featureNames(t.keywords), design.Seed)
	}
	for i := range report.Trials {
		trial := &report.Trials[i]
		if err := trial.run(ctx, members[trial.Group], design); err != nil {
			return nil, err
		}
		design.Progress.Tell(int64(i+1), int64(len(report.Trials)))
	}
	return report, nil
}

// addTrials lists the trials that a group is large enough for, without running them.
func (r *Report) addTrials(group string, examples classify.Examples) {
	with, without := examples.Counts()
	for ratio := 1; ratio <= maxRatio; ratio++ {
		size := min(with, without/ratio, maxSample)
		if size < minLabels {
			r.Notes = append(r.Notes, fmt.Sprintf("There are too few novices among %s for ratios from 1:%d on.", group, ratio))
			return
		}
		r.Trials = append(r.Trials, Trial{Group: group, Ratio: ratio, Experts: size, Novices: size * ratio})
	}
}

func (r *Report) addWeights(group string, examples classify.Examples, features []string, seed uint64) {
	if with, without := examples.Counts(); min(with, without) < minLabels {
		return
	}
	for _, kind := range []Kind{Logistic, Selective} {
		model := kind.learner(len(features)).Train(examples, rand.New(rand.NewPCG(seed, 0)))
		r.Weights = append(r.Weights, Weights{group, kind, weigh(model, features)})
	}
}

func (t *Trial) run(ctx context.Context, examples classify.Examples, design Design) error {
	runs := make([][]marks, design.Runs)
	err := parallel.Try(ctx, len(runs), func(run int) (err error) {
		rng := rand.New(rand.NewPCG(design.Seed, uint64(run)))
		runs[run], err = contest(ctx, examples.Sample(t.Experts, t.Novices, rng), rng)
		return err
	})
	if err != nil {
		return err
	}
	t.compare(runs)
	return nil
}

// contest marks every contestant on the same folds of one sample.
func contest(ctx context.Context, sample classify.Examples, rng *rand.Rand) ([]marks, error) {
	parts := classify.Folds(sample.Labels, folds, rng)
	learners := []classify.Learner{{Method: classify.Logistic, Columns: []int{answersColumn}}}
	for _, kind := range kinds {
		learners = append(learners, kind.learner(len(sample.Rows[0])))
	}
	// Novices are never the fewer, so the majority's probability of an expert is 0.
	all := []marks{mark(make([]float64, len(sample.Rows)), sample, parts)}
	for _, learner := range learners {
		probabilities, err := learner.OutOfFold(ctx, sample, parts, rng)
		if err != nil {
			return nil, err
		}
		all = append(all, mark(probabilities, sample, parts))
	}
	return all, nil
}

func mark(probabilities []float64, sample classify.Examples, parts []classify.Fold) marks {
	right, area := 0, 0.0
	for i, probability := range probabilities {
		if probability >= threshold == sample.Labels[i] {
			right++
		}
	}
	for _, part := range parts {
		area += classify.AUC(pick(probabilities, part.Test), sample.Pick(part.Test).Labels)
	}
	return marks{float64(right) / float64(len(probabilities)), area / float64(len(parts))}
}
