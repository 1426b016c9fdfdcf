package live

import (
	"context"
	"time"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/review"
	"healthlex/graph/store"
)

// Decide carries out a curator's acts as one request, and returns the decisions and the index that has them.
func (g *Graph) Decide(ctx context.Context, curator string, acts ...review.Act) (*index.Index, []graph.Decision, error) {
	return g.CarryOut(ctx, review.Request{Curator: curator, Acts: acts})
}

// CarryOut stores what a request decides, and returns that and the index that has it. The request is
// checked in the writer's turn, against all that any process has stored. It waits for a running load to end.
func (g *Graph) CarryOut(ctx context.Context, request review.Request) (*index.Index, []graph.Decision, error) {
	if err := g.Ready(); err != nil {
		return nil, nil, err
	}
	select {
	case g.deciding <- struct{}{}:
		defer func() { <-g.deciding }()
	case <-ctx.Done():
		return nil, nil, ctx.Err()
	}
	writer, err := g.store.Lock(ctx, nil)
	if err != nil {
		return nil, nil, unavailable(err)
	}
	defer writer.Unlock(ctx)
	g.updating.Lock()
	defer g.updating.Unlock()
	if err := g.refresh(ctx); err != nil {
		return nil, nil, unavailable(err)
	}

	before := g.current.Load()
	if act, err := request.Earlier(before.ix); act != nil || err != nil {
		return before.ix, act, err
	}
	after, delta, err := request.Apply(before.ix, time.Now().UTC().Truncate(time.Millisecond))
	if err != nil {
		return nil, nil, err
	}
	if after == before.ix {
		return after, nil, nil
	}
	state, _, err := writer.Commit(ctx, store.Change{From: before.state, Before: before.ix, After: after, Delta: &delta})
	if err != nil {
		return nil, nil, unavailable(err)
	}
	g.current.Store(&snapshot{after, state})
	return after, after.Log()[before.state.Decisions:], nil
}
