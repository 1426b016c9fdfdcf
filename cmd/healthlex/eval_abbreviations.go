package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"healthlex/cmd/healthlex/eval/abbreviations"
)

func init() { register("eval", evalAbbreviationsCommand) }

func evalAbbreviationsCommand(a *app) *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "abbreviations GOLD",
		Short: "Score the senses that abbreviations get without context",
		Long: `GOLD is a table with a row for each sense: abbreviation, sense, share (from 0
to 1) and optionally cui. Each abbreviation is put in a sentence that gives no
hint. Where there is a mention, it is right by the share of the senses that have
a CUI or a name of its concept.`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			inventory, ix, err := goldAndIndex(cmd.Context(), a, args[0], abbreviations.Read)
			if err != nil {
				return err
			}
			report, err := abbreviations.Score(cmd.Context(), inventory, ix.Vocabulary(), ix.Annotator())
			if err != nil {
				return err
			}
			return a.report(report, func(w io.Writer) {
				fmt.Fprintf(w, "abbreviations\t%s\nwith a mention\t%s\nright\t%.3f  (%.1f of them)\nmean confidence\t%.3f\n",
					thousands(report.Abbreviations), thousands(report.Mentioned), report.Accuracy, report.Right, report.Confidence)
			})
		},
	})
}
