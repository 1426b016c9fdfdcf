package judge

// A clue is one piece of evidence about a T, with its weights in a logistic regression.
type clue[T any] struct {
	name string
	// weight holds where there are vectors, and blind where there are none.
	weight, blind float64
	of            func(T) float64
}

// model is fitted to the model-labelled phrases in testdata, by BenchmarkFit.
type model[T any] []clue[T]

func (m model[T]) chance(x T, hasVectors bool) float64 {
	odds := 0.0
	for _, c := range m {
		weight := c.blind
		if hasVectors {
			weight = c.weight
		}
		if weight != 0 {
			odds += weight * c.of(x)
		}
	}
	return Chance(odds)
}

func one(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}
