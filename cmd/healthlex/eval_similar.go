package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"healthlex/cmd/healthlex/eval/neighbours"
)

func init() { register("eval", evalSimilarCommand) }

func evalSimilarCommand(a *app) *cobra.Command {
	var source string
	cmd := &cobra.Command{
		Use:   "similar GOLD",
		Short: "Score similarQuestions on queries with graded questions",
		Long: "GOLD is JSON Lines such as {\"text\": \"is gout curable\", \"grades\": {\"faq:7\": 3, \"faq:9\": 0}}.\n" +
			"The report gives nDCG@10 over the loaded questions. One without a grade counts as irrelevant,\n" +
			"so give --source where only one source was graded.",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			queries, err := neighbours.Read(args[0], a.encoding)
			if err != nil {
				return err
			}
			g, err := a.graph(cmd.Context())
			if err != nil {
				return err
			}
			ix := g.Index()
			report, err := neighbours.ScoreLoaded(cmd.Context(), queries, ix, g.Ranker(cmd.Context(), ix), source)
			if err != nil {
				return err
			}
			return a.report(report, func(w io.Writer) { writeSimilarScores(w, report) })
		},
	}
	cmd.Flags().StringVar(&source, "source", "", "rank only the questions of the source with this `name`")
	return a.withJSON(cmd)
}

func writeSimilarScores(w io.Writer, r neighbours.Report) {
	fmt.Fprintf(w, "queries\t%s\nnDCG@10\t%.3f\nnDCG@10, graded questions only\t%.3f\n", thousands(r.Queries), r.NDCG, r.JudgedOnly)
	fmt.Fprintf(w, "graded share of the first ten\t%.2f\ngraded questions not loaded\t%s\n", r.Judged, thousands(r.Missing))
}
