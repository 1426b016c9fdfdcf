package projection

import (
	"context"
	"fmt"
	"slices"

	"healthlex/internal/bolt"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
)

// CompareWithDatabase reads all nodes and edges back, for when they cannot be
// trusted to match the records. The graph must have the posts of every source.
func CompareWithDatabase(ctx context.Context, db bolt.DB, after Graph) (*Difference, error) {
	e := wholeExtent(after.Index, after.Index)
	d := newDifference(newView(after, e, e.after))
	for _, s := range shapes {
		if err := s.readBack(ctx, db, d.subtract); err != nil {
			return nil, fmt.Errorf("read back %s: %w", s.name, err)
		}
	}
	return d, nil
}

// readBack yields the stored facts of a shape, and deletes any second copies.
// An edge that lacks its keys is an analyst's own, and is passed over.
func (s *shape) readBack(ctx context.Context, db bolt.DB, emit func(fact)) error {
	rows, err := db.Query(ctx, s.readAll, nil)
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
			copies = append(copies, bolt.Column[string](row, 0))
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
		if err := db.Exec(ctx, statement, bolt.Params{"ids": ids}); err != nil {
			return err
		}
	}
	return nil
}

func storedFact(s *shape, row *neo4j.Record) (f fact, ours bool) {
	f = fact{shape: s, values: bolt.Column[[]any](row, 2)}
	for _, value := range bolt.Column[[]any](row, 1) {
		key, isText := value.(string)
		if !isText {
			return fact{}, false
		}
		f.keys = append(f.keys, key)
	}
	return f, true
}
