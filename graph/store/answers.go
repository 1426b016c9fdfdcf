package store

import (
	"context"
	"slices"

	"healthlex/internal/bolt"
)

// SourcesWithAnswers names those that have any.
func (s State) SourcesWithAnswers() []string {
	return slices.DeleteFunc(s.SourceNames(), func(name string) bool {
		ref, _ := s.record(sourceRecord, name)
		return ref.Counts.Answers == 0
	})
}

// AnswerBodies returns the text of answers by global id, in one round trip.
// An answer that a load has just removed is left out.
func (s *Store) AnswerBodies(ctx context.Context, ids []string) (map[string]string, error) {
	rows, err := s.db.Query(ctx, `
		MATCH (a:Answer:Healthlex) USING INDEX a:Answer(id) WHERE a.id IN $ids
		RETURN a.id, a.body`, bolt.Params{"ids": ids})
	if err != nil {
		return nil, err
	}
	bodies := make(map[string]string, len(rows))
	for _, row := range rows {
		bodies[bolt.Column[string](row, 0)] = bolt.Column[string](row, 1)
	}
	return bodies, nil
}

// AnswerRecords returns the keys of the sources that have any.
func (s State) AnswerRecords() (keys []string) {
	for _, name := range s.SourcesWithAnswers() {
		ref, _ := s.record(sourceRecord, name)
		keys = append(keys, ref.Key)
	}
	return keys
}
