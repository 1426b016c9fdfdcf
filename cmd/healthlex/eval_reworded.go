package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"healthlex/cmd/healthlex/eval/neighbours"
	"healthlex/graph/index"
)

func init() { register("eval", evalRewordedCommand) }

func evalRewordedCommand(a *app) *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "reworded GOLD",
		Short: "Score similarQuestions on questions put in other words",
		Long: `GOLD is JSON Lines with the fields text, same and decoy. Every text and decoy is indexed in
memory, with the loaded vocabulary and in place of the loaded questions. Each same should find its text.`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			rows, err := neighbours.ReadRewordings(args[0], a.encoding)
			if err != nil {
				return err
			}
			records, err := a.records(cmd.Context())
			if err != nil {
				return err
			}
			stored := neighbours.Stored(rows)
			space, err := a.embedQuestions(cmd.Context(), stored)
			if err != nil {
				return err
			}
			for _, facts := range records.Sources {
				facts.Questions, facts.Answers = nil, nil
			}
			records.Put(stored.Source.Name, stored)
			ix := index.Build(records)
			r, err := neighbours.ScoreRewordings(cmd.Context(), rows, ix.Ranker(ix.Bind(space)))
			if err != nil {
				return err
			}
			return a.report(r, func(w io.Writer) {
				fmt.Fprintf(w, "queries\t%s\nright at 1\t%.3f\nright among 5\t%.3f\nthe decoy first\t%.3f\n", thousands(r.Queries), r.At1, r.At5, r.Decoyed)
			})
		},
	})
}
