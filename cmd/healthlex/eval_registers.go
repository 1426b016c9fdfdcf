package main

import (
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"healthlex/graph"
	"healthlex/loader/format/corpus"
	"healthlex/loader/mine/propensity"
	"healthlex/loader/read"
)

func init() { register("eval", evalRegistersCommand) }

func evalRegistersCommand(a *app) *cobra.Command {
	var corpora registerCorpora
	cmd := a.withJSON(&cobra.Command{
		Use:   "registers GOLD",
		Short: "Score how often the lay side of a pair is found",
		Long: "Score how often the lay side of a pair is found from two corpora.\n" +
			"GOLD is a vocabulary that marks its lay synonyms, such as HPO or a table with term and lay columns.",
		Example: "  healthlex eval registers hp.json --consumer forum.txt --professional pubmed/",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			sources, err := read.Path(cmd.Context(), args[0], read.Options{Encoding: a.encoding})
			if err != nil {
				return err
			}
			var classes []graph.Class
			for _, s := range sources {
				classes = append(classes, s.Facts.Classes...)
			}
			consumer, professional := corpus.Files(a.encoding, corpora.consumer...), corpus.Files(a.encoding, corpora.professional...)
			if consumer == nil && professional != nil {
				ix, err := a.index(cmd.Context())
				if err != nil {
					return err
				}
				consumer, _ = corpora.open(ix, a.encoding)
			}
			e, err := propensity.Evaluate(cmd.Context(), propensity.GoldPairs(classes), consumer, professional)
			if err != nil {
				return err
			}
			return a.report(e, func(w io.Writer) { writeRegistersEvaluation(w, e) })
		},
	})
	corpora.addFlags(cmd)
	return cmd
}

func writeRegistersEvaluation(w io.Writer, e propensity.Evaluation) {
	fmt.Fprintf(w, "%s pairs; %s consumer and %s professional words. A tie counts as half right.\n\n",
		thousands(e.Pairs), thousands(e.ConsumerWords), thousands(e.ProfessionalWords))
	fmt.Fprintln(w, "method\tright\ttied\twrong\taccuracy")
	write := func(indent string, scores ...propensity.Score) {
		for _, s := range slices.DeleteFunc(scores, func(s propensity.Score) bool { return s.Right+s.Tied+s.Wrong == 0 }) {
			fmt.Fprintf(w, "%s%s\t%s\t%s\t%s\t%.3f\n", indent, s.Name, thousands(s.Right), thousands(s.Tied), thousands(s.Wrong), s.Accuracy)
		}
	}
	write("", append(e.Baselines[:], e.Labels)...)
	write("  ", append(e.ByConfidence[:], e.AtFloor)...)
}
