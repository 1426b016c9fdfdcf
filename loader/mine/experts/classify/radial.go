// The support vector machine with the kernel exp(−γ‖a−b‖²) is solved in the
// dual by sequential minimal optimisation, choosing each pair by second-order
// gain (Fan, Chen and Lin, 2005), as LIBSVM does. Tables are small, so the
// kernel is held whole and there is no shrinking.

package classify

import "math"

const (
	// tolerance is the violation of optimality at which the solver stops.
	tolerance = 1e-3
	// flat stands in for the curvature between two equal points.
	flat = 1e-12
	// maxStepsPerRow is far above what convergence takes.
	maxStepsPerRow = 200
)

func radial(gamma float64, a, b []float64) float64 {
	sum := 0.0
	for i, x := range a {
		d := x - b[i]
		sum += d * d
	}
	return math.Exp(-gamma * sum)
}

// smo holds the dual in signed form: weights[i] = yᵢαᵢ lies in
// [lower[i], upper[i]], and the weights sum to zero.
type smo struct {
	kernel                [][]float64
	weights, lower, upper []float64
	// residuals[i] is yᵢ − Σⱼ weights[j] kernel[i][j].
	residuals []float64
}

func fitRadial(points [][]float64, labels []bool, gamma, cost float64) (support [][]float64, weights []float64, bias float64) {
	n := len(points)
	s := smo{make([][]float64, n), make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n)}
	for i, point := range points {
		y := sign(labels[i])
		s.lower[i], s.upper[i], s.residuals[i] = min(0, y*cost), max(0, y*cost), y
		s.kernel[i] = make([]float64, n)
		for j := range i + 1 {
			s.kernel[i][j] = radial(gamma, point, points[j])
			s.kernel[j][i] = s.kernel[i][j]
		}
	}
	for range maxStepsPerRow * n {
		up, highest, lowest := s.extremes()
		if bias = (highest + lowest) / 2; highest-lowest < tolerance {
			break
		}
		s.step(up, s.partner(up))
	}
	for i, weight := range s.weights {
		if weight != 0 {
			support, weights = append(support, points[i]), append(weights, weight)
		}
	}
	return support, weights, bias
}

// extremes finds the highest residual among weights that can rise, and the
// lowest among those that can fall. At the optimum the bias lies between them.
func (s *smo) extremes() (up int, highest, lowest float64) {
	highest, lowest = math.Inf(-1), math.Inf(1)
	for i, residual := range s.residuals {
		if residual > highest && s.weights[i] < s.upper[i] {
			up, highest = i, residual
		}
		if residual < lowest && s.weights[i] > s.lower[i] {
			lowest = residual
		}
	}
	return up, highest, lowest
}

func (s *smo) curvature(i, j int) float64 { return max(2-2*s.kernel[i][j], flat) }

// partner chooses the weight whose fall, with the rise of up, gains most.
func (s *smo) partner(up int) int {
	down, best := 0, 0.0
	for j, residual := range s.residuals {
		if gap := s.residuals[up] - residual; gap > 0 && s.weights[j] > s.lower[j] {
			if gain := gap * gap / s.curvature(up, j); gain > best {
				down, best = j, gain
			}
		}
	}
	return down
}

func (s *smo) step(up, down int) {
	amount := min((s.residuals[up]-s.residuals[down])/s.curvature(up, down), s.upper[up]-s.weights[up], s.weights[down]-s.lower[down])
	s.weights[up] = min(s.weights[up]+amount, s.upper[up])
	s.weights[down] = max(s.weights[down]-amount, s.lower[down])
	rising, falling := s.kernel[up], s.kernel[down]
	for i := range s.residuals {
		s.residuals[i] -= amount * (rising[i] - falling[i])
	}
}
