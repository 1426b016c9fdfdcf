package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"healthlex/graph"
	"healthlex/graph/index"
)

func init() {
	register("", searchCommand)
	register("", translateCommand)
}

func searchCommand(a *app) *cobra.Command {
	search := func(_ context.Context, ix *index.Index, text string, opts index.MatchOptions) ([]graph.Match, error) {
		return ix.Search(text, opts), nil
	}
	return a.matching(search, 10, &cobra.Command{
		Use:     "search TEXT",
		Short:   "Find concepts by the start of a term, a code or a phrase",
		Example: "  healthlex search metf --group CHEM\n  healthlex search HP:0002315",
	})
}

func translateCommand(a *app) *cobra.Command {
	translate := func(ctx context.Context, ix *index.Index, text string, opts index.MatchOptions) ([]graph.Match, error) {
		return a.openedGraph.Ranker(ctx, ix).Translate(ctx, text, opts)
	}
	return a.matching(translate, 5, &cobra.Command{
		Use:     "translate PHRASE",
		Short:   "Rank the concepts that a whole phrase may mean",
		Example: `  healthlex translate "couldn't sleep at all" --explain`,
	})
}

type matchRow struct {
	ID      string      `json:"id"`
	Name    string      `json:"name"`
	Term    string      `json:"term"`
	Score   float64     `json:"score"`
	Reasons []reasonRow `json:"reasons,omitempty"`
}

type reasonRow struct {
	Name   string  `json:"name"`
	Factor float64 `json:"factor"`
	Detail string  `json:"detail"`
}

// matching completes a command that ranks concepts for its arguments.
func (a *app) matching(rank func(context.Context, *index.Index, string, index.MatchOptions) ([]graph.Match, error), first int, cmd *cobra.Command) *cobra.Command {
	var opts index.MatchOptions
	var scoping scopeFlags
	cmd.Args = cobra.MinimumNArgs(1)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if opts.Lang, err = optionalLanguage(opts.Lang); err != nil {
			return err
		}
		ix, scope, err := a.scopedIndex(cmd.Context(), scoping)
		if err != nil {
			return err
		}
		opts.Scope = scope
		matches, err := rank(cmd.Context(), ix, strings.Join(args, " "), opts)
		if err != nil {
			return err
		}
		rows := []matchRow{}
		for _, m := range matches {
			c := ix.Vocabulary().Concept(m.Concept)
			row := matchRow{ID: c.ID, Name: c.Name, Term: m.Term, Score: graph.Rounded(m.Score)}
			for _, reason := range m.Reasons {
				row.Reasons = append(row.Reasons, reasonRow(reason))
			}
			rows = append(rows, row)
		}
		return a.report(rows, func(w io.Writer) { writeMatches(w, rows) })
	}
	cmd.Flags().IntVar(&opts.First, "first", first, "show at most this `number` of concepts")
	cmd.Flags().StringVar(&opts.Lang, "lang", "", "keep to the terms of this `language`")
	cmd.Flags().BoolVar(&opts.Explain, "explain", false, "show the factors of each score")
	scoping.addTo(cmd)
	return a.withJSON(cmd)
}

func writeMatches(w io.Writer, rows []matchRow) {
	if len(rows) == 0 {
		fmt.Fprintln(w, "No concept matches.")
		return
	}
	fmt.Fprintln(w, "SCORE\tID\tNAME\tTERM")
	for _, row := range rows {
		fmt.Fprintf(w, "%.2f\t%s\t%s\t%s\n", row.Score, cell(row.ID), cell(row.Name), cell(row.Term))
		for _, r := range row.Reasons {
			fmt.Fprintf(w, "\t× %.2f\t%s\t%s\n", r.Factor, r.Name, cell(r.Detail))
		}
	}
}
