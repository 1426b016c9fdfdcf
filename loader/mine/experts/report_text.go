package experts

import (
	"fmt"
	"io"
	"math"
)

// shownWeights is how many of a model's features the text lists.
const shownWeights = 12

// WriteText writes the report for a terminal, with tabs between cells.
// Of the t-tests it shows those against the baselines.
func (r *Report) WriteText(out io.Writer) {
	fmt.Fprintf(out, "%s: mean ± standard deviation of %d runs, and paired t-tests\n", r.Source, r.Runs)
	for _, trial := range r.Trials {
		trial.writeText(out)
	}
	for _, weights := range r.Weights {
		fmt.Fprintf(out, "\nLargest weights of the %s model among %s\n", weights.Model, weights.Group)
		for _, weight := range weights.Features[:min(len(weights.Features), shownWeights)] {
			fmt.Fprintf(out, "  %+.3f\t%s\n", weight.Weight, weight.Feature)
		}
	}
	for _, note := range r.Notes {
		fmt.Fprintf(out, "\n%s\n", note)
	}
}

func (t *Trial) writeText(out io.Writer) {
	fmt.Fprintf(out, "\nAmong %s at 1:%d (%d experts, %d novices)\n", t.Group, t.Ratio, t.Experts, t.Novices)
	fmt.Fprintln(out, "  model\taccuracy\tagainst majority\tAUC\tagainst answer count")
	for _, s := range t.Scores {
		accuracy, auc := "-", "-"
		for _, c := range t.Comparisons {
			switch {
			case c.Model != s.Model:
			case c.Against == baselines[0]:
				accuracy = c.Accuracy.String()
			case c.Against == baselines[1]:
				auc = c.AUC.String()
			}
		}
		fmt.Fprintf(out, "  %s\t%.3f ± %.3f\t%s\t%.3f ± %.3f\t%s\n", s.Model, s.Accuracy.Mean, s.Accuracy.SD, accuracy, s.AUC.Mean, s.AUC.SD, auc)
	}
}

func (t TTest) String() string {
	switch {
	case math.Abs(t.T) > 1e5:
		return fmt.Sprintf("%+.3f in every run", t.Difference)
	case t.P < 0.001:
		return fmt.Sprintf("t %+.1f, p < 0.001", t.T)
	default:
		return fmt.Sprintf("t %+.1f, p = %.3f", t.T, t.P)
	}
}
