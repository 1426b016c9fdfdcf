package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"healthlex/cmd/healthlex/eval/negation"
)

func init() { register("eval", evalNegationCommand) }

func evalNegationCommand(a *app) *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "negation GOLD",
		Short: "Score negation on sentences with a labelled span",
		Long: `GOLD is a table with the columns sentence, start and end (code points from the
first that is no space, end exclusive), label (affirmed or negated) and optionally
experiencer (patient, family or other). No database is needed.`,
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			cases, err := negation.Read(args[0], a.encoding)
			if err != nil {
				return err
			}
			report := negation.Score(cases)
			return a.report(report, func(w io.Writer) {
				fmt.Fprintf(w, "spans\t%s\nnegated\t%s\n", thousands(report.Spans), report.Negated)
				if report.OtherPerson.Gold > 0 {
					fmt.Fprintf(w, "someone else\t%s\n", report.OtherPerson)
				}
			})
		},
	})
}
