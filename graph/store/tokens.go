package store

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"time"

	"healthlex/internal/bolt"
)

// Token is a named key to the API. Only a hash of its secret is stored.
type Token struct {
	Name string `json:"name"`
	// Curator says that it may edit as well as read.
	Curator bool `json:"curator"`
	// Feed, unless empty, is the source to which it may add posts.
	Feed    string    `json:"feed,omitempty"`
	Created time.Time `json:"created"`
	Hash    string    `json:"-"`
}

// NewSecret returns 130 random bits as text.
func NewSecret() string { return "hlx_" + rand.Text() }

// HashSecret returns the Hash of the token with a secret. Secrets are random,
// so a slow hash would add nothing.
func HashSecret(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

// AddToken makes a token with the name and the rights of one, and returns its secret, which cannot be had again.
func (s *Store) AddToken(ctx context.Context, token Token) (string, error) {
	secret, name := NewSecret(), token.Name
	err := s.db.Write(ctx, func(tx bolt.Tx) error {
		rows, err := tx.Rows(ctx, `
			MERGE (t:HealthlexToken {name: $name})
			ON CREATE SET t.hash = $hash, t.curator = $curator, t.feed = $feed, t.created = datetime()
			RETURN t.hash = $hash`, bolt.Params{"name": name, "hash": HashSecret(secret), "curator": token.Curator, "feed": bolt.OrNull(token.Feed)})
		if err == nil && !bolt.Column[bool](rows[0], 0) {
			err = fmt.Errorf("a token named %q exists: remove it first, or choose another name", name)
		}
		return err
	})
	return secret, err
}

// RemoveToken returns the token's Hash, which is empty if there was none.
func (s *Store) RemoveToken(ctx context.Context, name string) (hash string, err error) {
	err = s.db.Write(ctx, func(tx bolt.Tx) error {
		rows, err := tx.Rows(ctx, `MATCH (t:HealthlexToken {name: $name}) WITH t, t.hash AS hash DELETE t RETURN max(hash)`, bolt.Params{"name": name})
		if err == nil {
			hash = bolt.Column[string](rows[0], 0)
		}
		return err
	})
	return hash, err
}

// Tokens lists the tokens by name.
func (s *Store) Tokens(ctx context.Context) ([]Token, error) {
	rows, err := s.db.Query(ctx, `MATCH (t:HealthlexToken) RETURN t.name, t.curator, t.feed, t.created, t.hash ORDER BY t.name`, nil)
	tokens := make([]Token, len(rows))
	for i, row := range rows {
		tokens[i] = Token{bolt.Column[string](row, 0), bolt.Column[bool](row, 1), bolt.Column[string](row, 2), bolt.Column[time.Time](row, 3), bolt.Column[string](row, 4)}
	}
	return tokens, err
}
