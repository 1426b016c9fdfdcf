package live

import (
	"context"
	"slices"
	"sync"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/query/answers"
	"healthlex/graph/query/meaning"
	"healthlex/graph/store"
)

// passages holds the index of answers' text. It is made apart from the rest,
// when first wanted, and again only after a load of a source that has answers.
type passages struct {
	mutex   sync.Mutex
	current *passageBuild
	// table is that of current in space.
	space *meaning.Space
	table func() *meaning.Table
}

// A passageBuild has its index and error once done is closed.
type passageBuild struct {
	editions []string
	done     chan struct{}
	index    *answers.Index
	err      error
}

// Passages returns those of all answers, and waits if they are being read.
func (g *Graph) Passages(ctx context.Context) (index.Passages, error) {
	space, build := g.space(ctx), g.startPassages(ctx)
	select {
	case <-ctx.Done():
		return index.Passages{}, ctx.Err()
	case <-build.done:
	}
	p := &g.passages
	p.mutex.Lock()
	if build.err != nil && p.current == build {
		p.current = nil // the next request tries again
	}
	table := sync.OnceValue(func() *meaning.Table { return build.index.Table(space) })
	if p.current == build {
		if p.table == nil || p.space != space {
			p.space, p.table = space, table
		}
		table = p.table
	}
	p.mutex.Unlock()
	if build.err != nil {
		return index.Passages{}, build.err
	}
	return index.Passages{Index: build.index, Vectors: table()}, nil
}

// startPassages returns the build for the current state.
func (g *Graph) startPassages(ctx context.Context) *passageBuild {
	p := &g.passages
	p.mutex.Lock()
	defer p.mutex.Unlock()
	state := g.current.Load().state
	var editions []string
	for _, name := range state.SourcesWithAnswers() {
		editions = append(editions, state.Edition(name))
	}
	if p.current == nil || !slices.Equal(p.current.editions, editions) {
		build := &passageBuild{editions: editions, done: make(chan struct{})}
		p.current, p.space, p.table = build, nil, nil
		go func() { // other requests may wait for it, so it does not end with this one
			defer close(build.done)
			if build.err = g.Ready(); build.err == nil {
				build.index, build.err = readPassages(context.WithoutCancel(ctx), g.store)
			}
		}()
	}
	return p.current
}

// readPassages may read a later state than the index's. A ranker leaves out the answers that its index lacks.
func readPassages(ctx context.Context, s *store.Store) (*answers.Index, error) {
	var sources []*graph.Facts
	err := s.WithSnapshot(ctx, func(snapshot *store.Snapshot) error {
		sources = nil
		for _, name := range snapshot.State.SourcesWithAnswers() {
			facts, err := snapshot.WithBodies(ctx, name)
			if err != nil {
				return err
			}
			sources = append(sources, facts)
		}
		return nil
	})
	if err != nil {
		return nil, unavailable(err)
	}
	return index.PassagesOf(sources), nil
}

// followPassages keeps the passages ready where there are vectors, or once a query has wanted them.
func (g *Graph) followPassages(ctx context.Context) {
	g.passages.mutex.Lock()
	wanted := g.passages.current != nil
	g.passages.mutex.Unlock()
	if g.Ready() == nil && (wanted || g.space(ctx) != nil) {
		_, _ = g.Passages(ctx) // a query that wants them reports the error
	}
}
