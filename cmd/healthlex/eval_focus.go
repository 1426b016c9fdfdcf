package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"healthlex/cmd/healthlex/eval/focus"
)

func init() { register("eval", evalFocusCommand) }

func evalFocusCommand(a *app) *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "focus GOLD",
		Short: "Score whether annotation finds what questions are about",
		Long: `GOLD is a table or JSON Lines with the columns text and focus:

  {"text": "can I drink on lisinopril", "focus": ["lisinopril"]}

A focus is found if a mention's text, or a term of its concept, starts the focus
or holds it.`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			cases, ix, err := goldAndIndex(cmd.Context(), a, args[0], focus.Read)
			if err != nil {
				return err
			}
			report, err := focus.Score(cmd.Context(), cases, ix.Vocabulary(), ix.Annotator())
			if err != nil {
				return err
			}
			return a.report(report, func(w io.Writer) {
				fmt.Fprintf(w, "questions\t%s\nfoci found\t%.3f  (%d of %d)\n", thousands(report.Questions), report.Share, report.Found, report.Foci)
			})
		},
	})
}
