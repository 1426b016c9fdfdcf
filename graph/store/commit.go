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
	"healthlex/graph/index"
	"healthlex/graph/store/lease"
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

// Change takes a database from one index to another.
type Change struct {
	// From is the state, read in this turn, of which Before is the index.
	From          State
	Before, After *index.Index
	// Delta, where decisions are all that differs, bounds what must be compared.
	Delta *index.Delta
	// Excerpt says that the two indexes hold only the records that the change can reach.
	Excerpt bool
	Sources []SourceChange
	// Held are the sources of After. Decisions need not give them.
	Held      []*graph.Facts
	Forgotten []string
	// Repair compares with what the database really holds, and not with Before.
	Repair bool
	// Progress, unless nil, is told how many nodes and edges are written, of how many.
	Progress func(done, total int)
}

// SourceChange replaces a source. Both versions have their answers' bodies,
// and either may be nil.
type SourceChange struct {
	Name          string
	Before, After *graph.Facts
}

// Written counts nodes and edges.
type Written struct {
	Added   int `json:"added"`
	Changed int `json:"changed"`
	Removed int `json:"removed"`
}

// Preview counts what Commit would write to a picture that matches its records.
func Preview(c Change) Written {
	_, d := c.compare()
	return d.written()
}

func (d *difference) written() Written { return Written{d.added, d.changed, len(d.removed)} }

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
	var records errgroup.Group // are written while the pictures are compared
	if c.Delta == nil {
		next.Revision = rand.Text()
		records.Go(func() error { return w.writeRecords(ctx, &c, &next) })
	}
	draw := func() (Written, error) {
		after, d, err := w.compare(ctx, &c)
		if err = cmp.Or(records.Wait(), err); err != nil {
			return Written{}, err
		}
		if c.Repair && c.Delta != nil { // this program draws everything, and files nothing
			next.Filing = 0
		}
		return w.draw(ctx, &c, &next, after, d)
	}
	written, err := draw()
	if errors.Is(err, ErrDrift) && !c.Repair && !c.Excerpt {
		c.Repair = true
		written, err = draw()
	}
	return next, written, err
}

// Totals counts what the graph holds after the change.
func (c *Change) Totals() graph.Totals {
	after := c.After.Totals()
	if !c.Excerpt {
		return after
	}
	totals, before := c.From.Totals, c.Before.Totals()
	totals.Concepts += after.Concepts - before.Concepts
	totals.Tagged += after.Tagged - before.Tagged
	return totals
}

func (c *Change) replaces(source string) bool {
	return slices.ContainsFunc(c.Sources, func(s SourceChange) bool { return s.Name == source })
}

// othersLoading returns the unfinished sources that the change leaves alone.
func (c *Change) othersLoading() []graph.Source {
	return slices.DeleteFunc(slices.Clone(c.From.Loading), func(s graph.Source) bool { return c.replaces(s.Name) })
}

// draw writes the difference, and then the state next, whose fingerprint it sets.
func (w *Writer) draw(ctx context.Context, c *Change, next *State, after *picture, d *difference) (Written, error) {
	next.Fingerprint = d.after
	finish := func(tx transaction) error {
		if err := tx.appendDecisions(ctx, c.After.Log()[c.From.Decisions:]); err != nil {
			return err
		}
		if c.Delta == nil {
			if err := tx.sweepParts(ctx, next.Records); err != nil {
				return err
			}
		}
		return tx.saveState(ctx, *next, c.After.WithLoading(next.Loading).Sources())
	}
	if d.size() <= oneTransaction {
		return d.written(), w.writeAtOnce(ctx, d.steps(after), finish)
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
	return d.written(), w.write(ctx, finish)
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

// compare returns the wanted drawing, and how that of Before differs from it.
func (c *Change) compare() (*picture, *difference) {
	e := c.extent()
	after := c.drawAfter(e, nil)
	d := newDifference(after)
	c.drawBefore(e).each(d.subtract)
	if c.Delta != nil || c.Excerpt { // the rest is taken on trust
		e.outside = c.From.Fingerprint - d.before
	}
	d.before, d.after = d.before+e.outside, d.after+e.outside
	return after, d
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
