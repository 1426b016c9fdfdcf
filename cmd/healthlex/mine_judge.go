package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/loader/mine/judge"
)

// minersEncoder is nil where the encoder is off or cannot be had. The miners then go by words, as queries do.
func (a *app) minersEncoder(ctx context.Context) judge.Encoder {
	if a.model() == "" {
		return nil
	}
	encoder, err := a.encoder(ctx)
	if err != nil {
		fmt.Fprintf(a.stderr, "Note: mining goes by words, and finds less, since the encoder cannot be had: %v\n", err)
		return nil
	}
	return encoder
}

// judge returns the judge of an index that a.index gave, or of one made from its records.
func (a *app) judge(ctx context.Context, ix *index.Index) (*judge.Judge, error) {
	return judge.New(ctx, ix, a.openedGraph.Ranker(ctx, ix).Terms(), a.minersEncoder(ctx))
}

// vetting is the flag that turns the judge off, and what the judge did.
type vetting struct {
	raw bool
	// Stored counts the candidates that are left, and Dropped the others.
	Stored  int `json:"stored"`
	Dropped int `json:"dropped"`
}

func (v *vetting) addFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&v.raw, "raw", false, "store every proposal with the miner's own score, as its paper does")
}

func (v *vetting) vet(ctx context.Context, a *app, ix *index.Index, run *graph.Run, basis judge.Basis, posts judge.Posts) (*graph.Run, error) {
	if v.Stored = len(run.Candidates); v.raw {
		return run, nil
	}
	j, err := a.judge(ctx, ix)
	if err != nil {
		return nil, err
	}
	vetted, err := j.Vet(ctx, run, basis, posts)
	if err != nil {
		return nil, err
	}
	v.Stored, v.Dropped = len(vetted.Candidates), v.Stored-len(vetted.Candidates)
	return vetted, nil
}

func (v *vetting) write(w io.Writer) {
	if v.Dropped > 0 {
		fmt.Fprintf(w, "Kept %s candidates, and left out %s that are almost surely wrong.\n", thousands(v.Stored), thousands(v.Dropped))
	}
}
