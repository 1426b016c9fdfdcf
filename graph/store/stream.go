package store

import (
	"context"
	"iter"

	"healthlex/graph"
)

// partsAtOnce is how many parts a stream fetches in one query.
const partsAtOnce = 4

// SourceNames lists the stored sources in order of name.
func (s State) SourceNames() []string {
	var names []string
	for _, ref := range s.Records {
		if ref.Kind == sourceRecord {
			names = append(names, ref.Name)
		}
	}
	return names
}

// PartCount is how many pieces SourceParts yields of a source.
func (s State) PartCount(source string) int {
	ref, _ := s.record(sourceRecord, source)
	if ref.Appended != "" {
		return ref.Parts + 2
	}
	return ref.Parts
}

// SourceParts yields a source of that state piece by piece, in memory that does
// not grow with it. Questions and users come before answers, which have their
// bodies. If a load replaces the source meanwhile, it ends with an error.
func (s *Store) SourceParts(ctx context.Context, state State, source string) iter.Seq2[*graph.Facts, error] {
	if ref, _ := state.record(sourceRecord, source); ref.Appended == "" {
		return s.recordedParts(ctx, state, source)
	}
	return func(yield func(*graph.Facts, error) bool) {
		entries, err := s.readEntries(ctx, state.Journal, state.Journal.Folded)
		added := (&graph.Facts{Source: graph.Source{Name: source}}).With(PostsOf(entries)...)
		if !yield(&graph.Facts{Questions: added.Questions, Users: added.Users}, err) || err != nil {
			return
		}
		for part, err := range s.recordedParts(ctx, state, source) {
			if err == nil {
				part = part.Without(added)
			}
			if !yield(part, err) || err != nil {
				return
			}
		}
		yield(&graph.Facts{Answers: added.Answers}, nil)
	}
}

func (s *Store) recordedParts(ctx context.Context, state State, source string) iter.Seq2[*graph.Facts, error] {
	return func(yield func(*graph.Facts, error) bool) {
		facts, _ := state.record(sourceRecord, source)
		bodies, _ := state.record(answersRecord, source)
		firstAnswers := facts.Parts - bodies.Parts
		for first := 0; first < facts.Parts; first += partsAtOnce {
			parts, err := s.readParts(ctx, facts, first, min(first+partsAtOnce, facts.Parts))
			for i := 0; i < len(parts) && err == nil; i++ {
				if n := first + i - firstAnswers; n >= 0 {
					err = s.addBodies(ctx, bodies, n, n+1, parts[i].Facts.Answers)
				}
				if err == nil && !yield(parts[i].Facts, nil) {
					return
				}
			}
			if err != nil {
				yield(nil, err)
				return
			}
		}
	}
}

// addBodies gives answers the text in some parts of their source's bodies.
func (s *Store) addBodies(ctx context.Context, bodies recordRef, first, end int, answers []graph.Answer) error {
	parts, err := s.readParts(ctx, bodies, first, end)
	for i, body := range gather(parts, func(p part) []string { return p.Bodies }) {
		answers[i].Body = body
	}
	return err
}
