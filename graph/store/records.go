package store

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"healthlex/graph"
)

// Read returns all the records of one moment, with the state that names them.
func (s *Store) Read(ctx context.Context) (*graph.Records, State, error) {
	state, err := s.State(ctx)
	for err == nil {
		var records *graph.Records
		if records, err = s.readRecords(ctx, state); !errors.Is(err, errReplaced) {
			return records, state, err
		}
		newer, stateErr := s.State(ctx)
		if stateErr == nil && newer.Revision != state.Revision {
			state, err = newer, nil
		}
	}
	return nil, State{}, err
}

func (s *Store) readRecords(ctx context.Context, state State) (*graph.Records, error) {
	refs := slices.DeleteFunc(slices.Clone(state.Records), func(r recordRef) bool { return r.Kind == answersRecord })
	parts, err := s.readParts(ctx, refs)
	if err != nil {
		return nil, err
	}
	r := &graph.Records{Loading: state.Loading, Tagging: state.Tagging, Forgotten: state.Forgotten}
	for i, ref := range refs {
		switch ref.Kind {
		case sourceRecord:
			r.Sources = append(r.Sources, joinFacts(parts[i]))
		case runRecord:
			candidates := gather(parts[i], func(p part) []graph.Candidate { return p.Candidates })
			r.Mined.Runs = append(r.Mined.Runs, &graph.Run{Name: ref.Name, Candidates: candidates})
		case clusteringRecord:
			r.Mined.Clusterings = append(r.Mined.Clusterings, parts[i][0].Clustering)
		case expertsRecord:
			r.Mined.Experts = append(r.Mined.Experts, parts[i][0].Experts)
		}
	}
	r.Decisions, err = s.Decisions(ctx, 0, state.Decisions)
	return r, err
}

// WithBodies returns a source of that state with the text of its answers.
func (s *Store) WithBodies(ctx context.Context, state State, facts *graph.Facts) (*graph.Facts, error) {
	ref, stored := state.record(answersRecord, facts.Source.Name)
	if !stored {
		return facts, nil
	}
	parts, err := s.readParts(ctx, []recordRef{ref})
	if err != nil {
		return nil, err
	}
	whole := *facts
	whole.Answers = slices.Clone(facts.Answers)
	for i, body := range gather(parts[0], func(p part) []string { return p.Bodies }) {
		whole.Answers[i].Body = body
	}
	return &whole, nil
}

// writeRecords stores the records that a change replaces, and returns the
// references of all that stand after it, by kind and name.
func (w *Writer) writeRecords(ctx context.Context, c *Change) ([]recordRef, error) {
	type record struct {
		kind recordKind
		name string
	}
	replaced := map[record][]part{} // nil removes the record
	for _, source := range c.Sources {
		var facts, bodies []part
		if source.After != nil {
			facts, bodies = splitFacts(source.After)
		}
		replaced[record{sourceRecord, source.Name}], replaced[record{answersRecord, source.Name}] = facts, bodies
	}
	before, after := c.Before.Mined(), c.After.Mined()
	differing(before.Runs, after.Runs, func(run *graph.Run, stands bool) {
		var parts []part
		for candidates := range slices.Chunk(run.Candidates, partItems) {
			parts = append(parts, part{Candidates: candidates})
		}
		replaced[record{runRecord, run.Name}] = partsIf(stands, parts...)
	})
	differing(before.Clusterings, after.Clusterings, func(c *graph.Clustering, stands bool) {
		replaced[record{clusteringRecord, c.Name}] = partsIf(stands, part{Clustering: c})
	})
	differing(before.Experts, after.Experts, func(e *graph.Experts, stands bool) {
		replaced[record{expertsRecord, e.Source}] = partsIf(stands, part{Experts: e})
	})

	refs := slices.DeleteFunc(slices.Clone(c.From.Records), func(ref recordRef) bool {
		_, gone := replaced[record{ref.Kind, ref.Name}]
		return gone
	})
	for r, parts := range replaced {
		if len(parts) == 0 {
			continue
		}
		ref, err := w.writeRecord(ctx, r.kind, r.name, parts)
		if err != nil {
			return nil, err
		}
		refs = append(refs, ref)
	}
	slices.SortFunc(refs, func(a, b recordRef) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name)) })
	return refs, nil
}

// differing calls f for each record that only before has, then for each that only after has.
func differing[T any](before, after []*T, f func(record *T, stands bool)) {
	for _, record := range before {
		if !slices.Contains(after, record) {
			f(record, false)
		}
	}
	for _, record := range after {
		if !slices.Contains(before, record) {
			f(record, true)
		}
	}
}

func partsIf(stands bool, parts ...part) []part {
	if !stands {
		return nil
	}
	return parts
}
