package store

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"healthlex/graph"
	"healthlex/graph/projection"
	"healthlex/internal/bolt"
	"healthlex/internal/lease"
)

// Writer may change the graph. A database has one at a time, whose transactions commit only while it holds the lease.
type Writer struct {
	Store
	lease *lease.Lease
}

// Lock waits for its turn to write, and calls onWait, which may be nil, if it has to wait.
func (s *Store) Lock(ctx context.Context, onWait func()) (*Writer, error) {
	if s.draft != nil {
		return &Writer{Store: *s}, nil
	}
	if err := s.db.CheckRoom(); err != nil {
		return nil, err
	}
	held, err := lease.Acquire(ctx, s.db.Driver, s.db.Name, "write", onWait)
	if err != nil {
		return nil, err
	}
	w := &Writer{*s, held}
	w.db.Guard = held.Check
	return w, nil
}

// Unlock ends the turn. If the database cannot be told, the turn expires by itself.
func (w *Writer) Unlock(ctx context.Context) {
	if w.draft == nil {
		_ = w.lease.Release(ctx)
	}
}

// Commit writes a change. A small one is one transaction. A large one goes in
// batches and takes effect for servers with the last; if it stops half way,
// the next commit finds out what is there and puts the projection right.
func (w *Writer) Commit(ctx context.Context, c Change) (State, projection.Written, error) {
	if w.draft != nil {
		return w.commitDraft(ctx, &c)
	}
	if err := c.From.writable(); err != nil {
		return State{}, projection.Written{}, err
	}
	if c.Erases {
		if err := w.EraseIndex(); err != nil {
			return State{}, projection.Written{}, err
		}
	}
	next := c.next()
	c.Repair = c.Repair || c.From.Unsettled || c.From.Rules != next.Rules
	var records errgroup.Group // are written beside the projection, and needed only at its end
	if c.Delta == nil {
		next.Revision = rand.Text()
		records.Go(func() error { return w.writeRecords(ctx, &c, &next) })
	}
	finish := func(tx bolt.Tx, fingerprint uint64) error {
		if err := records.Wait(); err != nil {
			return err
		}
		next.Fingerprint = fingerprint
		return c.conclude(ctx, tx, next)
	}
	written, err := w.project(ctx, &c, finish)
	if errors.Is(err, projection.ErrDrift) && !c.Repair {
		c.Repair = true
		written, err = w.project(ctx, &c, finish)
	}
	if err = cmp.Or(err, records.Wait()); err == nil && c.Delta == nil {
		_ = w.keep(ctx, next, c.After) // the change is made, whatever comes of this
	}
	return next, written, err
}

// conclude makes a change take effect.
func (c *Change) conclude(ctx context.Context, tx bolt.Tx, next State) error {
	if err := saveDecisions(ctx, tx, c.unsaved()); err != nil {
		return err
	}
	if c.Delta == nil {
		if err := sweepParts(ctx, tx, next.Records); err != nil {
			return err
		}
		if err := sweepVectors(ctx, tx, next.SourceNames()); err != nil {
			return err
		}
	}
	return saveState(ctx, tx, next, c.After.WithLoading(next.Loading).Sources())
}

// project writes the difference, and calls finish in its last transaction.
func (w *Writer) project(ctx context.Context, c *Change, finish func(tx bolt.Tx, fingerprint uint64) error) (projection.Written, error) {
	d, err := w.compare(ctx, c)
	if err != nil {
		return projection.Written{}, err
	}
	last := func(tx bolt.Tx) error { return finish(tx, d.After) }
	if d.Small() {
		return d.Written(), d.WriteAtOnce(ctx, w.db, last)
	}
	if err := w.unsettle(ctx, c); err != nil {
		return projection.Written{}, err
	}
	if err := d.WriteInBatches(ctx, w.db, c.Progress); err != nil {
		return projection.Written{}, err
	}
	return d.Written(), w.db.Write(ctx, last)
}

// compare returns how the database differs from the wanted projection.
func (w *Writer) compare(ctx context.Context, c *Change) (*projection.Difference, error) {
	if !c.Repair {
		d := c.compare()
		if d.Before != c.From.Fingerprint {
			return nil, projection.ErrDrift
		}
		return d, nil
	}
	_, after := c.graphs()
	stored := w.newSnapshot(c.From)
	for _, name := range slices.DeleteFunc(c.From.SourceNames(), c.Replaces) {
		facts, err := stored.WithBodies(ctx, name)
		if err != nil {
			return nil, err
		}
		after.Posts = append(after.Posts, facts)
	}
	return projection.CompareWithDatabase(ctx, w.db, after)
}

// unsettle marks the projection, and the sources that change, as unfinished.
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
	return w.db.Write(ctx, func(tx bolt.Tx) error {
		return saveState(ctx, tx, state, c.Before.WithLoading(state.Loading).Sources())
	})
}
