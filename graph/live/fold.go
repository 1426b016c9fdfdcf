package live

// The server that takes posts also folds the journal. Every server then opens the folded index beside
// the one that it has, which meanwhile goes on taking up changes.

import (
	"context"
	"log/slog"
	"runtime/debug"
	"time"

	"healthlex/graph/index"
)

const (
	// A feed is folded once it has been quiet for foldQuiet, and at busyRoom times the journal's room even if it is not.
	foldQuiet = 30 * time.Second
	busyRoom  = 4
	leastRoom = 100
)

func (g *Graph) followFolds(ctx context.Context, log *slog.Logger) {
	if g.Ready() != nil {
		return
	}
	now, last := g.current.Load(), g.appends.last.Load()
	room := max(now.state.JournalRoom(), leastRoom)
	if time.Since(time.UnixMilli(last)) < foldQuiet {
		room *= busyRoom
	}
	if last != 0 && now.state.Journal.Posts > room {
		if err := g.Fold(ctx); err != nil && ctx.Err() == nil {
			log.Error("the new posts are not folded into their sources yet", "cause", err)
			g.appends.last.Store(0) // until the next post
		}
	}
	_ = g.takeUpFold(ctx) // the index at hand still serves
}

// Fold folds the journal, and goes over to the folded index.
func (g *Graph) Fold(ctx context.Context) error {
	if err := g.store.Fold(ctx, (*index.Index).Warm); err != nil {
		return err
	}
	if err := g.Refresh(ctx); err != nil {
		return err
	}
	return g.takeUpFold(ctx)
}

func (g *Graph) takeUpFold(ctx context.Context) error {
	if now := g.current.Load(); now.firstEntry == now.state.Journal.Folded {
		return nil
	}
	folded, err := g.open(ctx)
	if err != nil {
		return err
	}
	g.vectors.refresh(ctx, g.store, folded) // which now has those of the folded entries
	tables := folded.ix.Rebind(nil, g.space(ctx), g.recentVectors(folded))
	tables.Warm()
	if folded, err = g.caughtUp(ctx, folded); err != nil {
		return err
	}
	defer debug.FreeOSMemory()
	g.updating.Lock()
	defer g.updating.Unlock()
	if folded, err = g.caughtUp(ctx, folded); err == nil {
		g.current.Store(folded)
		g.vectors.tables.Store(tables)
	}
	return err
}
