package store

import (
	"context"
	"fmt"
	"slices"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"healthlex/graph"
)

// compareWithDatabase reads the whole picture back, for when it cannot be
// trusted to match the records.
func (w *Writer) compareWithDatabase(ctx context.Context, c *Change) (*picture, *difference, error) {
	shelf, err := w.openShelf(ctx, c.From)
	if err != nil {
		return nil, nil, err
	}
	var unchanged []*graph.Facts
	for _, facts := range shelf.Outline.Sources {
		if c.replaces(facts.Source.Name) {
			continue
		}
		if facts, err = shelf.WithBodies(ctx, facts.Source.Name); err != nil {
			return nil, nil, err
		}
		unchanged = append(unchanged, facts)
	}
	after := c.drawAfter(c.extent(), unchanged)
	d := newDifference(after)
	for _, s := range shapes {
		if err := w.readBack(ctx, s, d.subtract); err != nil {
			return nil, nil, fmt.Errorf("read back %s: %w", s.name, err)
		}
	}
	return after, d, nil
}

// readBack yields the stored facts of a shape, and deletes any second copies.
// An edge that lacks its keys is an analyst's own, and is passed over.
func (w *Writer) readBack(ctx context.Context, s *shape, emit func(fact)) error {
	rows, err := w.query(ctx, s.readAll, nil)
	if err != nil {
		return err
	}
	var h hasher
	var copies []string
	seen := make(map[identity]bool, len(rows))
	for _, row := range rows {
		f, ours := storedFact(s, row)
		if !ours {
			continue
		}
		if id := h.identity(s.name, f.keys); seen[id] {
			copies = append(copies, column[string](row, 0))
		} else {
			seen[id] = true
			emit(f)
		}
	}
	statement := `UNWIND $ids AS id MATCH (n) WHERE elementId(n) = id DETACH DELETE n`
	if s.kind == nil {
		statement = `UNWIND $ids AS id MATCH ()-[e]->() WHERE elementId(e) = id DELETE e`
	}
	for ids := range slices.Chunk(copies, batchRows) {
		if err := w.write(ctx, func(tx transaction) error { return tx.exec(ctx, statement, params{"ids": ids}) }); err != nil {
			return err
		}
	}
	return nil
}

func storedFact(s *shape, row *neo4j.Record) (f fact, ours bool) {
	f = fact{shape: s, values: column[[]any](row, 2)}
	for _, value := range column[[]any](row, 1) {
		key, isText := value.(string)
		if !isText {
			return fact{}, false
		}
		f.keys = append(f.keys, key)
	}
	return f, true
}
