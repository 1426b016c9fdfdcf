// Package projection derives from an index the nodes and edges that analysts
// query, and writes to Neo4j only the difference between two such projections.
// No code says how to retract a synonym, undo a join or retag a question.
package projection

import (
	"context"
	"sync/atomic"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/internal/bolt"
	"healthlex/internal/progress"
)

// oneTransaction is the largest difference that is written in one transaction.
const oneTransaction = 2 * batchRows

// Graph is what is projected: an index, and the sources whose posts are to be compared, with their answers' bodies.
type Graph struct {
	Index *index.Index
	Posts []*graph.Facts
	// Digests, unless nil, are those of the index, made ahead of a comparison.
	Digests *Digests
}

// Written counts nodes and edges.
type Written struct {
	Added   int `json:"added"`
	Changed int `json:"changed"`
	Removed int `json:"removed"`
}

// Compare finds the difference between two projections. Its fingerprints tell
// whether the first is the one that a database holds.
func Compare(before, after Graph) *Difference {
	e := comparedExtent(before, after)
	d := e.compare(before, after)
	d.Before, d.After = d.Before+e.outside, d.After+e.outside
	return d
}

// CompareWithin looks only at what a small change can have reached. It takes the
// rest on trust, with the fingerprint of the whole before it. The posts are those that it touches.
func CompareWithin(before, after Graph, delta index.Delta, fingerprint uint64) *Difference {
	d := deltaExtent(before.Index, after.Index, delta).compare(before, after)
	d.Before, d.After = fingerprint, fingerprint-d.Before+d.After
	return d
}

func (e *extent) compare(before, after Graph) *Difference {
	d := newDifference(newView(after, e, e.after))
	newView(before, e, e.before).each(d.subtract)
	return d
}

// Written counts what the difference adds, changes and removes.
func (d *Difference) Written() Written { return Written{d.added, d.changed, len(d.removed)} }

// Small reports whether the difference fits one transaction.
func (d *Difference) Small() bool { return d.size() <= oneTransaction }

// WriteAtOnce writes a small difference, and calls finish in the same transaction.
func (d *Difference) WriteAtOnce(ctx context.Context, db bolt.DB, finish func(bolt.Tx) error) error {
	var batches []batch
	for _, s := range d.steps() {
		s.batches(func(b batch) { batches = append(batches, b) })
	}
	return db.Write(ctx, func(tx bolt.Tx) error {
		known := newElements()
		for _, b := range batches {
			created, err := b.apply(ctx, tx, known)
			if err != nil {
				return err
			}
			known.learn(b, created)
		}
		return finish(tx)
	})
}

// WriteInBatches writes additions first and removals last. Its progress counts nodes and edges.
func (d *Difference) WriteInBatches(ctx context.Context, db bolt.DB, written progress.Func) error {
	var done atomic.Int64
	known, total := newElements(), int64(d.size())
	for _, s := range d.steps() {
		err := s.write(ctx, db, known, func(n int) { written.Tell(min(done.Add(int64(n)), total), total) })
		if err != nil {
			return err
		}
	}
	return nil
}
