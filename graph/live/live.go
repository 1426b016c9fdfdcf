// Package live keeps an index in step with its database. Readers never wait:
// each takes the current index, which is swapped whole.
package live

import (
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"healthlex/graph/index"
	"healthlex/graph/store"
)

const (
	pollInterval = 400 * time.Millisecond
	// patience is how long the database may take over a small read before it counts as away.
	patience = 5 * time.Second
)

// Graph is a database as one process sees it. It is safe for concurrent use.
type Graph struct {
	store   *store.Store
	current atomic.Pointer[snapshot]
	// updating is held to replace current; writing is a place in the queue for the lease.
	updating sync.Mutex
	writing  chan struct{}
	// following makes each new index whole before it is served.
	following atomic.Bool
	trouble   atomic.Pointer[error]
	tokens    tokens
	releases  releases
	vectors   vectors
	passages  passages
	appends   appends
}

// Open opens or builds the index of a database.
func Open(ctx context.Context, s *store.Store) (*Graph, error) {
	g := &Graph{store: s, writing: make(chan struct{}, 1)}
	g.releases.turn = make(chan struct{}, 1)
	opened, err := g.open(ctx)
	g.current.Store(opened)
	return g, err
}

// Index returns the current index. A request takes it once, and so sees one state.
func (g *Graph) Index() *index.Index { return g.current.Load().ix }

// Ready returns why the database could not be read when last tried, or nil.
func (g *Graph) Ready() error {
	if trouble := g.trouble.Load(); trouble != nil {
		return *trouble
	}
	return nil
}

// AnswerBodies returns the text of answers by global id, in one round trip.
func (g *Graph) AnswerBodies(ctx context.Context, ids []string) (map[string]string, error) {
	if err := g.Ready(); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, 2*patience)
	defer cancel()
	bodies, err := g.store.AnswerBodies(ctx, ids)
	return bodies, unavailable(err)
}

// UnavailableError means that the database could not be reached or read.
type UnavailableError struct{ Cause error }

func (e *UnavailableError) Error() string {
	return fmt.Sprintf("the database is unavailable: %v", e.Cause)
}
func (e *UnavailableError) Unwrap() error { return e.Cause }

func unavailable(err error) error {
	if err == nil {
		return nil
	}
	return &UnavailableError{err}
}

// Follow makes the whole index, lists the process as a server, and returns the loop that then takes up loads,
// posts, decisions and tokens from other processes until its context ends.
func (g *Graph) Follow(ctx context.Context, log *slog.Logger) func(context.Context) {
	g.following.Store(true)
	g.store.MapNoMore()
	var warming sync.WaitGroup
	warming.Go(func() { g.followVectors(ctx) })
	g.Index().Warm()
	warming.Wait()
	present := g.newPresence()
	present.attend(ctx)
	debug.FreeOSMemory()
	return func(ctx context.Context) {
		// Tokens have a loop of their own, so that revoking one never waits for an index to be built.
		var loops sync.WaitGroup
		loops.Go(func() { repeat(ctx, func() { _ = g.tokens.refresh(ctx, g.store) }) })
		loops.Go(func() { repeat(ctx, func() { present.attend(ctx) }) })
		loops.Go(func() { repeat(ctx, func() { g.followVectors(ctx) }) })
		loops.Go(func() { repeat(ctx, func() { g.followPassages(ctx) }) })
		loops.Go(func() { repeat(ctx, func() { g.followFolds(ctx, log) }) })
		repeat(ctx, func() { g.poll(ctx, log) })
		loops.Wait()
		present.leave(ctx)
	}
}

func repeat(ctx context.Context, work func()) {
	for ctx.Err() == nil {
		work()
		select {
		case <-ctx.Done():
		case <-time.After(pollInterval):
		}
	}
}

func (g *Graph) poll(ctx context.Context, log *slog.Logger) {
	revision, wasReady := g.current.Load().state.Revision, g.Ready() == nil
	err := g.Refresh(ctx)
	if ctx.Err() != nil {
		return
	}
	err = unavailable(err)
	g.trouble.Store(&err)
	switch {
	case err != nil && wasReady:
		log.Error("answering from the index alone", "cause", err)
	case err == nil && !wasReady:
		log.Info("the database is back")
	case g.current.Load().state.Revision != revision:
		log.Info("serving a new load")
		debug.FreeOSMemory()
	}
}
