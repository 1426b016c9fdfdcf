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
func (g *Graph) CarryOut(ctx context.Context, request review.Request) (ix *index.Index, decided []graph.Decision, err error) {
	if err := g.Ready(); err != nil {
		return nil, nil, err
	}
	select {
	case g.writing <- struct{}{}:
		defer func() { <-g.writing }()
	case <-ctx.Done():
		return nil, nil, ctx.Err()
	}
	err = g.inTurn(ctx, func(w *store.Writer, before *snapshot) (err error) {
		ix = before.ix
		if decided, err = request.Earlier(ix); decided != nil || err != nil {
			return err
		}
		var delta index.Delta
		if ix, delta, err = request.Apply(ix, time.Now().UTC().Truncate(time.Millisecond)); err != nil || ix == before.ix {
			return err
		}
		decided = ix.Log()[before.state.Decisions:]
		return g.commit(ctx, w, before, store.Change{From: before.state, Before: before.ix, After: ix, Delta: &delta})
	})
	if err != nil {
		return nil, nil, err
	}
	return ix, decided, nil
}

// inTurn does some work in the writer's turn, on all that any process has stored. The caller holds the place in writing.
func (g *Graph) inTurn(ctx context.Context, work func(*store.Writer, *snapshot) error) error {
	writer, err := g.store.Lock(ctx, nil)
	if err != nil {
		return unavailable(err)
	}
	defer writer.Unlock(ctx)
	g.updating.Lock()
	defer g.updating.Unlock()
	if err := g.refresh(ctx); err != nil {
		return unavailable(err)
	}
	return work(writer, g.current.Load())
}

// A commit that repairs the projection or has manyQuestions may outlast its request, up to longWrite. Cut short, it would only be begun again by the next.
const (
	manyQuestions = 2000
	longWrite     = 2 * time.Hour
)

func (g *Graph) commit(ctx context.Context, w *store.Writer, before *snapshot, c store.Change) error {
	if c.From.Unsettled || len(c.Delta.Questions) > manyQuestions {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), longWrite)
		defer cancel()
	}
	state, _, err := w.Commit(ctx, c)
	switch {
	case err != nil:
		return unavailable(err)
	case c.Entry != nil:
		g.current.Store(before.with(c.After, state, c.Entry))
	default:
		g.current.Store(before.with(c.After, state))
	}
	return nil
}
