package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"healthlex/cmd/healthlex/eval/mentions"
)

func init() { register("eval", evalMentionsCommand) }

func evalMentionsCommand(a *app) *cobra.Command {
	var under string
	cmd := a.withJSON(&cobra.Command{
		Use:   "mentions GOLD",
		Short: "Score nested annotation on documents with labelled mentions",
		Long: `GOLD has a document a line, with offsets in code points and the end exclusive:

  {"text": "High fever", "mentions": [{"start": 5, "end": 10, "id": "HP:0001945"}]}

By mention, span and concept must both be right. By document, only the set of
concepts counts.`,
		Example: "  healthlex eval mentions phenotype-mentions.jsonl --under HP:0000118",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			documents, ix, err := goldAndIndex(cmd.Context(), a, args[0], mentions.Read)
			if err != nil {
				return err
			}
			report, err := mentions.Score(cmd.Context(), documents, ix.Vocabulary(), ix.Annotator(), under)
			if err != nil {
				return err
			}
			return a.report(report, func(w io.Writer) {
				fmt.Fprintf(w, "documents\t%s\nby mention\t%s\nby document\t%s\n", thousands(report.Documents), report.ByMention, report.ByDocument)
				if report.Stale > 0 {
					fmt.Fprintf(w, "retired or unknown ids\t%s, counted as missed\n", thousands(report.Stale))
				}
			})
		},
	})
	cmd.Flags().StringVar(&under, "under", "", "count only what is found below the concept with this `id`, where the labels cover no more")
	return cmd
}
