package store

import "context"

// AnswerBodies returns the text of answers by global id, in one round trip.
// An answer that a load has just removed is left out.
func (s *Store) AnswerBodies(ctx context.Context, ids []string) (map[string]string, error) {
	rows, err := s.query(ctx, `
		MATCH (a:Answer:Healthlex) USING INDEX a:Answer(id) WHERE a.id IN $ids
		RETURN a.id, a.body`, params{"ids": ids})
	if err != nil {
		return nil, err
	}
	bodies := make(map[string]string, len(rows))
	for _, row := range rows {
		bodies[column[string](row, 0)] = column[string](row, 1)
	}
	return bodies, nil
}
