package embeddings

import "math"

// adam is the optimiser of Kingma and Ba (2015), with their decay rates.
type adam struct {
	mean, square []float32
}

func newAdam(parameters int) adam {
	return adam{make([]float32, parameters), make([]float32, parameters)}
}

// descend takes the step with a number, from 1, against gradient.
func (a adam) descend(values, gradient []float32, step int, rate float64) {
	const meanDecay, squareDecay = 0.9, 0.999
	size := float32(rate * math.Sqrt(1-math.Pow(squareDecay, float64(step))) / (1 - math.Pow(meanDecay, float64(step))))
	for i, g := range gradient {
		a.mean[i] += (1 - meanDecay) * (g - a.mean[i])
		a.square[i] += (1 - squareDecay) * (g*g - a.square[i])
		values[i] -= size * a.mean[i] / (float32(math.Sqrt(float64(a.square[i]))) + 1e-9)
	}
}
