package store

import (
	"context"
	"errors"
	"slices"

	"healthlex/graph"
)

// Snapshot reads the records of one state as they are asked for, and keeps what
// it has read. It is not safe for concurrent use.
type Snapshot struct {
	State State
	// Outline has every record but the sources' lists: of a source it holds only Source and Exclusions.
	Outline *graph.Records

	store   *Store
	sources map[string]*graph.Facts
}

// WithSnapshot calls use with the current state's snapshot, and again with the next
// one's if a record is replaced while use reads it.
func (s *Store) WithSnapshot(ctx context.Context, use func(*Snapshot) error) error {
	state, err := s.State(ctx)
	for err == nil {
		var snapshot *Snapshot
		if snapshot, err = s.openSnapshot(ctx, state); err == nil {
			err = use(snapshot)
		}
		if !errors.Is(err, ErrReplaced) {
			break
		}
		if newer, stateErr := s.State(ctx); stateErr == nil && newer.Revision != state.Revision {
			state, err = newer, nil
		}
	}
	return err
}

// Read returns all the records of one moment, with the state that names them.
func (s *Store) Read(ctx context.Context) (records *graph.Records, state State, err error) {
	err = s.WithSnapshot(ctx, func(snapshot *Snapshot) error {
		state = snapshot.State
		records, err = snapshot.Records(ctx)
		return err
	})
	return records, state, err
}

// newSnapshot has no Outline.
func (s *Store) newSnapshot(state State) *Snapshot {
	return &Snapshot{State: state, store: s, sources: map[string]*graph.Facts{}}
}

func (s *Store) openSnapshot(ctx context.Context, state State) (_ *Snapshot, err error) {
	r := &graph.Records{Loading: state.Loading, Tagging: state.Tagging, Forgotten: state.Forgotten}
	snapshot := s.newSnapshot(state)
	snapshot.Outline = r
	for _, ref := range state.Records {
		var parts []part
		switch ref.Kind {
		case sourceRecord:
			if parts, err = s.readParts(ctx, ref, 0, 1); err == nil {
				r.Sources = append(r.Sources, parts[0].Facts)
			}
		case runRecord:
			parts, err = s.readRecord(ctx, ref)
			r.Mined.Runs = append(r.Mined.Runs, &graph.Run{Name: ref.Name, Candidates: gather(parts, func(p part) []graph.Candidate { return p.Candidates })})
		case clusteringRecord:
			if parts, err = s.readRecord(ctx, ref); err == nil {
				r.Mined.Clusterings = append(r.Mined.Clusterings, parts[0].Clustering)
			}
		case expertsRecord:
			if parts, err = s.readRecord(ctx, ref); err == nil {
				r.Mined.Experts = append(r.Mined.Experts, parts[0].Experts)
			}
		}
		if err != nil {
			return nil, err
		}
	}
	r.Decisions, err = s.Decisions(ctx, 0, state.Decisions)
	return snapshot, err
}

// Records returns all the records.
func (s *Snapshot) Records(ctx context.Context) (_ *graph.Records, err error) {
	r := *s.Outline
	r.Sources = slices.Clone(r.Sources)
	for i, outline := range r.Sources {
		if r.Sources[i], err = s.Source(ctx, outline.Source.Name); err != nil {
			return nil, err
		}
	}
	return &r, nil
}

// Source returns a complete source without its answers' bodies, or nil.
func (s *Snapshot) Source(ctx context.Context, name string) (*graph.Facts, error) {
	if ref, stored := s.State.record(sourceRecord, name); stored && s.sources[name] == nil {
		parts, err := s.store.readRecord(ctx, ref)
		if err != nil {
			return nil, err
		}
		s.sources[name] = joinFacts(parts)
	}
	return s.sources[name], nil
}

// WithBodies returns a complete source with the text of its answers, or nil.
func (s *Snapshot) WithBodies(ctx context.Context, name string) (*graph.Facts, error) {
	facts, err := s.Source(ctx, name)
	ref, stored := s.State.record(answersRecord, name)
	if err != nil || !stored {
		return facts, err
	}
	whole := *facts
	whole.Answers = slices.Clone(facts.Answers)
	return &whole, s.store.addBodies(ctx, ref, 0, ref.Parts, whole.Answers)
}
