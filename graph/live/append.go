package live

// New posts wait in a queue, and whoever next has the turn stores all that are there in one transaction.

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"healthlex/graph/feed"
	"healthlex/graph/index"
	"healthlex/graph/store"
)

type appends struct {
	mutex   sync.Mutex
	waiting []*appending
	// last is when this process last stored any, in Unix milliseconds, or zero.
	last atomic.Int64
	load func(context.Context, feed.Addition) error
}

// An appending has its report and error once done is closed.
type appending struct {
	feed.Addition
	vectors store.EntryVectors
	done    chan struct{}
	report  feed.Report
	err     error
}

// errNeedsLoad is for an addition that must be weighed against all posts.
var errNeedsLoad = errors.New("an edit takes away words that a miner has taken, so add it with `healthlex load --append`")

// errNotStored is what the others in a transaction get if it ends in a panic.
var errNotStored = errors.New("the posts were not stored")

// LoadWith names what adds posts as a load does, for the edits that need it. It comes before any Append.
func (g *Graph) LoadWith(load func(context.Context, feed.Addition) error) { g.appends.load = load }

// Append stores an addition with its tags and vectors, and returns an index that has it.
func (g *Graph) Append(ctx context.Context, addition feed.Addition) (*index.Index, feed.Report, error) {
	if err := g.Ready(); err != nil {
		return nil, feed.Report{}, err
	}
	a := &appending{Addition: addition, done: make(chan struct{})}
	if space := g.space(ctx); space != nil {
		if a.vectors, a.err = feed.Embed(ctx, space.Encoder, g.vectors.Model, addition.Facts); a.err != nil {
			return nil, feed.Report{}, a.err
		}
	}
	err := g.queue(ctx, a)
	if errors.Is(err, errNeedsLoad) && g.appends.load != nil {
		err = g.appendByLoad(ctx, addition)
	}
	if err != nil {
		return nil, feed.Report{}, err
	}
	return g.Index(), a.report, nil
}

func (g *Graph) appendByLoad(ctx context.Context, addition feed.Addition) error {
	select {
	case g.writing <- struct{}{}:
		defer func() { <-g.writing }()
	case <-ctx.Done():
		return ctx.Err()
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), longWrite)
	defer cancel()
	if err := g.appends.load(ctx, addition); err != nil {
		return unavailable(err)
	}
	return unavailable(g.Refresh(ctx))
}

func (g *Graph) queue(ctx context.Context, a *appending) error {
	q := &g.appends
	q.mutex.Lock()
	q.waiting = append(q.waiting, a)
	q.mutex.Unlock()
	defer q.take(func(other *appending) bool { return other == a })
	select {
	case <-a.done:
		return a.err
	case <-ctx.Done():
		return ctx.Err()
	case g.writing <- struct{}{}:
		defer func() { <-g.writing }()
	}
	select {
	case <-a.done:
		return a.err
	default:
	}
	err := g.inTurn(ctx, func(w *store.Writer, now *snapshot) error {
		// The others' requests must not end with this one.
		shared, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Minute)
		defer cancel()
		g.appendAll(shared, w, now, q.take(func(*appending) bool { return true }))
		return nil
	})
	if err != nil {
		return err
	}
	return a.err
}

func (q *appends) take(wanted func(*appending) bool) (taken []*appending) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.waiting = slices.DeleteFunc(q.waiting, func(a *appending) bool {
		if wanted(a) {
			taken = append(taken, a)
		}
		return wanted(a)
	})
	return taken
}

func (g *Graph) appendAll(ctx context.Context, w *store.Writer, now *snapshot, all []*appending) {
	batch := feed.NewBatch(now.ix, now.state, g.AnswerBodies)
	var taken []*appending
	var vectors []store.EntryVectors
	for _, a := range all {
		defer close(a.done)
		a.err = errNotStored
	}
	for _, a := range all {
		earlier := *batch
		if a.report, a.err = batch.Add(ctx, a.Addition); a.err == nil && a.report.Changed.Questions+a.report.Changed.Answers > 0 && feed.Rewords(now.ix, batch.Sources()) {
			*batch, a.err = earlier, errNeedsLoad
		}
		if a.err == nil {
			a.err, taken, vectors = errNotStored, append(taken, a), append(vectors, a.vectors)
		}
	}
	var err error
	if len(batch.Sources()) > 0 {
		err = g.commit(ctx, w, now, feed.Change(now.ix, now.state, batch.Sources(), feed.JoinVectors(vectors)))
		g.appends.last.Store(time.Now().UnixMilli())
	}
	for _, a := range taken {
		a.err = err
	}
}
