package classify

import (
	"context"
	"math/rand/v2"
	"slices"
)

// Fold parts the places of examples into those to train on and those to test.
type Fold struct{ Train, Test []int }

// Folds deals the examples at random into count test sets, each with a fair
// share of both labels.
func Folds(labels []bool, count int, rng *rand.Rand) []Fold {
	folds := make([]Fold, count)
	positives, negatives := shuffledClasses(labels, rng)
	for turn, place := range slices.Concat(positives, negatives) {
		for i := range folds {
			if i == turn%count {
				folds[i].Test = append(folds[i].Test, place)
			} else {
				folds[i].Train = append(folds[i].Train, place)
			}
		}
	}
	return folds
}

// Sample draws examples without replacement: so many true, so many false.
func (e Examples) Sample(positive, negative int, rng *rand.Rand) Examples {
	positives, negatives := shuffledClasses(e.Labels, rng)
	return e.Pick(slices.Concat(positives[:positive], negatives[:negative]))
}

// Counts returns how many labels are true and how many false.
func (e Examples) Counts() (positive, negative int) {
	for _, label := range e.Labels {
		if label {
			positive++
		}
	}
	return positive, len(e.Labels) - positive
}

func shuffledClasses(labels []bool, rng *rand.Rand) (positives, negatives []int) {
	for _, place := range rng.Perm(len(labels)) {
		if labels[place] {
			positives = append(positives, place)
		} else {
			negatives = append(negatives, place)
		}
	}
	return positives, negatives
}

// OutOfFold gives each example its probability by a model trained on the other folds.
func (l Learner) OutOfFold(ctx context.Context, examples Examples, folds []Fold, rng *rand.Rand) ([]float64, error) {
	probabilities := make([]float64, len(examples.Rows))
	for _, fold := range folds {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		model := l.Train(examples.Pick(fold.Train), rng)
		for _, place := range fold.Test {
			probabilities[place] = model.Probability(examples.Rows[place])
		}
	}
	return probabilities, nil
}

// AUC is the chance that a true example scores above a false one, a tie
// counting half. It needs both labels.
func AUC(scores []float64, labels []bool) float64 {
	var positives, negatives []float64
	for i, score := range scores {
		if labels[i] {
			positives = append(positives, score)
		} else {
			negatives = append(negatives, score)
		}
	}
	slices.Sort(positives)
	slices.Sort(negatives)
	var halves, below, notAbove int
	for _, score := range positives {
		for below < len(negatives) && negatives[below] < score {
			below++
		}
		for notAbove < len(negatives) && negatives[notAbove] <= score {
			notAbove++
		}
		halves += below + notAbove
	}
	return float64(halves) / float64(2*len(positives)*len(negatives))
}
