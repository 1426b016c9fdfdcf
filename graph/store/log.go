package store

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"

	"healthlex/graph"
	"healthlex/internal/bolt"
)

// Decisions returns the log after one Seq, up to and with another.
func (s *Store) Decisions(ctx context.Context, after, last int) ([]graph.Decision, error) {
	if after == last {
		return nil, nil
	}
	rows, err := s.db.Query(ctx, `
		MATCH (d:HealthlexDecision) WHERE $after < d.seq <= $last
		RETURN d.json ORDER BY d.seq`, bolt.Params{"after": after, "last": last})
	if err != nil {
		return nil, err
	}
	if len(rows) != last-after {
		return nil, fmt.Errorf("found %d HealthlexDecision nodes after number %d, want %d: restore a backup", len(rows), after, last-after)
	}
	log := make([]graph.Decision, len(rows))
	for i, row := range rows {
		if err := json.Unmarshal([]byte(bolt.Column[string](row, 0)), &log[i]); err != nil {
			return nil, fmt.Errorf("decision %d is damaged; restore a backup: %w", after+i+1, err)
		}
		if err := log[i].Known(); err != nil {
			return nil, fmt.Errorf("%w: %w", ErrNewer, err)
		}
	}
	return log, nil
}

// DecisionsAfter returns what the log adds to a known one, up to and with a Seq that is not before that one's end.
// After a restore, the log may have another history, of any length.
// It continues the known one only if it still has that one's last decision.
func (s *Store) DecisionsAfter(ctx context.Context, known []graph.Decision, last int) (added []graph.Decision, continues bool, err error) {
	stored, err := s.Decisions(ctx, max(len(known)-1, 0), last)
	if err != nil || len(known) == 0 {
		return stored, err == nil, err
	}
	return stored[1:], known[len(known)-1].Mark() == stored[0].Mark(), nil
}

// unsaved returns the decisions that a change adds to the log, after any that it rewrites.
func (c *Change) unsaved() (decisions []graph.Decision) {
	before, after := c.Before.Log(), c.After.Log()
	if c.Delta == nil {
		for i := range before {
			if !reflect.DeepEqual(before[i], after[i]) {
				decisions = append(decisions, after[i])
			}
		}
	}
	return append(decisions, after[len(before):]...)
}

func saveDecisions(ctx context.Context, tx bolt.Tx, decisions []graph.Decision) error {
	if len(decisions) == 0 {
		return nil
	}
	nodes := make([]bolt.Params, len(decisions))
	for i, d := range decisions {
		stored, err := json.Marshal(d)
		if err != nil {
			return err
		}
		nodes[i] = bolt.Params{"seq": d.Seq, "curator": d.Curator, "at": d.At.UTC(), "summary": d.Summary, "json": string(stored)}
	}
	return tx.Exec(ctx, `UNWIND $nodes AS node MERGE (d:HealthlexDecision {seq: node.seq}) SET d = node`, bolt.Params{"nodes": nodes})
}
