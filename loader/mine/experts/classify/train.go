// Training tries each setting of a small grid by three-fold cross-validation
// and refits the one with the highest AUC. A sigmoid fitted to that setting's
// held-out decision values (Platt, 1999) turns them into probabilities; a light
// penalty on its slope takes the place of Platt's softened targets.

package classify

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// Method is a family of models.
type Method uint8

// The methods.
const (
	Logistic Method = iota
	LinearSVM
	RadialSVM
)

// Learner says how to train.
type Learner struct {
	Method Method
	// Columns are those of a row that the model may read.
	Columns []int
	// Keep lists the numbers of columns to try keeping, those that best part
	// the classes on their own. With none, all are kept.
	Keep []int
}

const tuningFolds = 3

// setting is one point of the grid.
type setting struct {
	keep        int
	cost, gamma float64
}

// grid lists the simplest settings first, so that they win ties.
func (l Learner) grid() []setting {
	keeps := l.Keep
	if len(keeps) == 0 {
		keeps = []int{len(l.Columns)}
	}
	var grid []setting
	for _, k := range keeps {
		switch width := float64(k); l.Method {
		case Logistic:
			grid = append(grid, setting{k, 0.01, 0}, setting{k, 0.1, 0}, setting{k, 1, 0})
		case LinearSVM:
			grid = append(grid, setting{k, 0.001, 0}, setting{k, 0.01, 0}, setting{k, 0.1, 0})
		case RadialSVM:
			grid = append(grid, setting{k, 1, 0.1 / width}, setting{k, 10, 0.1 / width}, setting{k, 1, 1 / width}, setting{k, 10, 1 / width})
		}
	}
	return grid
}

// maxPerClass bounds training, whose cost with a kernel is quadratic. Models
// this small learn little from more.
func (l Learner) maxPerClass() int {
	if l.Method == RadialSVM {
		return 750
	}
	return 10_000
}

// Train needs three examples of each label. Of a very large class it
// uses a sample, and corrects the probabilities for that.
func (l Learner) Train(all Examples, rng *rand.Rand) *Model {
	positives, negatives := shuffledClasses(all.Labels, rng)
	p, n := min(len(positives), l.maxPerClass()), min(len(negatives), l.maxPerClass())
	examples := all.Pick(slices.Concat(positives[:p], negatives[:n]))

	best, decisions := l.tune(examples, rng)
	model := l.fit(examples, l.inputs(examples), best)
	model.Slope, model.Intercept = calibrate(decisions, examples.Labels)
	model.Intercept += math.Log(float64(len(positives))/float64(p)) - math.Log(float64(len(negatives))/float64(n))
	return model
}

// tune returns the best setting and its held-out decision value for each example.
func (l Learner) tune(examples Examples, rng *rand.Rand) (setting, []float64) {
	grid := l.grid()
	decisions, areas := make([][]float64, len(grid)), make([]float64, len(grid))
	for i := range grid {
		decisions[i] = make([]float64, len(examples.Rows))
	}
	for _, fold := range Folds(examples.Labels, tuningFolds, rng) {
		train, test := examples.Pick(fold.Train), examples.Pick(fold.Test)
		inputs := l.inputs(train)
		for i, s := range grid {
			model, values := l.fit(train, inputs, s), make([]float64, len(test.Rows))
			for j, row := range test.Rows {
				values[j] = model.decide(row)
				decisions[i][fold.Test[j]] = values[j]
			}
			areas[i] += AUC(values, test.Labels)
		}
	}
	best := floats.MaxIdx(areas)
	return grid[best], decisions[best]
}

// inputs standardises the columns and, where some may be dropped, puts the
// most telling first.
func (l Learner) inputs(examples Examples) []Input {
	inputs, values := make([]Input, len(l.Columns)), make([]float64, len(examples.Rows))
	merit := map[int]float64{}
	for i, column := range l.Columns {
		for j, row := range examples.Rows {
			values[j] = row[column]
		}
		mean, deviation := stat.PopMeanStdDev(values, nil)
		inputs[i] = Input{Column: column, Mean: mean}
		// Rounding can give a constant column a deviation above zero.
		if floats.Min(values) < floats.Max(values) && deviation > 0 {
			inputs[i].Scale = 1 / deviation
		}
		if len(l.Keep) > 0 {
			merit[column] = math.Abs(AUC(values, examples.Labels) - 0.5)
		}
	}
	slices.SortStableFunc(inputs, func(a, b Input) int { return cmp.Compare(merit[b.Column], merit[a.Column]) })
	return inputs
}

func (l Learner) fit(examples Examples, inputs []Input, s setting) *Model {
	m := &Model{Inputs: inputs[:min(s.keep, len(inputs))], Gamma: s.gamma}
	points := make([][]float64, len(examples.Rows))
	for i, row := range examples.Rows {
		points[i] = standardize(m.Inputs, row)
	}
	switch l.Method {
	case Logistic:
		m.Weights, m.Bias = fitLinear(points, examples.Labels, logisticLoss, s.cost)
	case LinearSVM:
		m.Weights, m.Bias = fitLinear(points, examples.Labels, squaredHinge, s.cost)
	case RadialSVM:
		m.Support, m.Weights, m.Bias = fitRadial(points, examples.Labels, s.gamma, s.cost)
	}
	return m
}

func calibrate(decisions []float64, labels []bool) (slope, intercept float64) {
	mean, deviation := stat.PopMeanStdDev(decisions, nil)
	deviation = max(deviation, 1e-6)
	points := make([][]float64, len(decisions))
	for i, decision := range decisions {
		points[i] = []float64{(decision - mean) / deviation}
	}
	weights, bias := fitLinear(points, labels, logisticLoss, 10)
	slope = weights[0] / deviation
	return slope, bias - slope*mean
}
