package store

// Running servers are listed in the database, so that an erasure can wait until
// each has dropped what it erased. An idle server only reads: it writes when asked.

import (
	"context"
	"time"

	"healthlex/internal/bolt"
)

// Silence is how long a server that was asked may give no sign before it counts as dead.
const Silence = 10 * time.Second

// Server is a running server's entry.
type Server struct {
	// Listed is false before Enlist, after a restore, and for one that was taken for dead.
	Listed bool
	// Asked counts the requests to catch up, and Answered those that it has met.
	Asked, Answered int64
}

// Server reads an entry.
func (s *Store) Server(ctx context.Context, id string) (Server, error) {
	rows, err := s.db.Query(ctx, `MATCH (s:HealthlexServer {id: $id}) RETURN s.asked, s.answered`, bolt.Params{"id": id})
	if len(rows) == 0 {
		return Server{}, err
	}
	return Server{true, bolt.Column[int64](rows[0], 0), bolt.Column[int64](rows[0], 1)}, nil
}

// Enlist lists a server, as one that has yet to catch up.
func (s *Store) Enlist(ctx context.Context, id string) error {
	return s.db.Exec(ctx, `MERGE (s:HealthlexServer {id: $id}) ON CREATE SET s.asked = 1, s.answered = 0, s.heard = timestamp()`, bolt.Params{"id": id})
}

// Answer shows that a server lives, and has caught up with all that was there when it had been asked so many times.
func (s *Store) Answer(ctx context.Context, id string, asked int64) error {
	return s.db.Exec(ctx, `MATCH (s:HealthlexServer {id: $id}) SET s.heard = timestamp(), s.answered = $asked`, bolt.Params{"id": id, "asked": asked})
}

// Delist removes a server's entry.
func (s *Store) Delist(ctx context.Context, id string) error {
	return s.db.Exec(ctx, `MATCH (s:HealthlexServer {id: $id}) DELETE s`, bolt.Params{"id": id})
}

// AwaitServers returns once every server answers from the present state or a
// later one. It delists those that stay silent, and returns their number.
func (s *Store) AwaitServers(ctx context.Context) (silent int, err error) {
	if err := s.db.Exec(ctx, `MATCH (s:HealthlexServer) SET s.heard = timestamp(), s.asked = s.asked + 1`, nil); err != nil {
		return 0, err
	}
	for behind := true; behind; {
		err := s.db.Write(ctx, func(tx bolt.Tx) error {
			rows, err := tx.Rows(ctx, `
				MATCH (s:HealthlexServer) WHERE s.answered < s.asked
				WITH s, s.heard < timestamp() - $silence AS dead
				FOREACH (_ IN CASE WHEN dead THEN [1] ELSE [] END | DELETE s)
				RETURN count(CASE WHEN dead THEN 1 END), count(CASE WHEN NOT dead THEN 1 END)`, bolt.Params{"silence": Silence.Milliseconds()})
			if err == nil {
				silent, behind = silent+int(bolt.Column[int64](rows[0], 0)), bolt.Column[int64](rows[0], 1) > 0
			}
			return err
		})
		if err != nil {
			return silent, err
		}
		if behind {
			time.Sleep(100 * time.Millisecond)
		}
	}
	return silent, nil
}
