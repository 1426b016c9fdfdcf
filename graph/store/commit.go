package store

import (
	"cmp"
	"context"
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
	var moveVectors func(bolt.Tx) error
	records.Go(func() (err error) {
		moveVectors, err = w.record(ctx, &c, &next)
		return err
	})
	finish := func(tx bolt.Tx, fingerprint uint64) error {
		if err := records.Wait(); err != nil {
			return err
		}
		if err := moveVectors(tx); err != nil {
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
	if err = cmp.Or(err, records.Wait()); err == nil && c.revises() {
		_ = w.keep(ctx, next, c.After) // the change is made, whatever comes of this
	}
	return next, written, err
}

// record writes the records of a change, and returns what moves the vectors of the entries that it folds.
func (w *Writer) record(ctx context.Context, c *Change, next *State) (moveVectors func(bolt.Tx) error, err error) {
	var f folding
	if c.rebuilds() {
		var stored *Snapshot
		if stored, err = w.newSnapshot(ctx, c.From); err == nil {
			f, err = stored.folding(ctx, c.Sources)
		}
	}
	switch {
	case err != nil:
	case c.Entry != nil:
		err = w.journalEntry(ctx, c, next)
	case c.revises():
		err = w.writeRecords(ctx, c, next, f)
	}
	if err != nil {
		return nil, err
	}
	return w.vectorMove(ctx, f)
}

// conclude makes a change take effect.
func (c *Change) conclude(ctx context.Context, tx bolt.Tx, next State) error {
	steps := []func() error{func() error { return saveDecisions(ctx, tx, c.unsaved()) }}
	if c.Entry != nil {
		steps = append(steps, func() error { return c.saveEntry(ctx, tx, next) })
	}
	if c.revises() {
		steps = append(steps, func() error { return sweepParts(ctx, tx, next) }, func() error { return sweepVectors(ctx, tx, next.SourceNames()) })
	}
	sameNode := func(a, b graph.SourceState) bool { return a.Source == b.Source && a.Complete == b.Complete }
	if sources := c.After.WithLoading(next.Loading).Sources(); c.Repair || c.unsettled || !slices.EqualFunc(c.Before.Sources(), sources, sameNode) {
		steps = append(steps, func() error { return saveSources(ctx, tx, sources) })
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return next.save(ctx, tx)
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
	stored, err := w.newSnapshot(ctx, c.From)
	if err != nil {
		return nil, err
	}
	whole := graph.Records{Sources: after.Posts}
	for _, name := range slices.DeleteFunc(c.From.SourceNames(), c.Replaces) {
		facts, err := stored.WithBodies(ctx, name)
		if err != nil {
			return nil, err
		}
		whole.Put(name, facts.With(after.Posts...))
	}
	after.Posts = whole.Sources
	return projection.CompareWithDatabase(ctx, w.db, after)
}

// unsettle marks the projection, and the sources that change, as unfinished.
func (w *Writer) unsettle(ctx context.Context, c *Change) error {
	state := c.From
	state.Unsettled, c.unsettled = true, true
	state.Loading = c.othersLoading()
	for _, source := range c.Sources {
		if source.After != nil {
			state.Loading = append(state.Loading, source.After.Source)
		} else {
			state.Loading = append(state.Loading, graph.Source{Name: source.Name})
		}
	}
	return w.db.Write(ctx, func(tx bolt.Tx) error {
		if err := state.save(ctx, tx); err != nil {
			return err
		}
		return saveSources(ctx, tx, c.Before.WithLoading(state.Loading).Sources())
	})
}
