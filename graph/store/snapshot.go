package store

import (
	"context"
	"errors"
	"slices"

	"healthlex/graph"
	"healthlex/internal/parallel"
)

// Snapshot reads the records of one state as they are asked for, and keeps what
// it has read. It is not safe for concurrent use.
type Snapshot struct {
	State State
	// Outline has every record but the sources' lists: of a source it holds only Source and Exclusions.
	Outline *graph.Records
	// Entries are those of the journal that are not folded.
	Entries []*Entry

	store   *Store
	tables  []*graph.Facts
	sources map[string]*graph.Facts
}

// WithSnapshot calls use with the current state's snapshot, and again with the next
// one's if a record is replaced while use reads it.
func (s *Store) WithSnapshot(ctx context.Context, use func(*Snapshot) error) error {
	return s.withState(ctx, func(state State) error {
		snapshot, err := s.openSnapshot(ctx, state)
		if err != nil {
			return err
		}
		return use(snapshot)
	})
}

func (s *Store) withState(ctx context.Context, use func(State) error) error {
	state, err := s.State(ctx)
	for err == nil {
		err = use(state)
		if !errors.Is(err, ErrReplaced) {
			break
		}
		if newer, stateErr := s.State(ctx); stateErr == nil && !slices.Equal(newer.Records, state.Records) {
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
func (s *Store) newSnapshot(ctx context.Context, state State) (*Snapshot, error) {
	entries, err := s.readEntries(ctx, state.Journal, state.Journal.Folded)
	return &Snapshot{State: state, Entries: entries, store: s, sources: map[string]*graph.Facts{}}, err
}

func (s *Store) openSnapshot(ctx context.Context, state State) (*Snapshot, error) {
	snapshot, err := s.newSnapshot(ctx, state)
	if err != nil {
		return nil, err
	}
	r := &graph.Records{Appended: PostsOf(snapshot.Entries), Loading: state.Loading, Tagging: state.Tagging, Forgotten: state.Forgotten}
	for _, ref := range state.Records {
		if ref.Kind == sourceRecord {
			parts, err := s.readParts(ctx, ref, 0, 1)
			if err != nil {
				return nil, err
			}
			r.Sources = append(r.Sources, parts[0].Facts)
		}
	}
	if r.Mined, snapshot.tables, err = s.Overlaid(ctx, state); err != nil {
		return nil, err
	}
	snapshot.Outline = r
	r.Decisions, err = s.Decisions(ctx, 0, state.Decisions)
	return snapshot, err
}

// Overlaid returns the records that lie over the index's foundation: the miners' results and the small tables.
func (s *Store) Overlaid(ctx context.Context, state State) (mined graph.Mined, tables []*graph.Facts, err error) {
	take := map[recordKind]func(recordRef, []part){
		sourceRecord: func(_ recordRef, parts []part) { tables = append(tables, joinFacts(parts)) },
		runRecord: func(ref recordRef, parts []part) {
			mined.Runs = append(mined.Runs, &graph.Run{Name: ref.Name, Candidates: gather(parts, func(p part) []graph.Candidate { return p.Candidates })})
		},
		clusteringRecord: func(_ recordRef, parts []part) { mined.Clusterings = append(mined.Clusterings, parts[0].Clustering) },
		expertsRecord:    func(_ recordRef, parts []part) { mined.Experts = append(mined.Experts, parts[0].Experts) },
	}
	for _, ref := range state.Records {
		if take[ref.Kind] == nil || ref.Kind == sourceRecord && (!ref.Overlaid || ref.Counts.Classes == 0) {
			continue
		}
		parts, err := s.readRecord(ctx, ref)
		if err != nil {
			return graph.Mined{}, nil, err
		}
		take[ref.Kind](ref, parts)
	}
	return mined, tables, nil
}

// Foundation returns all the records as they are stored, with the journal's posts apart from their sources.
func (s *Snapshot) Foundation(ctx context.Context) (*graph.Records, error) {
	r := *s.Outline
	r.Sources = slices.Clone(r.Sources)
	return &r, s.readSources(ctx, r.Sources)
}

// readSources puts the whole record in place of each of some sources' outlines.
func (s *Snapshot) readSources(ctx context.Context, sources []*graph.Facts) error {
	err := parallel.Try(ctx, len(sources), func(i int) error {
		ref, _ := s.State.record(sourceRecord, sources[i].Source.Name)
		if known := s.sources[ref.Name]; known != nil {
			sources[i] = known
			return nil
		}
		parts, err := s.store.readRecord(ctx, ref)
		if err == nil {
			sources[i] = joinFacts(parts)
		}
		return err
	})
	for i := 0; err == nil && i < len(sources); i++ {
		s.sources[sources[i].Source.Name] = sources[i]
	}
	return err
}

// Records returns all the records, with the journal's posts in their sources.
func (s *Snapshot) Records(ctx context.Context) (*graph.Records, error) {
	r, err := s.Foundation(ctx)
	if err != nil {
		return nil, err
	}
	appended := make([]*graph.Facts, len(r.Appended))
	for i, facts := range r.Appended {
		appended[i] = new(*facts)
		appended[i].Answers = graph.WithoutBodies(facts.Answers)
	}
	for i, facts := range r.Sources {
		r.Sources[i] = facts.With(appended...)
	}
	r.Appended = nil
	return r, nil
}

// Recorded returns what a complete source's record holds, with the text of its answers, or nil.
func (s *Snapshot) Recorded(ctx context.Context, name string) (*graph.Facts, error) {
	if _, stored := s.State.record(sourceRecord, name); !stored {
		return nil, nil
	}
	source := []*graph.Facts{{Source: graph.Source{Name: name}}}
	err := s.readSources(ctx, source)
	ref, answered := s.State.record(answersRecord, name)
	if err != nil || !answered {
		return source[0], err
	}
	whole := *source[0]
	whole.Answers = slices.Clone(whole.Answers)
	return &whole, s.store.addBodies(ctx, ref, 0, ref.Parts, whole.Answers)
}

// WithBodies is Recorded with the journal's posts too.
func (s *Snapshot) WithBodies(ctx context.Context, name string) (*graph.Facts, error) {
	facts, err := s.Recorded(ctx, name)
	if facts == nil || err != nil {
		return nil, err
	}
	return facts.With(PostsOf(s.Entries)...), nil
}
