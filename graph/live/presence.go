package live

import (
	"context"
	"crypto/rand"
	"time"

	"healthlex/graph/store"
)

// presence keeps a server's entry in the database, and catches up when an erasure asks it to.
type presence struct {
	*Graph
	id string
}

func (g *Graph) newPresence() presence { return presence{g, rand.Text()} }

// attend looks once. What fails is tried again at the next look.
func (p presence) attend(ctx context.Context) {
	entry, err := p.store.Server(ctx, p.id)
	if err == nil && !entry.Listed && p.store.Enlist(ctx, p.id) == nil {
		entry, err = p.store.Server(ctx, p.id)
	}
	if err != nil || entry.Answered == entry.Asked {
		return
	}
	refreshed := make(chan error)
	go func() { refreshed <- p.Refresh(ctx) }()
	for {
		select {
		case <-time.After(store.Silence / 5):
			_ = p.store.Answer(ctx, p.id, entry.Answered)
		case err := <-refreshed:
			if err == nil {
				_ = p.store.Answer(ctx, p.id, entry.Asked)
			}
			return
		}
	}
}

// leave spares the next erasure its wait. It does not wait long for a database that is away.
func (p presence) leave(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	_ = p.store.Delist(ctx, p.id)
}
