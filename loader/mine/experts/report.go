package experts

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"healthlex/loader/mine/experts/classify"
)

// Report is the outcome of the paper's experiment on one forum.
type Report struct {
	Source  string    `json:"source"`
	Runs    int       `json:"runs"`
	Trials  []Trial   `json:"trials"`
	Weights []Weights `json:"weights"`
	Notes   []string  `json:"notes,omitempty"`
}

// Trial is all the runs at one ratio of novices to experts.
type Trial struct {
	// Group is "posters" or "answerers".
	Group   string `json:"group"`
	Ratio   int    `json:"ratio"`
	Experts int    `json:"experts"`
	Novices int    `json:"novices"`
	// Scores has the two baselines, then each model.
	Scores []Score `json:"scores"`
	// Comparisons has every model against each that stands before it in Scores.
	Comparisons []Comparison `json:"comparisons"`
}

// Score is how one model or baseline did.
type Score struct {
	Model    string `json:"model"`
	Accuracy Spread `json:"accuracy"`
	AUC      Spread `json:"auc"`
}

// Spread is a mean over the runs, with their standard deviation.
type Spread struct {
	Mean float64 `json:"mean"`
	SD   float64 `json:"sd"`
}

// Comparison tests whether Model differs from Against.
type Comparison struct {
	Model    string `json:"model"`
	Against  string `json:"against"`
	Accuracy TTest  `json:"accuracy"`
	AUC      TTest  `json:"auc"`
}

// TTest is a two-sided t-test, paired by run.
type TTest struct {
	Difference float64 `json:"difference"`
	T          float64 `json:"t"`
	P          float64 `json:"p"`
}

// Weights are those of a model trained on a whole group, largest first.
type Weights struct {
	Group    string   `json:"group"`
	Model    Kind     `json:"model"`
	Features []Weight `json:"features"`
}

// Weight is the change in log odds for one standard deviation of a log-scaled feature.
type Weight struct {
	Feature string  `json:"feature"`
	Weight  float64 `json:"weight"`
}

// compare takes each run's marks, in the order of baselines and kinds.
func (t *Trial) compare(runs [][]marks) {
	names := slices.Clone(baselines)
	for _, kind := range kinds {
		names = append(names, string(kind))
	}
	accuracies, areas := make([][]float64, len(names)), make([][]float64, len(names))
	for i, name := range names {
		for _, run := range runs {
			accuracies[i], areas[i] = append(accuracies[i], run[i].accuracy), append(areas[i], run[i].auc)
		}
		t.Scores = append(t.Scores, Score{name, spread(accuracies[i]), spread(areas[i])})
		for j := range i {
			t.Comparisons = append(t.Comparisons, Comparison{name, names[j], pairedT(accuracies[i], accuracies[j]), pairedT(areas[i], areas[j])})
		}
	}
}

func spread(values []float64) Spread {
	mean, deviation := stat.MeanStdDev(values, nil)
	return Spread{mean, deviation}
}

// leastDeviation keeps t finite when every run gives the same difference.
const leastDeviation = 1e-9

func pairedT(a, b []float64) TTest {
	n, d := float64(len(a)), spread(floats.SubTo(make([]float64, len(a)), a, b))
	t := d.Mean / max(d.SD, leastDeviation) * math.Sqrt(n)
	return TTest{d.Mean, t, 2 * distuv.StudentsT{Sigma: 1, Nu: n - 1}.Survival(math.Abs(t))}
}

// weigh takes a linear model.
func weigh(model *classify.Model, names []string) []Weight {
	weights := make([]Weight, len(model.Inputs))
	for i, input := range model.Inputs {
		weights[i] = Weight{names[input.Column], model.Slope * model.Weights[i]}
	}
	slices.SortStableFunc(weights, func(a, b Weight) int { return cmp.Compare(math.Abs(b.Weight), math.Abs(a.Weight)) })
	return weights
}
