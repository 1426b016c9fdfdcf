package live

// Bringing an index up to the database's state: by laying over it what has changed, or else by opening another.

import (
	"context"
	"errors"
	"slices"

	"healthlex/graph/index"
	"healthlex/graph/store"
)

// snapshot is an index with its state. It is immutable.
type snapshot struct {
	ix    *index.Index
	state store.State
	// entries are those of the journal that lie over the index's foundation, numbered from firstEntry.
	entries    []*store.Entry
	firstEntry int
}

// entriesFrom returns those from a number on, if the one before has an ID.
func (s *snapshot) entriesFrom(next int, last string) (entries []*store.Entry, continues bool) {
	at := next - s.firstEntry
	switch {
	case at < 0 || at > len(s.entries):
		return nil, false
	case at == len(s.entries):
		return nil, last == s.state.Journal.Last
	}
	return s.entries[at:], s.entries[at].Follows == last
}

// Refresh brings the index up to date with the database.
func (g *Graph) Refresh(ctx context.Context) error {
	g.updating.Lock()
	defer g.updating.Unlock()
	return g.refresh(ctx)
}

func (g *Graph) refresh(ctx context.Context) error {
	now, err := g.caughtUp(ctx, g.current.Load())
	if err == nil {
		g.current.Store(now)
	}
	return err
}

// errAnotherHistory says that a state does not follow from an index by small changes.
var errAnotherHistory = errors.New("the index must be opened again")

func (g *Graph) caughtUp(ctx context.Context, from *snapshot) (*snapshot, error) {
	state, err := g.readState(ctx)
	if err != nil {
		return nil, err
	}
	now, err := g.overlaid(ctx, from, state)
	if errors.Is(err, errAnotherHistory) || errors.Is(err, store.ErrReplaced) {
		return g.open(ctx)
	}
	return now, err
}

func (g *Graph) overlaid(ctx context.Context, from *snapshot, state store.State) (*snapshot, error) {
	if state.Basis != from.state.Basis || state.Decisions < from.state.Decisions {
		return nil, errAnotherHistory
	}
	decisions, logContinues, err := g.store.DecisionsAfter(ctx, from.ix.Log(), state.Decisions)
	if err != nil {
		return nil, err
	}
	entries, continues, err := g.store.EntriesAfter(ctx, from.state.Journal, state.Journal)
	if err != nil {
		return nil, err
	}
	if !continues || !logContinues {
		return nil, errAnotherHistory
	}
	ix, revised := from.ix, state.Revision != from.state.Revision
	if revised {
		mined, tables, err := g.store.Overlaid(ctx, state)
		if err != nil {
			return nil, err
		}
		if ix, _, continues = ix.WithMined(mined).WithTables(tables); !continues {
			return nil, errAnotherHistory
		}
	}
	ix, _ = ix.WithDecisions(decisions)
	ix, _ = ix.WithPosts(store.PostsOf(entries))
	if !slices.Equal(state.Loading, from.state.Loading) {
		ix = ix.WithLoading(state.Loading)
	}
	if revised && g.following.Load() {
		ix.Warm()
	}
	return from.with(ix, state, entries...), nil
}

func (s *snapshot) with(ix *index.Index, state store.State, entries ...*store.Entry) *snapshot {
	return &snapshot{ix, state, append(slices.Clip(s.entries), entries...), s.firstEntry}
}

// readState takes a failure for the sign of a restore, which stops the database.
func (g *Graph) readState(ctx context.Context) (store.State, error) {
	first, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	state, err := g.store.State(first)
	if err == nil {
		return state, nil
	}
	second, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if g.store.Rejoin(second) != nil {
		return state, err
	}
	return g.store.State(second)
}

func (g *Graph) open(ctx context.Context) (opened *snapshot, err error) {
	err = g.store.WithSnapshot(ctx, func(stored *store.Snapshot) error {
		ix, err := stored.Index(ctx)
		opened = &snapshot{ix, stored.State, stored.Entries, stored.State.Journal.Folded}
		return err
	})
	if err == nil && g.following.Load() {
		opened.ix.Warm()
	}
	return opened, err
}
