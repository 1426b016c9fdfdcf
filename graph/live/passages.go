package live

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/query/answers"
	"healthlex/graph/query/meaning"
	"healthlex/graph/store"
)

// passages holds the index of answers' text. It is made apart from the rest, when first wanted, and
// again when the record of a source with answers changes. It takes up the journal's answers as they come.
type passages struct {
	mutex   sync.Mutex
	current *passageBuild
}

// A passageBuild has its index and error once done is closed. The mutex of passages then guards what follows those.
type passageBuild struct {
	basis   string
	records []string
	done    chan struct{}
	err     error

	index *answers.Index
	// next is the number of the first entry that the index lacks, and last the ID of the one before that.
	next int
	last string
	// stored is the table, in space, of what the records held, and table that of all.
	space         *meaning.Space
	stored, table func() *meaning.Table
}

func newPassageBuild(state store.State) *passageBuild {
	return &passageBuild{basis: state.Basis, records: state.AnswerRecords(), done: make(chan struct{})}
}

// Passages returns those of all answers, and waits if they are being read.
func (g *Graph) Passages(ctx context.Context) (index.Passages, error) {
	for p := &g.passages; ; {
		space, build := g.space(ctx), g.startPassages(ctx)
		select {
		case <-ctx.Done():
			return index.Passages{}, ctx.Err()
		case <-build.done:
		}
		p.mutex.Lock()
		serves := build.err == nil && g.bringUp(build, space)
		if !serves && p.current == build {
			p.current = nil
		}
		found, table := build.index, build.table
		p.mutex.Unlock()
		if serves {
			return index.Passages{Index: found, Vectors: table()}, nil
		}
		if err := cmp.Or(build.err, g.Refresh(ctx)); err != nil {
			return index.Passages{}, err
		}
	}
}

// bringUp gives a build the journal's later answers, and its tables. It reports false if the journal does not go on from it.
func (g *Graph) bringUp(b *passageBuild, space *meaning.Space) bool {
	now, before := g.current.Load(), b.index
	entries, continues := now.entriesFrom(b.next, b.last)
	if !continues {
		return false
	}
	b.index, b.next, b.last = now.ix.WithAnswers(before, store.PostsOf(entries)), now.state.Journal.End, now.state.Journal.Last
	if b.stored == nil || b.space != space {
		b.space, b.stored, b.table = space, sync.OnceValue(func() *meaning.Table { return before.Table(space) }), nil
	}
	if x, stored := b.index, b.stored; b.table == nil || x != before {
		recent := g.recentVectors(now)
		b.table = sync.OnceValue(func() *meaning.Table { return x.Extend(stored(), space, recent) })
	}
	return true
}

// startPassages returns the build for the current state. One from before a fold still serves.
func (g *Graph) startPassages(ctx context.Context) *passageBuild {
	p, state := &g.passages, g.current.Load().state
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.current == nil || p.current.basis != state.Basis && !slices.Equal(p.current.records, state.AnswerRecords()) {
		p.current = newPassageBuild(state)
		go g.readPassages(context.WithoutCancel(ctx), p.current) // other requests may wait for it, so it does not end with this one
	}
	return p.current
}

// readPassages may read a later state than the index's. A ranker leaves out the answers that its index lacks.
func (g *Graph) readPassages(ctx context.Context, build *passageBuild) {
	defer close(build.done)
	if build.err = g.Ready(); build.err != nil {
		return
	}
	ix := g.Index() // before the snapshot, so that no erased answer is saved with a later index
	build.err = unavailable(g.store.WithSnapshot(ctx, func(snapshot *store.Snapshot) (err error) {
		build.next, build.last = snapshot.State.Journal.Folded, snapshot.State.Journal.Last
		if len(snapshot.Entries) > 0 {
			build.last = snapshot.Entries[0].Follows
		}
		build.index, err = index.Cached(ix, "passages", strings.Join(snapshot.State.AnswerRecords(), " "), func() (*answers.Index, error) {
			var sources []*graph.Facts
			for _, name := range snapshot.State.SourcesWithAnswers() {
				facts, err := snapshot.Recorded(ctx, name)
				if err != nil {
					return nil, err
				}
				sources = append(sources, facts)
			}
			return index.PassagesOf(sources), nil
		})
		return err
	}))
}

// followPassages keeps the passages ready where there are vectors, or once a query has wanted them.
// After a fold it reads them again, and queries go on with the old ones until it is done.
func (g *Graph) followPassages(ctx context.Context) {
	p, state := &g.passages, g.current.Load().state
	p.mutex.Lock()
	held := p.current
	p.mutex.Unlock()
	if g.Ready() != nil || held == nil && g.space(ctx) == nil {
		return
	}
	_, _ = g.Passages(ctx) // a query that wants them reports the error
	if held != nil && held.basis == state.Basis && !slices.Equal(held.records, state.AnswerRecords()) {
		fresh := newPassageBuild(state)
		g.readPassages(ctx, fresh)
		p.mutex.Lock()
		defer p.mutex.Unlock()
		if p.current == held && fresh.err == nil {
			p.current = fresh
		}
	}
}
