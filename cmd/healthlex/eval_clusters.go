package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"healthlex/cmd/healthlex/eval/grouping"
	"healthlex/loader/format/termlist"
)

func init() { register("eval", evalClustersCommand) }

func evalClustersCommand(a *app) *cobra.Command {
	var name string
	var cuts []int
	cmd := &cobra.Command{
		Use:   "clusters GOLD",
		Short: "Score a stored clustering against reference groups",
		Long: "Score a stored clustering, with its curators' moves, against reference groups.\n\n" +
			"GOLD is a table with the columns term and group. Only the terms in both are scored.",
		Example: "  healthlex eval clusters groups.tsv --name abstracts --clusters 5,20,100",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			reference, err := termlist.Groups(args[0], a.encoding)
			if err != nil {
				return err
			}
			ix, err := a.index(cmd.Context())
			if err != nil {
				return err
			}
			view, err := grouping.Choose(ix.Clusterings(), name)
			if err != nil {
				return err
			}
			report, err := grouping.Evaluate(view, reference, cuts...)
			if err != nil {
				return err
			}
			return a.report(report, func(w io.Writer) { writeClusterScores(w, report) })
		},
	}
	cmd.Flags().StringVar(&name, "name", "", "the clustering's `name`, where there are several")
	cmd.Flags().IntSliceVar(&cuts, "clusters", nil, "the `numbers` of clusters at which to cut (default the stored cut)")
	return a.withJSON(cmd)
}

func writeClusterScores(w io.Writer, r grouping.Report) {
	fmt.Fprintf(w, "%s: %s of its %s terms are among the reference's %s, in %s groups.\n\n",
		cell(r.Clustering), thousands(r.Scored), thousands(r.Terms), thousands(r.Reference), thousands(r.Groups))
	fmt.Fprintln(w, "clusters\tB-cubed precision\trecall\tF\tAMI")
	row := func(name string, s grouping.Score) {
		fmt.Fprintf(w, "%s\t%.3f\t%.3f\t%.3f\t%.3f\n", name, s.Precision, s.Recall, s.F, s.AMI)
	}
	for _, cut := range r.Cuts {
		row(thousands(cut.Clusters), cut.Score)
	}
	row("one cluster", r.OneCluster)
	row("all singletons", r.Singletons)
}
