package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"healthlex/cmd/healthlex/eval/tags"
)

func init() { register("eval", evalTagsCommand) }

func evalTagsCommand(a *app) *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "tags GOLD",
		Short: "Score each stage of tagging on questions with labelled concepts",
		Long: `GOLD is a table or JSON Lines with the column concepts (codes or CUIs, parted
by "|") and any of topic, subject and body. Precision, recall and F1 are means
over its questions. They need not be loaded; idf comes from those that are.`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			cases, ix, err := goldAndIndex(cmd.Context(), a, args[0], tags.Read)
			if err != nil {
				return err
			}
			report, err := tags.Evaluate(cmd.Context(), cases, ix)
			if err != nil {
				return err
			}
			return a.report(report, func(w io.Writer) { writeTagScores(w, report) })
		},
	})
}

func writeTagScores(w io.Writer, report tags.Report) {
	row := func(stage string, s tags.Score) {
		fmt.Fprintf(w, "%s\t%.3f\t%.3f\t%.3f\n", stage, s.Precision, s.Recall, s.F1)
	}
	fmt.Fprintln(w, "STAGE\tPRECISION\tRECALL\tF1")
	row("annotation", report.Annotated)
	row("tf-idf", report.TFIDF)
	if report.Filtered != nil {
		row("tf-idf and consumer filter", *report.Filtered)
	} else {
		fmt.Fprintln(w, "The consumer filter is not scored: it needs the Consumer Health Vocabulary loaded.")
	}
	fmt.Fprintf(w, "Questions scored: %s. Left out for having no label: %s. Unknown ids, counted as missed: %s. Loaded questions behind idf: %s.\n",
		thousands(report.Questions), thousands(report.Unlabelled), thousands(report.Unknown), thousands(report.Loaded))
}
