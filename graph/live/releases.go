package live

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"healthlex/graph"
	"healthlex/graph/release"
)

// releases is what a graph remembers of them.
type releases struct {
	listed atomic.Pointer[listedReleases]
	// turn is held while whole vocabularies are in memory.
	turn chan struct{}
	// compared are the last differences, oldest first, so that paging works none out again.
	mutex    sync.Mutex
	compared []*comparison
}

type listedReleases struct {
	keys  string
	infos []release.Info
}

type comparison struct {
	key        string
	done       chan struct{}
	difference *release.Difference
	err        error
}

const (
	comparisonsKept = 4
	// comparisonTime bounds one that goes on after its request has given up.
	comparisonTime = 10 * time.Minute
)

// refusedOrUnavailable blames the database for what is no fault of the request.
func refusedOrUnavailable(err error) error {
	if _, refused := errors.AsType[*release.Refusal](err); refused {
		return err
	}
	return unavailable(err)
}

// Releases describes them, newest first. The list must not be changed.
func (g *Graph) Releases(ctx context.Context) ([]release.Info, error) {
	state := g.current.Load().state
	if known := g.releases.listed.Load(); known != nil && known.keys == state.ReleaseKeys() {
		return known.infos, nil
	}
	infos, err := g.store.Releases(ctx, state)
	if err == nil {
		g.releases.listed.Store(&listedReleases{state.ReleaseKeys(), infos})
	}
	return infos, unavailable(err)
}

// Release fixes the vocabulary as it stands. It waits for a running load to end.
func (g *Graph) Release(ctx context.Context, info release.Info) (release.Info, error) {
	if err := g.Ready(); err != nil {
		return info, err
	}
	writer, err := g.store.Lock(ctx, nil)
	if err != nil {
		return info, unavailable(err)
	}
	defer writer.Unlock(ctx)
	if err := g.Refresh(ctx); err != nil {
		return info, unavailable(err)
	}
	now := g.current.Load()
	earlier, err := g.Releases(ctx)
	if err != nil {
		return info, err
	}
	info.At, info.Revision, info.Decisions = time.Now().UTC().Truncate(time.Millisecond), now.state.Revision, now.state.Decisions
	if info, err = info.Following(earlier); err != nil {
		return info, err
	}
	if i := slices.IndexFunc(earlier, func(made release.Info) bool { return made.Name == info.Name }); i >= 0 {
		return earlier[i], info.Repeats(earlier[i])
	}
	if now.ix.Vocabulary().Count() == 0 {
		return info, &release.Refusal{Message: "found nothing to release: load a vocabulary first"}
	}
	open, err := g.freeze(ctx, release.Choice{}, info)
	var whole *release.Vocabulary
	if err == nil && len(open.Info.Withheld) > 0 {
		whole, err = g.freeze(ctx, release.Choice{Restricted: true}, info)
	}
	if err == nil {
		err = writer.SaveRelease(ctx, now.state, open, whole)
	}
	if err != nil {
		return info, unavailable(err)
	}
	return open.Info, unavailable(g.Refresh(ctx))
}

// Draft is the graph as it stands, of the chosen sources.
func (g *Graph) Draft(ctx context.Context, choice release.Choice) (*release.Draft, error) {
	return choice.OfIndex(g.Index(), func() (*graph.Records, error) {
		records, _, err := g.store.Read(ctx)
		return records, err
	})
}

func (g *Graph) freeze(ctx context.Context, choice release.Choice, info release.Info) (*release.Vocabulary, error) {
	draft, err := g.Draft(ctx, choice)
	if err != nil {
		return nil, err
	}
	return draft.Freeze(info), nil
}

// WithVocabularies calls use, for one caller at a time, with the releases that have some
// names. An empty name means the vocabulary as it stands. No restricted source is in them.
func (g *Graph) WithVocabularies(ctx context.Context, names, sources []string, use func([]*release.Vocabulary) error) (err error) {
	select {
	case g.releases.turn <- struct{}{}:
		defer func() { <-g.releases.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	vocabularies, choice := make([]*release.Vocabulary, len(names)), release.Choice{Sources: sources}
	for i, name := range names {
		if name == "" {
			vocabularies[i], err = g.freeze(ctx, choice, release.Info{})
		} else if err = g.Ready(); err == nil {
			vocabularies[i], err = g.store.Vocabulary(ctx, name, choice)
		}
		if err != nil {
			return refusedOrUnavailable(err)
		}
	}
	return use(vocabularies)
}

// Difference compares a release with a later one or, where to is empty, with the vocabulary
// as it stands. If ctx ends first the work goes on, so that asking again succeeds.
func (g *Graph) Difference(ctx context.Context, from, to string, scope release.Scope) (*release.Difference, error) {
	c := g.comparison(ctx, from, to, scope)
	select {
	case <-c.done:
		return c.difference, c.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (g *Graph) comparison(ctx context.Context, from, to string, scope release.Scope) *comparison {
	now, r := g.current.Load(), &g.releases
	key := fmt.Sprintf("%q %q %q %s", from, to, scope, now.state.ReleaseKeys())
	if log := now.ix.Log(); to == "" {
		if key += now.state.Revision + now.state.Journal.Last; len(log) > 0 { // after a restore, the length alone could name another log
			key += fmt.Sprint(len(log), log[len(log)-1].At.UnixMilli())
		}
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if i := slices.IndexFunc(r.compared, func(c *comparison) bool { return c.key == key }); i >= 0 {
		return r.compared[i]
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), comparisonTime)
	c := &comparison{key: key, done: make(chan struct{})}
	r.compared = append(slices.Clone(r.compared[max(0, len(r.compared)+1-comparisonsKept):]), c)
	go func() {
		defer cancel()
		defer close(c.done)
		c.err = g.WithVocabularies(ctx, []string{from, to}, nil, func(v []*release.Vocabulary) (err error) {
			c.difference, err = release.Compare(v[0], v[1], scope)
			return err
		})
		if c.err != nil {
			r.mutex.Lock()
			defer r.mutex.Unlock()
			r.compared = slices.DeleteFunc(r.compared, func(other *comparison) bool { return other == c })
		}
	}()
	return c
}
