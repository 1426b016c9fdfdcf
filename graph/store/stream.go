package store

import (
	"context"
	"iter"
	"slices"

	"healthlex/graph"
)

// partsAtOnce is how many parts a stream fetches in one query.
const partsAtOnce = 20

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
	return ref.Parts
}

// SourceParts yields a source of that state piece by piece, in memory that does
// not grow with it. Questions and users come before answers, which have their
// bodies. If a load replaces the source meanwhile, it ends with an error.
func (s *Store) SourceParts(ctx context.Context, state State, source string) iter.Seq2[*graph.Facts, error] {
	return func(yield func(*graph.Facts, error) bool) {
		facts, _ := state.record(sourceRecord, source)
		bodies, _ := state.record(answersRecord, source)
		firstAnswers := facts.Parts - bodies.Parts
		for numbers := range slices.Chunk(upTo[int](facts.Parts), partsAtOnce) {
			parts, err := s.readParts(ctx, facts, numbers)
			for i := 0; i < len(parts) && err == nil; i++ {
				if numbers[i] >= firstAnswers {
					err = s.addBodies(ctx, bodies, []int{numbers[i] - firstAnswers}, parts[i].Facts.Answers)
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
func (s *Store) addBodies(ctx context.Context, bodies recordRef, numbers []int, answers []graph.Answer) error {
	parts, err := s.readParts(ctx, bodies, numbers)
	for i, body := range gather(parts, func(p part) []string { return p.Bodies }) {
		answers[i].Body = body
	}
	return err
}
