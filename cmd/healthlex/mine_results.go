package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"healthlex/graph"
	"healthlex/loader"
)

func init() {
	register("mine", mineListCommand)
	register("mine", mineDropCommand)
}

func (a *app) saveCandidates(ctx context.Context, run *graph.Run) (loader.Outcome, error) {
	l, err := a.loader(ctx)
	if err != nil {
		return loader.Outcome{}, err
	}
	return l.SaveRun(ctx, run)
}

func mineListCommand(a *app) *cobra.Command {
	type result struct {
		Name  string `json:"name"`
		Holds string `json:"holds"`
		Count int    `json:"count"`
	}
	return a.withJSON(&cobra.Command{
		Use:   "list",
		Short: "List the stored results of mining",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ix, err := a.index(cmd.Context())
			if err != nil {
				return err
			}
			results := []result{}
			for _, run := range ix.Mined().Runs {
				results = append(results, result{run.Name, "candidates", len(run.Candidates)})
			}
			for _, c := range ix.Mined().Clusterings {
				results = append(results, result{c.Name, "clustered terms", len(c.Terms)})
			}
			for _, e := range ix.Mined().Experts {
				results = append(results, result{e.Source, "users' roles", len(e.Users)})
			}
			return a.report(results, func(w io.Writer) {
				if len(results) == 0 {
					fmt.Fprintln(w, "Nothing is mined yet: see `healthlex mine --help`.")
				}
				for _, r := range results {
					fmt.Fprintf(w, "%s\t%s %s\n", cell(r.Name), thousands(r.Count), r.Holds)
				}
			})
		},
	})
}

func mineDropCommand(a *app) *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "drop NAME",
		Short: "Remove a result of mining; curators' decisions stay",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			l, err := a.loader(cmd.Context())
			if err != nil {
				return err
			}
			outcome, err := l.Drop(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			return a.reportOutcome(outcome)
		},
	})
}
