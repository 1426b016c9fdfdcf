package live

import (
	"context"
	"sync/atomic"

	"golang.org/x/sync/singleflight"

	"healthlex/graph/store"
)

// tokens caches the database's tokens by hash, so that checking one does not cross Bolt.
type tokens struct {
	byHash  atomic.Pointer[map[string]store.Token]
	reading singleflight.Group
	granted store.Token
}

// Grant returns the secret of a curator's token that is not stored, and so ends
// with this process. It is called at most once, before any request.
func (g *Graph) Grant(name string) string {
	secret := store.NewSecret()
	g.tokens.granted = store.Token{Name: name, Curator: true, Hash: store.HashSecret(secret)}
	return secret
}

// Token returns the token with a secret. A new token works at once; a removed
// one stops working at the next poll.
func (g *Graph) Token(ctx context.Context, secret string) (store.Token, bool) {
	hash := store.HashSecret(secret)
	token, found := g.tokens.find(hash)
	// The first read may be one that had begun before the token was added.
	for reads := 0; !found && reads < 2 && g.Ready() == nil && g.tokens.refresh(ctx, g.store) == nil; reads++ {
		token, found = g.tokens.find(hash)
	}
	return token, found
}

func (t *tokens) find(hash string) (token store.Token, found bool) {
	if hash == t.granted.Hash {
		return t.granted, true
	}
	if byHash := t.byHash.Load(); byHash != nil {
		token, found = (*byHash)[hash]
	}
	return token, found
}

func (t *tokens) refresh(ctx context.Context, s *store.Store) error {
	_, err, _ := t.reading.Do("", func() (any, error) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience) // others may be waiting for the result
		defer cancel()
		list, err := s.Tokens(ctx)
		if err != nil {
			return nil, err
		}
		byHash := make(map[string]store.Token, len(list))
		for _, token := range list {
			byHash[token.Hash] = token
		}
		t.byHash.Store(&byHash)
		return nil, nil
	})
	return err
}
