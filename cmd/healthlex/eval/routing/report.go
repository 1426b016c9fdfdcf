package routing

import (
	"context"
	"fmt"
	"io"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"healthlex/graph/query/expertise"
	"healthlex/graph/query/meaning"
)

// Report has a table for each forum and history and, of several forums, for
// their tests pooled.
type Report struct {
	Tables []Table `json:"tables"`
}

// Table compares the rankers on one set of tests.
type Table struct {
	Forum string `json:"forum"`
	// History is "frozen" at the split or "rolling".
	History string `json:"history"`
	Tests   int    `json:"tests"`
	Rows    []Row  `json:"rankers"`
}

// Row is one ranker's mean reciprocal rank, and its paired gain over most
// answers in the last 60 days.
type Row struct {
	Ranker string   `json:"ranker"`
	MRR    Estimate `json:"mrr"`
	Gain   Estimate `json:"gain"`
}

// Estimate is a mean with half the width of its 95% Student's t interval.
type Estimate struct {
	Mean   float64 `json:"mean"`
	Margin float64 `json:"margin"`
}

// Pool holds the ranks of different forums.
type Pool []Ranks

// Add measures a forum, and refuses one that the pool has under another name.
func (p *Pool) Add(ctx context.Context, forum expertise.Forum, tags expertise.Tags, vectors *meaning.Table) error {
	ranks, err := Measure(ctx, forum, tags, vectors)
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(*p, ranks.SameTests); i >= 0 {
		return fmt.Errorf("%s has the same questions as %s: to pool a forum twice would narrow the intervals falsely", ranks.Forum, (*p)[i].Forum)
	}
	*p = append(*p, ranks)
	return nil
}

// Summarize reports on the forums in the order given.
func Summarize(forums ...Ranks) Report {
	var report Report
	pooled := Ranks{Forum: "pooled"}
	add := func(r Ranks) {
		report.Tables = append(report.Tables, tabulate(r.Forum, "frozen", r.frozen), tabulate(r.Forum, "rolling", r.rolling))
	}
	for _, r := range forums {
		add(r)
		pooled.frozen, pooled.rolling = append(pooled.frozen, r.frozen...), append(pooled.rolling, r.rolling...)
	}
	if len(forums) > 1 {
		add(pooled)
	}
	return report
}

func tabulate(forum, history string, outcomes []outcome) Table {
	table := Table{Forum: forum, History: history, Tests: len(outcomes)}
	for ranker, name := range rankerNames {
		var ranks, gains []float64
		for _, o := range outcomes {
			ranks, gains = append(ranks, o[ranker]), append(gains, o[ranker]-o[mostRecent])
		}
		table.Rows = append(table.Rows, Row{name, estimate(ranks), estimate(gains)})
	}
	return table
}

// estimate takes values in [−1, 1]. One value says nothing of the spread, so
// its margin is that whole range.
func estimate(values []float64) Estimate {
	if len(values) == 1 {
		return Estimate{values[0], 2}
	}
	n := float64(len(values))
	mean, deviation := stat.MeanStdDev(values, nil)
	return Estimate{mean, distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975) * deviation / math.Sqrt(n)}
}

// WriteText writes the tables for a terminal, with tabs between cells.
func (r Report) WriteText(out io.Writer) {
	fmt.Fprintln(out, "Mean reciprocal rank of the best answer's author, with 95% intervals")
	for _, table := range r.Tables {
		fmt.Fprintf(out, "\n%s, %s history, %d questions\n  ranker\tMRR\tgain over 60 days\n", table.Forum, table.History, table.Tests)
		for _, row := range table.Rows {
			fmt.Fprintf(out, "  %s\t%.3f ± %.3f\t%+.3f ± %.3f\n", row.Ranker, row.MRR.Mean, row.MRR.Margin, row.Gain.Mean, row.Gain.Margin)
		}
	}
}
