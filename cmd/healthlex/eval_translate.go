package main

import (
	"cmp"
	"fmt"
	"io"
	"strconv"

	"github.com/spf13/cobra"

	"healthlex/cmd/healthlex/eval/phrases"
	"healthlex/graph"
	"healthlex/graph/index"
)

func init() { register("eval", evalTranslateCommand) }

func evalTranslateCommand(a *app) *cobra.Command {
	var lang string
	var misses bool
	cmd := &cobra.Command{
		Use:   "translate GOLD",
		Short: "Score translate on phrases labelled with their concepts",
		Long: "GOLD is a table with the columns phrase and cuis. A concept is right if it has any of the row's CUIs or codes.\n" +
			"With the column names in place of cuis, it is right if it has one as a term, and rows that none has are left out.\n" +
			"The report gives accuracy at 1 and at 5 on the loaded vocabulary, and how far the scores can be trusted.",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			cases, err := phrases.Read(args[0], a.encoding)
			if err != nil {
				return err
			}
			ix, err := a.index(cmd.Context())
			if err != nil {
				return err
			}
			ranker := a.openedGraph.Ranker(cmd.Context(), ix)
			report, err := phrases.Score(cmd.Context(), cases, ix.Vocabulary(), func(phrase string, first int) ([]graph.Match, error) {
				return ranker.Translate(cmd.Context(), phrase, index.MatchOptions{First: first, Lang: lang})
			})
			if err != nil {
				return err
			}
			if !misses {
				report.Misses = nil
			}
			return a.report(report, func(w io.Writer) { writeTranslateScores(w, report) })
		},
	}
	cmd.Flags().StringVar(&lang, "lang", "", "keep to the terms of this `language`")
	cmd.Flags().BoolVar(&misses, "misses", false, "list the phrases whose first match is wrong")
	return a.withJSON(cmd)
}

func writeTranslateScores(w io.Writer, r phrases.Report) {
	fmt.Fprintf(w, "phrases\t%s\nin the vocabulary\t%s\nanswered\t%s\n", thousands(r.Phrases), thousands(r.Known), thousands(r.Answered))
	fmt.Fprintf(w, "accuracy at 1\t%.3f\naccuracy at 5\t%.3f\n", r.At1, r.At5)
	if len(r.Bands) > 0 {
		fmt.Fprintln(w, "\nFIRST SCORE\tPHRASES\tMEAN SCORE\tACCURACY AT 1")
	}
	for _, b := range r.Bands {
		fmt.Fprintf(w, "above %.1f\t%s\t%.2f\t%.2f\n", b.Above, thousands(b.Phrases), b.MeanScore, b.At1)
	}
	if len(r.Misses) > 0 {
		fmt.Fprintln(w, "\nPHRASE\tGOT\tWANT\tITS RANK")
	}
	for _, m := range r.Misses {
		rank := "-"
		if m.Rank > 0 {
			rank = strconv.Itoa(m.Rank)
		}
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\n", cell(m.Phrase), cell(cmp.Or(m.Got, "-")), cell(m.Want), rank)
	}
}
