// Linear models minimise ½‖w‖² + C Σ loss(y (w·x + b)) by Newton's method with
// backtracking. The logistic loss gives logistic regression. The squared hinge
// gives the support vector machine of Keerthi and DeCoste (2005), which is also
// LIBLINEAR's default. The bias is all but free of the penalty.

package classify

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

const (
	maxNewtonSteps = 50
	// settled is the relative fall in the objective below which a step is not worth taking.
	settled = 1e-7
	// biasPenalty keeps the Hessian invertible when no row has curvature.
	biasPenalty = 1e-6
)

// loss gives its value and first two derivatives at a margin.
type loss func(margin float64) (value, slope, curvature float64)

func logisticLoss(margin float64) (value, slope, curvature float64) {
	tail := math.Exp(-math.Abs(margin))
	wrong := tail / (1 + tail)
	if margin < 0 {
		wrong = 1 - wrong
	}
	return math.Log1p(tail) + max(-margin, 0), -wrong, wrong * (1 - wrong)
}

func squaredHinge(margin float64) (value, slope, curvature float64) {
	if margin >= 1 {
		return 0, 0, 0
	}
	return (1 - margin) * (1 - margin), -2 * (1 - margin), 2
}

// newton holds one problem. Its columns are multiplied by the labels' signs,
// and the last is the bias's.
type newton struct {
	columns [][]float64
	loss    loss
	cost    float64
	// slopes and curvatures are each row's, times cost, at the weights last evaluated.
	slopes, curvatures, scratch []float64
}

func fitLinear(points [][]float64, labels []bool, l loss, cost float64) (weights []float64, bias float64) {
	rows, width := len(points), len(points[0])
	n := newton{make([][]float64, width+1), l, cost, make([]float64, rows), make([]float64, rows), make([]float64, rows)}
	for j := range n.columns {
		n.columns[j] = make([]float64, rows)
	}
	for i, point := range points {
		y := sign(labels[i])
		for j, value := range point {
			n.columns[j][i] = y * value
		}
		n.columns[width][i] = y
	}
	weights = n.minimize()
	return weights[:width], weights[width]
}

func (n *newton) minimize() []float64 {
	weights := make([]float64, len(n.columns))
	objective := n.evaluate(weights)
	for range maxNewtonSteps {
		direction, fall := n.direction(weights)
		if fall <= settled*objective {
			break
		}
		start, before := slices.Clone(weights), objective
		for step := 1.0; step > settled; step /= 2 {
			floats.AddScaledTo(weights, start, -step, direction)
			if objective = n.evaluate(weights); objective <= before-0.01*step*fall {
				break
			}
		}
	}
	return weights
}

func (n *newton) penalty(column int) float64 {
	if column == len(n.columns)-1 {
		return biasPenalty
	}
	return 1
}

func (n *newton) evaluate(weights []float64) float64 {
	margins, objective := n.scratch, 0.0
	clear(margins)
	for j, column := range n.columns {
		floats.AddScaled(margins, weights[j], column)
		objective += n.penalty(j) * weights[j] * weights[j] / 2
	}
	for i, margin := range margins {
		value, slope, curvature := n.loss(margin)
		objective += n.cost * value
		n.slopes[i], n.curvatures[i] = n.cost*slope, n.cost*curvature
	}
	return objective
}

// direction returns H⁻¹g, which points uphill, and g·H⁻¹g. Both are zero if
// rounding has left H singular, which ends the descent.
func (n *newton) direction(weights []float64) (direction []float64, fall float64) {
	size := len(n.columns)
	gradient, hessian := mat.NewVecDense(size, nil), mat.NewSymDense(size, nil)
	for j, column := range n.columns {
		gradient.SetVec(j, floats.Dot(column, n.slopes)+n.penalty(j)*weights[j])
		floats.MulTo(n.scratch, column, n.curvatures)
		for k := j; k < size; k++ {
			hessian.SetSym(j, k, floats.Dot(n.scratch, n.columns[k]))
		}
		hessian.SetSym(j, j, hessian.At(j, j)+n.penalty(j))
	}
	var factor mat.Cholesky
	solution := mat.NewVecDense(size, nil)
	if !factor.Factorize(hessian) || factor.SolveVecTo(solution, gradient) != nil {
		return nil, 0
	}
	return solution.RawVector().Data, mat.Dot(gradient, solution)
}
