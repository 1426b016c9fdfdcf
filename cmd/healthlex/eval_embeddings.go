package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"healthlex/loader/mine/embeddings"
	"healthlex/loader/mine/embeddings/embedding"
)

func init() { register("eval", evalEmbeddingsCommand) }

func evalEmbeddingsCommand(a *app) *cobra.Command {
	var shared embeddingFlags
	var names []string
	cmd := &cobra.Command{
		Use:   "embeddings GOLD CORPUS...",
		Short: "Cross-validate the mining of lay synonyms on known pairs",
		Long: `Cross-validate the mining of lay synonyms on known pairs.

GOLD is a table with the columns term and lay, or an ontology that marks lay synonyms.
Its terms are split into five folds, and each is ranked with the others as seeds.
Its lay terms are withheld from the segmenter's dictionary. Nothing is stored in the graph.`,
		Example: `  healthlex eval embeddings pairs.tsv consultations.txt --lang zh
  healthlex eval embeddings hp.json posts.txt --model fasttext`,
		Args: cobra.MinimumNArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			in, options, err := a.embeddingsInput(cmd.Context(), args[1:], shared)
			if err != nil {
				return err
			}
			gold, err := embeddings.ReadGold(cmd.Context(), args[0], a.encoding, options.Lang)
			if err != nil {
				return err
			}
			var models []embedding.Model
			for _, name := range names {
				models = append(models, embedding.Model(strings.ToLower(name)))
			}
			evaluations, err := embeddings.Evaluate(cmd.Context(), in, gold, models, options)
			if err != nil {
				return err
			}
			return a.report(evaluations, func(w io.Writer) {
				for _, e := range evaluations {
					writeEmbeddingsEvaluation(w, e)
				}
			})
		},
	}
	cmd.Flags().StringSliceVar(&names, "model", []string{"fasttext", "word2vec", "cbow", "glove"}, "`models` to train and compare")
	shared.addTo(cmd)
	return a.withJSON(cmd)
}

func writeEmbeddingsEvaluation(w io.Writer, e embeddings.Evaluation) {
	if e.Model != "" {
		fmt.Fprintf(w, "%s: ", e.Model)
	}
	fmt.Fprintf(w, "%s of %s pairs are in the vocabulary, for %s terms\n", thousands(e.Pairs), thousands(e.GoldPairs), thousands(e.Terms))
	fmt.Fprintln(w, "  \tper pair\t\tby first synonym\n  \tMRR\thits@10\tMRR\thits@10")
	row := func(name string, s embeddings.Score) {
		fmt.Fprintf(w, "  %s\t%.3f\t%.3f\t%.3f\t%.3f\n", name, s.MRR, s.Hits, s.FirstMRR, s.FirstHits)
	}
	row("raw vectors", e.Raw)
	for _, p := range e.Projections {
		row(fmt.Sprintf("  projection %s", p.Shape), p.Score)
	}
	row("adapted", e.Adapted)
	row("reranked, without seeds", e.Unseeded)
	row("reranked, from seeds alone", e.FromScratch)
	row("whole pipeline", e.Pipeline)
	fmt.Fprintf(w, "  The folds chose the projections %q.\n", e.Chosen)
	if e.Raw.MRR > 0 {
		fmt.Fprintf(w, "  MRR per pair changes by %+.0f%% from the raw vectors to the whole pipeline.\n", 100*(e.Pipeline.MRR/e.Raw.MRR-1))
	}
	fmt.Fprintln(w)
}
