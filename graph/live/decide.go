package live

import (
	"context"
	"time"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/review"
	"healthlex/graph/store"
)

// Decide carries out a curator's acts, all of them or none, and returns the
// decisions and the index that has them. Each act is checked against the index
// before any of them. It waits for a running load to end.
func (g *Graph) Decide(ctx context.Context, curator string, acts ...review.Act) (*index.Index, []graph.Decision, error) {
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
	after, delta, err := review.Apply(before.ix, curator, time.Now().UTC().Truncate(time.Millisecond), acts...)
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
