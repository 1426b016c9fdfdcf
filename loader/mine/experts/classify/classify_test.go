package classify

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

// noisy has normal columns, and a label that is true with the given log odds.
func noisy(rows, width int, logOdds func(row []float64) float64) Examples {
	var e Examples
	rng := seeded()
	for range rows {
		row := make([]float64, width)
		for j := range row {
			row[j] = rng.NormFloat64()
		}
		e.Rows, e.Labels = append(e.Rows, row), append(e.Labels, rng.Float64() < sigmoid(logOdds(row)))
	}
	return e
}

func heldOutAUC(t *testing.T, l Learner, e Examples) float64 {
	t.Helper()
	scores, err := l.OutOfFold(t.Context(), e, Folds(e.Labels, 5, seeded()), seeded())
	if err != nil {
		t.Fatal(err)
	}
	return AUC(scores, e.Labels)
}

// The wanted values are the decision functions of scikit-learn's
// LogisticRegression, LinearSVC and SVC on the same points.
func TestSolversAgreeWithScikitLearn(t *testing.T) {
	var e Examples
	for i := 0.0; i < 40; i++ {
		x, y := math.Sin(i), math.Cos(3*i)
		e.Rows, e.Labels = append(e.Rows, []float64{x, y}), append(e.Labels, x+y*y+math.Sin(7*i)/2 > 0.6)
	}
	for _, c := range []struct {
		method Method
		gamma  float64
		want   []float64
	}{
		{Logistic, 0, []float64{-0.8347, 1.2267, -2.0141}},
		{LinearSVM, 0, []float64{-0.3087, 0.606, -0.8384}},
		{RadialSVM, 0.7, []float64{-1.7565, -0.2839, -0.5916}},
	} {
		m := Learner{Method: c.method}.fit(e, []Input{{0, 0, 1}, {1, 0, 1}}, setting{2, 2, c.gamma})
		got := []float64{m.decide([]float64{0, 0}), m.decide([]float64{1, 0}), m.decide([]float64{-0.5, 1})}
		if !floats.EqualApprox(got, c.want, 0.005) {
			t.Errorf("method %d: got %v, want %v", c.method, got, c.want)
		}
	}
}

func TestOnlyTheRadialKernelLearnsARing(t *testing.T) {
	ring := noisy(200, 2, func(r []float64) float64 { return 6 * (r[0]*r[0] + r[1]*r[1] - 1.4) })
	curved, straight := heldOutAUC(t, Learner{Method: RadialSVM, Columns: []int{0, 1}}, ring), heldOutAUC(t, Learner{Method: LinearSVM, Columns: []int{0, 1}}, ring)
	if curved < 0.9 || straight > 0.65 {
		t.Errorf("got AUC %.2f with the radial kernel and %.2f without", curved, straight)
	}
}

func TestATestRowsLabelDoesNotReachItsScore(t *testing.T) {
	e := noisy(90, 6, func(r []float64) float64 { return r[0] })
	l, fold := Learner{Columns: []int{0, 1, 2, 3, 4, 5}, Keep: []int{1, 3}}, Folds(e.Labels, 3, seeded())[:1]
	before, _ := l.OutOfFold(t.Context(), e, fold, seeded())
	for _, place := range fold[0].Test {
		e.Labels[place] = !e.Labels[place]
	}
	if after, _ := l.OutOfFold(t.Context(), e, fold, seeded()); floats.Sum(after) == 0 || !slices.Equal(before, after) {
		t.Error("flipping the test labels changed the scores")
	}
}

func TestSelectionKeepsTheTellingColumn(t *testing.T) {
	e := noisy(300, 5, func(r []float64) float64 { return -3 * r[3] })
	if m := (Learner{Columns: []int{0, 1, 2, 3, 4}, Keep: []int{1}}).Train(e, seeded()); len(m.Inputs) != 1 || m.Inputs[0].Column != 3 {
		t.Errorf("kept %+v", m.Inputs)
	}
}

func TestProbabilitiesMatchTheRateEvenFromASample(t *testing.T) {
	e := noisy(40_000, 1, func(r []float64) float64 { return 2*r[0] - 3 })
	m := Learner{Method: LinearSVM, Columns: []int{0}}.Train(e, seeded())
	var probabilities []float64
	for _, row := range e.Rows {
		probabilities = append(probabilities, m.Probability(row))
	}
	positive, _ := e.Counts()
	if got, want := stat.Mean(probabilities, nil), float64(positive)/40_000; math.Abs(got-want) > 0.01 {
		t.Errorf("the mean probability is %.3f, and the rate %.3f", got, want)
	}
}

func TestRowsThatAreAllAlikeGetTheBaseRate(t *testing.T) {
	e := Examples{slices.Repeat([][]float64{{0.1}}, 36), slices.Repeat([]bool{true, false, false}, 12)}
	for _, method := range []Method{Logistic, LinearSVM, RadialSVM} {
		if got := (Learner{Method: method, Columns: []int{0}}).Train(e, seeded()).Probability([]float64{0.1}); math.Abs(got-1.0/3) > 0.01 {
			t.Errorf("method %d: got %v", method, got)
		}
	}
}

func TestFoldsTestEachExampleOnceAndShareOutBothLabels(t *testing.T) {
	e := Examples{make([][]float64, 20), slices.Repeat([]bool{true, false, false, false}, 5)}
	tested := map[int]bool{}
	for _, fold := range Folds(e.Labels, 5, seeded()) {
		if positive, negative := e.Pick(fold.Test).Counts(); positive != 1 || negative != 3 || len(fold.Train) != 16 {
			t.Errorf("got fold %v", fold)
		}
		for _, place := range fold.Test {
			tested[place] = !slices.Contains(fold.Train, place)
		}
	}
	for place := range e.Labels {
		if !tested[place] {
			t.Errorf("example %d was not held out", place)
		}
	}
}

func TestTrainingIsRepeatable(t *testing.T) {
	e, l := noisy(60, 2, func(r []float64) float64 { return r[0] }), Learner{Method: RadialSVM, Columns: []int{0, 1}}
	if !reflect.DeepEqual(l.Train(e, seeded()), l.Train(e, seeded())) {
		t.Error("one seed gave two models")
	}
}

func ExampleAUC() {
	fmt.Println(AUC([]float64{1, 2, 2, 3}, []bool{false, false, true, true}))
	// Output: 0.875
}
