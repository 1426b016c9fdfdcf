package main

import (
	"context"
	"fmt"
	"io"

	"healthlex/config"
	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/live"
	"healthlex/graph/local"
	"healthlex/graph/store"
	"healthlex/internal/encoder"
	"healthlex/internal/input"
	"healthlex/loader"
	"healthlex/loader/vectors"
)

// app is what all commands share. It opens the database on first use.
type app struct {
	config         config.Config
	stdin          io.Reader
	stdout, stderr io.Writer
	// json is the --json flag of the commands that have one.
	json bool
	// encoding is the --encoding flag of the commands that read text files.
	encoding      input.Encoding
	opened        *store.Store
	openedEncoder *encoder.Encoder
	// openedGraph is the one that graph or index last read.
	openedGraph *live.Graph
	// erasures is the count when the database was opened, before anything was read of it.
	erasures int
}

// store starts the managed server if that is the one in use, connects, migrates and upgrades.
func (a *app) store(ctx context.Context) (s *store.Store, err error) {
	if a.opened != nil {
		return a.opened, nil
	}
	connection := a.config.Neo4j
	if connection.Managed() {
		if connection, err = a.managed().Start(ctx); err != nil {
			return nil, err
		}
	}
	if a.opened, err = store.Open(ctx, connection); err != nil {
		return nil, err
	}
	if a.config.Neo4j.Managed() {
		a.opened.CheckRoomWith(a.managed().CheckRoom)
	}
	a.opened.KeepIndexIn(a.config.IndexFolder())
	return a.opened, a.upgrade(ctx)
}

// upgrade brings an earlier release's graph up to date, and says so.
func (a *app) upgrade(ctx context.Context) error {
	state, err := a.opened.State(ctx)
	if a.erasures = state.Erasures; err != nil || !state.Outdated() {
		return err
	}
	fmt.Fprintln(a.stderr, "An earlier healthlex wrote this graph. Bringing it up to date with this one's format and rules, once.")
	l, err := a.loader(ctx)
	if err != nil {
		return err
	}
	outcome, err := l.Upgrade(ctx)
	if err == nil {
		writeOutcome(a.stderr, outcome)
		err = a.managed().Withdraw(ctx, local.Withdrawn{Users: state.Forgotten})
	}
	return err
}

func (a *app) managed() *local.Server { return local.New(a.config, a.stderr) }

func (a *app) close(ctx context.Context) error {
	if a.opened == nil {
		return nil
	}
	return a.opened.Close(ctx)
}

// records reads what the database holds, and builds no index of it.
func (a *app) records(ctx context.Context) (*graph.Records, error) {
	s, err := a.store(ctx)
	if err != nil {
		return nil, err
	}
	records, _, err := s.Read(ctx)
	return records, err
}

// graph reads the database into memory, for queries and decisions.
func (a *app) graph(ctx context.Context) (*live.Graph, error) {
	s, err := a.store(ctx)
	if err != nil {
		return nil, err
	}
	g, err := live.Open(ctx, s)
	if err != nil {
		return nil, err
	}
	g.UseEncoder(a.liveEncoding())
	a.openedGraph = g
	a.noteSample(g.Index().Sources())
	return g, nil
}

// index reads the database into memory, for queries alone.
func (a *app) index(ctx context.Context) (*index.Index, error) {
	g, err := a.graph(ctx)
	if err != nil {
		return nil, err
	}
	return g.Index(), nil
}

// loader returns what stores sources and mining results.
func (a *app) loader(ctx context.Context) (*loader.Loader, error) {
	s, err := a.store(ctx)
	if err != nil {
		return nil, err
	}
	var read *index.Index
	if a.openedGraph != nil {
		read = a.openedGraph.Index()
	}
	return &loader.Loader{
		Store: s, Tagging: a.config.Tagging, Erasures: a.erasures, Read: read, Embed: a.embedPosts,
		Derived:  []loader.Derived{a.eraseEmbeddings, vectors.Erase},
		Waiting:  func() { fmt.Fprintln(a.stderr, "waiting for another load to finish") },
		Progress: a.progress("writing nodes and edges"),
	}, nil
}
