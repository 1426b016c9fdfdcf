package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"healthlex/cmd/healthlex/eval/joins"
)

func init() { register("eval", evalJoinsCommand) }

func evalJoinsCommand(a *app) *cobra.Command {
	var misses bool
	cmd := &cobra.Command{
		Use:   "joins GOLD",
		Short: "Score the joining of classes into concepts",
		Long: "GOLD is a table with the columns code and meaning. Codes with one meaning should be one concept, and codes\n" +
			"with two should not. The report gives recall and precision over pairs of loaded codes with different prefixes.",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			meanings, err := joins.Read(args[0], a.encoding)
			if err != nil {
				return err
			}
			ix, err := a.index(cmd.Context())
			if err != nil {
				return err
			}
			report, err := joins.Score(meanings, ix.Vocabulary())
			if err != nil {
				return err
			}
			if !misses {
				report.Misses = nil
			}
			return a.report(report, func(w io.Writer) { writeJoinScores(w, report) })
		},
	}
	cmd.Flags().BoolVar(&misses, "misses", false, "list the pairs that are wrongly joined or left apart")
	return a.withJSON(cmd)
}

func writeJoinScores(w io.Writer, r joins.Report) {
	fmt.Fprintf(w, "codes\t%s\nloaded\t%s\n", thousands(r.Codes), thousands(r.Loaded))
	fmt.Fprintf(w, "pairs with one meaning\t%s\npairs joined\t%s\njoined rightly\t%s\n", thousands(r.Same), thousands(r.Joined), thousands(r.Right))
	fmt.Fprintf(w, "missed, but merge candidates\t%s\nrecall\t%.3f\nprecision\t%.3f\n", thousands(r.Proposed), r.Recall, r.Precision)
	if len(r.Misses) > 0 {
		fmt.Fprintln(w, "\nFAULT\tCODE\tLABEL\tCODE\tLABEL")
	}
	for _, m := range r.Misses {
		fault := "apart"
		if m.Joined {
			fault = "joined"
		}
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\t%s\n", fault, cell(m.Codes[0]), cell(m.Labels[0]), cell(m.Codes[1]), cell(m.Labels[1]))
	}
}
