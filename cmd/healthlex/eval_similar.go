package main

import (
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"healthlex/cmd/healthlex/eval/neighbours"
	"healthlex/graph/index"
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
			ix, err := a.index(cmd.Context())
			if err != nil {
				return err
			}
			ids, rank := similarRanker(ix, source)
			if source != "" && len(ids) == 0 {
				return fmt.Errorf("found no questions in a source named %q: see `healthlex sources`", source)
			}
			report, err := neighbours.Score(cmd.Context(), queries, ids, rank)
			if err != nil {
				return err
			}
			return a.report(report, func(w io.Writer) { writeSimilarScores(w, report) })
		},
	}
	cmd.Flags().StringVar(&source, "source", "", "rank only the questions of the source with this `name`")
	return a.withJSON(cmd)
}

// similarRanker ranks the questions of a source, or of all if it is empty, by their place in ids.
func similarRanker(ix *index.Index, source string) (ids []string, rank func(text string) []int) {
	places := slices.Repeat([]int{-1}, len(ix.Questions()))
	for _, q := range ix.Questions() {
		if source == "" || q.Source == source {
			places[q.No], ids = len(ids), append(ids, q.ID)
		}
	}
	return ids, func(text string) (ranking []int) {
		for _, q := range ix.Similar(text, len(places)) {
			if places[q.No] >= 0 {
				ranking = append(ranking, places[q.No])
			}
		}
		return ranking
	}
}

func writeSimilarScores(w io.Writer, r neighbours.Report) {
	fmt.Fprintf(w, "queries\t%s\nnDCG@10\t%.3f\nnDCG@10, graded questions only\t%.3f\n", thousands(r.Queries), r.NDCG, r.JudgedOnly)
	fmt.Fprintf(w, "graded share of the first ten\t%.2f\ngraded questions not loaded\t%s\n", r.Judged, thousands(r.Missing))
}
