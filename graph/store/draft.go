package store

// A first load can be written as the input of Neo4j's importer, with its records and its state, so that the
// database which is made of it is whole before any server opens it.

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"

	"golang.org/x/sync/errgroup"

	"healthlex/graph/index"
	"healthlex/graph/projection"
	"healthlex/internal/bulk"
)

// draft stands in for a database that is yet to be made.
type draft struct {
	files *bulk.Files
	parts *bulk.Table
	ix    *index.Index
}

// Draft returns a store with no connection. It is empty, and takes one load, which it writes to files.
func Draft(files *bulk.Files) *Store {
	return &Store{cache: &cache{}, draft: &draft{files: files, parts: files.Nodes("HealthlexPart", "record", "n", "data")}}
}

// Drafted returns the index of what a draft has taken.
func (s *Store) Drafted() *index.Index { return s.draft.ix }

func (w *Writer) commitDraft(ctx context.Context, c *Change) (State, projection.Written, error) {
	next := c.next()
	var records errgroup.Group
	records.Go(func() error {
		err := w.writeRecords(ctx, c, &next, folding{})
		if err == nil {
			c.After.Keep(w.cache.toOpen(next))
		}
		return err
	})
	_, after := c.graphs()
	written, fingerprint, err := projection.WriteFiles(ctx, after, w.draft.files)
	if err = cmp.Or(err, records.Wait()); err != nil {
		return State{}, projection.Written{}, err
	}
	next.Fingerprint, w.draft.ix = fingerprint, c.After
	return next, written, w.draft.addState(next)
}

func (d *draft) addParts(key string, data [][]byte) {
	for n, part := range data {
		d.parts.AddNode([]string{key}, []any{int64(n), part})
	}
}

func (d *draft) addState(state State) error {
	stored, err := json.Marshal(state)
	d.files.Nodes("HealthlexState", "id", "json").AddNode([]string{"graph", string(stored)}, nil)
	for _, source := range d.ix.Sources() {
		node := sourceNode(source)
		properties := slices.Sorted(maps.Keys(node))
		values := make([]any, len(properties))
		for i, name := range properties {
			values[i] = node[name]
		}
		d.files.Nodes("Source:Healthlex", properties...).AddNode(nil, values)
	}
	return err
}
