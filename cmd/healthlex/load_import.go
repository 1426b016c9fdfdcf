package main

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"

	"healthlex/graph/local"
	"healthlex/graph/store"
	"healthlex/internal/bulk"
	"healthlex/loader"
	"healthlex/loader/read"
	"healthlex/schema"
)

// importFrom is the size of a first load, in the items that its report counts, from which an import is the quicker way.
const importFrom = 50_000

// loadSources imports a large first load into the managed database, and writes any other by transactions.
func (a *app) loadSources(ctx context.Context, results []read.Result, opts loader.Options) (loader.Report, error) {
	if a.config.Neo4j.Managed() && !opts.DryRun && countItems(results) >= importFrom {
		saved := make(chan struct{})
		switch report, err := a.importSources(ctx, results, opts, saved); {
		case err == nil:
			return report, a.finishImport(ctx, saved)
		case !errors.Is(err, local.ErrNotImported):
			return report, err
		}
	}
	l, err := a.loader(ctx)
	if err != nil {
		return loader.Report{}, err
	}
	return l.Load(ctx, results, opts)
}

func countItems(results []read.Result) (items int) {
	for _, result := range results {
		n := result.Facts.Count()
		items += n.Classes + n.Terms + n.Mappings + n.Questions + n.Answers + n.Users
	}
	return items
}

// importSources also starts to save the whole index, while Neo4j is at work, so that the first server has none of it to build.
func (a *app) importSources(ctx context.Context, results []read.Result, opts loader.Options, saved chan<- struct{}) (report loader.Report, err error) {
	err = a.managed().Import(ctx, schema.Version, func(files *bulk.Files) error {
		draft := store.Draft(files)
		draft.KeepIndexIn(a.config.IndexFolder())
		if report, err = (&loader.Loader{Store: draft, Tagging: a.config.Tagging}).Load(ctx, results, opts); err != nil {
			return err
		}
		go func() {
			debug.FreeOSMemory() // the importer needs it
			draft.Drafted().Warm()
			close(saved)
		}()
		return nil
	})
	return report, err
}

// finishImport has Neo4j build its indexes, and waits for ours. It is not given the facts, so that they can be freed meanwhile.
func (a *app) finishImport(ctx context.Context, saved <-chan struct{}) error {
	go debug.FreeOSMemory()
	if _, err := a.managed().Start(ctx); err != nil {
		return err
	}
	fmt.Fprintln(a.stderr, "Building the indexes")
	if _, err := a.store(ctx); err != nil {
		return fmt.Errorf("the sources are loaded, and the next command will finish Neo4j's indexes: %w", err)
	}
	select {
	case <-saved:
	case <-ctx.Done():
	}
	return nil
}
