package store

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"healthlex/graph"
	"healthlex/internal/lease"
)

// oneTransaction is the largest difference that is written in one transaction.
const oneTransaction = 2 * batchRows

// Writer may change the graph. A database has one at a time.
type Writer struct {
	*Store
	lease *lease.Lease
}

// Lock waits for its turn to write, and calls onWait, which may be nil, if it has to wait.
func (s *Store) Lock(ctx context.Context, onWait func()) (*Writer, error) {
	held, err := lease.Acquire(ctx, s.driver, s.database, "write", onWait)
	if err != nil {
		return nil, err
	}
	return &Writer{s, held}, nil
}

// Unlock ends the turn. If the database cannot be told, the turn expires by itself.
func (w *Writer) Unlock(ctx context.Context) { _ = w.lease.Release(ctx) }

// write commits only while the lease is held.
func (w *Writer) write(ctx context.Context, work func(transaction) error) error {
	return w.Store.write(ctx, func(tx transaction) error {
		if err := work(tx); err != nil {
			return err
		}
		return w.lease.Check(ctx, tx)
	})
}

// Commit writes a change. A small one is one transaction. A large one goes in
// batches and takes effect for servers with the last; if it stops half way,
// the next commit finds out what is there and puts the picture right. An excerpt
// cannot do that, and fails with ErrDrift.
func (w *Writer) Commit(ctx context.Context, c Change) (State, Written, error) {
	next := c.From
	next.Decisions, next.Tagging, next.Unsettled = len(c.After.Log()), c.After.Tagging(), false
	next.Forgotten = slices.Concat(c.From.Forgotten, c.Forgotten)
	next.Loading, next.Totals = c.othersLoading(), c.Totals()
	c.Repair = c.Repair || c.From.Unsettled
	var records errgroup.Group // are written beside the picture, and needed only at its end
	if c.Delta == nil {
		next.Revision = rand.Text()
		refile := c.Repair
		records.Go(func() error { return w.writeRecords(ctx, &c, refile, &next) })
	}
	finish := func(tx transaction, fingerprint uint64) error {
		if err := records.Wait(); err != nil {
			return err
		}
		if next.Fingerprint = fingerprint; c.Repair && c.Delta != nil { // this program has drawn everything, and filed nothing
			next.Filing = 0
		}
		return tx.conclude(ctx, &c, next)
	}
	written, err := w.draw(ctx, &c, finish)
	if errors.Is(err, ErrDrift) && !c.Repair && !c.Excerpt {
		c.Repair = true
		written, err = w.draw(ctx, &c, finish)
	}
	err = cmp.Or(err, records.Wait())
	return next, written, err
}

// conclude makes a change take effect.
func (tx transaction) conclude(ctx context.Context, c *Change, next State) error {
	if err := tx.appendDecisions(ctx, c.After.Log()[c.From.Decisions:]); err != nil {
		return err
	}
	if c.Delta == nil {
		if err := tx.sweepParts(ctx, next.Records); err != nil {
			return err
		}
	}
	return tx.saveState(ctx, next, c.After.WithLoading(next.Loading).Sources())
}

// draw writes the difference, and calls finish in its last transaction.
func (w *Writer) draw(ctx context.Context, c *Change, finish func(tx transaction, fingerprint uint64) error) (Written, error) {
	after, d, err := w.compare(ctx, c)
	if err != nil {
		return Written{}, err
	}
	last := func(tx transaction) error { return finish(tx, d.after) }
	if d.size() <= oneTransaction {
		return d.written(), w.writeAtOnce(ctx, d.steps(after), last)
	}
	if err := w.unsettle(ctx, c); err != nil {
		return Written{}, err
	}
	var done atomic.Int64
	known := newElements()
	for _, s := range d.steps(after) {
		err := w.writeInBatches(ctx, s, known, func(n int) {
			if c.Progress != nil {
				c.Progress(int(done.Add(int64(n))), d.size())
			}
		})
		if err != nil {
			return Written{}, err
		}
	}
	return d.written(), w.write(ctx, last)
}

// compare returns the wanted drawing, and how the database differs from it.
func (w *Writer) compare(ctx context.Context, c *Change) (*picture, *difference, error) {
	if c.Repair {
		return w.compareWithDatabase(ctx, c)
	}
	after, d := c.compare()
	if d.before != c.From.Fingerprint {
		return nil, nil, ErrDrift
	}
	return after, d, nil
}

func (w *Writer) writeAtOnce(ctx context.Context, steps []step, finish func(transaction) error) error {
	var batches []batch
	for _, s := range steps {
		s.batches(func(b batch) { batches = append(batches, b) })
	}
	return w.write(ctx, func(tx transaction) error {
		known := newElements()
		for _, b := range batches {
			created, err := tx.apply(ctx, b, known)
			if err != nil {
				return err
			}
			known.learn(b, created)
		}
		return finish(tx)
	})
}

// unsettle marks the picture, and the sources that change, as unfinished.
func (w *Writer) unsettle(ctx context.Context, c *Change) error {
	state := c.From
	state.Unsettled = true
	state.Loading = c.othersLoading()
	for _, source := range c.Sources {
		if source.After != nil {
			state.Loading = append(state.Loading, source.After.Source)
		} else {
			state.Loading = append(state.Loading, graph.Source{Name: source.Name})
		}
	}
	return w.write(ctx, func(tx transaction) error {
		return tx.saveState(ctx, state, c.Before.WithLoading(state.Loading).Sources())
	})
}
