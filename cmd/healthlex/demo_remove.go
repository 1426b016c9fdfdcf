package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"healthlex/graph"
	"healthlex/graph/live"
	"healthlex/loader/demo"
)

func (a *app) removeSample(ctx context.Context) error {
	l, err := a.loader(ctx)
	if err != nil {
		return err
	}
	g, err := live.Open(ctx, l.Store)
	if err != nil {
		return err
	}
	ix := g.Index()
	if !slices.ContainsFunc(ix.Sources(), demo.IsSample) {
		return errors.New("the sample is not loaded")
	}
	if err := a.undoDemoDecisions(ctx, g); err != nil {
		return err
	}
	for _, run := range sampleMining("") {
		if ix.Mined().Has(run.name) {
			if _, err := l.Drop(ctx, run.name); err != nil {
				return err
			}
		}
	}
	for _, source := range ix.Sources() {
		if demo.IsSample(source) {
			if _, err := l.Unload(ctx, source.Name, false); err != nil {
				return err
			}
		}
	}
	fmt.Fprintln(a.stdout, "The sample is removed.")
	return a.reportKeptDecisions(graph.Standing(g.Index().Log()))
}

// reportKeptDecisions names every decision that stands, since any may have been made on the sample, whoever signed it.
func (a *app) reportKeptDecisions(kept []graph.Decision) error {
	if len(kept) == 0 {
		return nil
	}
	const listed = 20
	fmt.Fprintf(a.stdout, "Kept %s, which will apply to your own sources:\n", counted(len(kept), "decisions"))
	for _, d := range kept[:min(len(kept), listed)] {
		fmt.Fprintf(a.stdout, "  %d, signed %q: %s\n", d.Seq, d.Curator, cell(d.Summary))
	}
	if len(kept) > listed {
		fmt.Fprintf(a.stdout, "  and %d more\n", len(kept)-listed)
	}
	_, err := fmt.Fprintln(a.stdout, "Undo any that was only a trial, in the explorer's overview or with the mutation undoDecision.")
	return err
}

// undoDemoDecisions takes back what was tried out on the sample, which has true CUIs and so would
// apply to real vocabularies. Beside the user's own sources, the same decisions may be meant.
func (a *app) undoDemoDecisions(ctx context.Context, g *live.Graph) error {
	undo := demo.Undo(g.Index().Log())
	if len(undo) == 0 || slices.ContainsFunc(g.Index().Sources(), demo.IsOwn) {
		return nil
	}
	if _, _, err := g.Decide(ctx, demo.Curator, undo...); err != nil {
		return err
	}
	fmt.Fprintf(a.stdout, "Undid %s made in the demo.\n", counted(len(undo), "decisions"))
	return nil
}
