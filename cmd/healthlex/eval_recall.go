package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"healthlex/cmd/healthlex/eval/mentions"
	"healthlex/graph/query/annotate"
)

func init() { register("eval", evalRecallCommand) }

func evalRecallCommand(a *app) *cobra.Command {
	var opts annotate.Options
	cmd := a.withJSON(&cobra.Command{
		Use:   "recall GOLD",
		Short: "Score annotation on documents with only some kinds of mention labelled",
		Long: `GOLD is as for "eval mentions". A labelled mention is found if annotation gives
its span the concept that has its id. What else is found does not count.`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			documents, ix, err := goldAndIndex(cmd.Context(), a, args[0], mentions.Read)
			if err != nil {
				return err
			}
			report, err := mentions.ScoreRecall(cmd.Context(), documents, ix.Vocabulary(), ix.Annotator(), opts)
			if err != nil {
				return err
			}
			return a.report(report, func(w io.Writer) {
				fmt.Fprintf(w, "documents\t%s\nrecall\t%.3f  (%d of %d)\n", thousands(report.Documents), report.Recall, report.Found, report.Gold)
				if report.Unknown > 0 {
					fmt.Fprintf(w, "unknown ids\t%s, counted as missed\n", thousands(report.Unknown))
				}
			})
		},
	})
	cmd.Flags().BoolVar(&opts.Nested, "nested", false, "also count mentions inside longer ones, and every concept of an ambiguous term")
	return cmd
}
