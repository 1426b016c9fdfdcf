package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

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
	_, err = fmt.Fprintln(a.stdout, "The sample is removed.")
	return err
}

// undoDemoDecisions takes back what was tried out on the sample, which has true CUIs and so would
// apply to real vocabularies. Beside the user's own sources, the same decisions may be meant.
func (a *app) undoDemoDecisions(ctx context.Context, g *live.Graph) error {
	undo := demo.Undo(g.Index().Log())
	switch {
	case len(undo) == 0:
		return nil
	case slices.ContainsFunc(g.Index().Sources(), demo.IsOwn):
		fmt.Fprintf(a.stdout, "Kept %s signed %q, since your own sources are loaded too. The explorer's overview can undo any.\n",
			counted(len(undo), "decisions"), demo.Curator)
		return nil
	}
	if _, _, err := g.Decide(ctx, demo.Curator, undo...); err != nil {
		return err
	}
	fmt.Fprintf(a.stdout, "Undid %s made in the demo.\n", counted(len(undo), "decisions"))
	return nil
}
