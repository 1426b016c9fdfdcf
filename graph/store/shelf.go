package store

import (
	"context"
	"errors"
	"slices"

	"healthlex/graph"
)

// Shelf reads the records of one state as they are asked for, and keeps what
// it has read. It is not safe for concurrent use.
type Shelf struct {
	State State
	// Outline has every record but the sources' lists: of a source it holds only Source and Exclusions.
	Outline *graph.Records

	store   *Store
	sources map[string]*shelved
}

// WithShelf calls use with the current state's shelf, and again with the next
// one's if a record is replaced while use reads it.
func (s *Store) WithShelf(ctx context.Context, use func(*Shelf) error) error {
	state, err := s.State(ctx)
	for err == nil {
		var shelf *Shelf
		if shelf, err = s.openShelf(ctx, state); err == nil {
			err = use(shelf)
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
	err = s.WithShelf(ctx, func(shelf *Shelf) error {
		state = shelf.State
		records, err = shelf.Records(ctx)
		return err
	})
	return records, state, err
}

func (s *Store) openShelf(ctx context.Context, state State) (_ *Shelf, err error) {
	r := &graph.Records{Loading: state.Loading, Tagging: state.Tagging, Forgotten: state.Forgotten}
	shelf := &Shelf{State: state, Outline: r, store: s, sources: map[string]*shelved{}}
	for _, ref := range state.Records {
		var parts []part
		switch ref.Kind {
		case sourceRecord:
			if parts, err = s.readParts(ctx, ref, []int{0}); err == nil {
				r.Sources, shelf.sources[ref.Name] = append(r.Sources, parts[0].Facts), newShelved(ref, parts[0])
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
	return shelf, err
}

// Records returns all the records.
func (s *Shelf) Records(ctx context.Context) (_ *graph.Records, err error) {
	r := *s.Outline
	r.Sources = slices.Clone(r.Sources)
	for i, outline := range r.Sources {
		if r.Sources[i], err = s.Source(ctx, outline.Source.Name); err != nil {
			return nil, err
		}
	}
	return &r, nil
}

// Counts says how much a source holds.
func (s *Shelf) Counts(source string) graph.Counts { return s.sources[source].ref.Counts }

// Source returns a complete source without its answers' bodies, or nil.
func (s *Shelf) Source(ctx context.Context, name string) (*graph.Facts, error) {
	source := s.sources[name]
	if source == nil {
		return nil, nil
	}
	if source.whole == nil {
		parts, err := s.store.readRecord(ctx, source.ref)
		if err != nil {
			return nil, err
		}
		source.whole = joinFacts(parts)
	}
	return source.whole, nil
}

// WithBodies returns a complete source with the text of its answers, or nil.
func (s *Shelf) WithBodies(ctx context.Context, name string) (*graph.Facts, error) {
	facts, err := s.Source(ctx, name)
	ref, stored := s.State.record(answersRecord, name)
	if err != nil || !stored {
		return facts, err
	}
	whole := *facts
	whole.Answers = slices.Clone(facts.Answers)
	return &whole, s.store.addBodies(ctx, ref, upTo[int](ref.Parts), whole.Answers)
}
