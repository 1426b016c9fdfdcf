package live

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"healthlex/graph/index"
	"healthlex/graph/query/meaning"
	"healthlex/graph/store"
	"healthlex/internal/encoder"
)

// Encoding says which encoder a process ranks with.
type Encoding struct {
	// Model is the name under which its vectors are stored.
	Model string
	// Open returns the model. It is called only once the database has vectors of it.
	Open func(context.Context) (*encoder.Encoder, error)
	// Trouble is told, once for each cause, why queries go by words though there are vectors.
	Trouble func(error)
}

// reopenAfter is how long a model that could not be opened is left alone.
const reopenAfter = time.Minute

// vectors follows the stored vectors of one model.
type vectors struct {
	Encoding
	held   atomic.Pointer[heldVectors]
	tables atomic.Pointer[index.Tables]

	// refreshing guards the rest, and is held to replace held.
	refreshing sync.Mutex
	encoder    *encoder.Encoder
	failed     time.Time
	told       string
}

// heldVectors are some sets as they were read. Space is nil where none has a vector.
type heldVectors struct {
	sets  []store.VectorSet
	space *meaning.Space
}

// UseEncoder makes the graph rank by meaning too. It comes before any query.
func (g *Graph) UseEncoder(e Encoding) { g.vectors.Encoding = e }

// Encodes reports whether queries may be put through an encoder.
func (g *Graph) Encodes() bool { return g.vectors.Model != "" }

// Ranker returns the ranker of an index that Index gave.
func (g *Graph) Ranker(ctx context.Context, ix *index.Index) index.Ranker {
	return ix.Ranker(g.tablesOf(ix, g.space(ctx)))
}

// Embedded reports whether queries rank all of a source by meaning.
func (g *Graph) Embedded(ctx context.Context, source string) bool {
	g.space(ctx)
	held, state := g.vectors.held.Load(), g.current.Load().state
	return held != nil && slices.ContainsFunc(held.sets, func(set store.VectorSet) bool { return set.Source == source && set.Covers(state) })
}

// space returns the vectors at hand, or nil. A process that does not follow the database reads them now.
func (g *Graph) space(ctx context.Context) *meaning.Space {
	if !g.following.Load() {
		g.vectors.refresh(ctx, g.store, g.current.Load())
	}
	if held := g.vectors.held.Load(); held != nil {
		return held.space
	}
	return nil
}

func (g *Graph) tablesOf(ix *index.Index, space *meaning.Space) *index.Tables {
	kept := g.vectors.tables.Load()
	if kept.Binds(ix, space) {
		return kept
	}
	tables := ix.Rebind(kept, space, g.recentVectors(g.current.Load()))
	if tables.Binds(g.Index(), space) { // a request that outlives its index does not displace the next one's
		g.vectors.tables.CompareAndSwap(kept, tables)
	}
	return tables
}

// recentVectors returns those of the journal's entries that the encoder at hand made.
func (g *Graph) recentVectors(s *snapshot) (packs []meaning.Pack) {
	held := g.vectors.held.Load()
	if held == nil || held.space == nil {
		return nil
	}
	for _, e := range s.entries {
		if e.Vectors.Model == g.vectors.Model && e.Vectors.Digest == held.space.Encoder.Digest() {
			for _, facts := range e.Posts {
				packs = append(packs, e.Vectors.Packs[facts.Source.Name]...)
			}
		}
	}
	return packs
}

// followVectors takes up new vectors, and binds them to a new index before a query has to.
func (g *Graph) followVectors(ctx context.Context) {
	if g.Ready() == nil {
		g.vectors.refresh(ctx, g.store, g.current.Load())
	}
	g.tablesOf(g.Index(), g.space(ctx)).Warm()
}

func (v *vectors) refresh(ctx context.Context, s *store.Store, now *snapshot) {
	if v.Model == "" {
		return
	}
	v.refreshing.Lock()
	defer v.refreshing.Unlock()
	if err := v.read(ctx, s, now); err != nil && ctx.Err() == nil && err.Error() != v.told {
		v.told = err.Error()
		v.Trouble(err)
	}
}

// read replaces held if the stored sets differ, and reads again only those with another stamp.
func (v *vectors) read(ctx context.Context, s *store.Store, now *snapshot) error {
	sets, err := s.VectorSets(ctx)
	if err != nil && v.held.Load() != nil {
		return nil // the vectors at hand still serve, and an outage is told where the state is read
	}
	if err != nil {
		return err
	}
	sets = slices.DeleteFunc(sets, func(set store.VectorSet) bool { return set.Model != v.Model })
	if v.encoder == nil && slices.ContainsFunc(sets, hasVectors) {
		if time.Since(v.failed) < reopenAfter {
			return nil
		}
		if v.encoder, err = v.Open(ctx); err != nil {
			v.failed = time.Now()
			return err
		}
	}
	if all := len(sets); v.encoder != nil {
		sets = slices.DeleteFunc(sets, func(set store.VectorSet) bool { return hasVectors(set) && set.Digest != v.encoder.Digest() })
		if len(sets) < all {
			err = fmt.Errorf("stored vectors of %s come from other files than this model's: run `healthlex embed`", v.Model)
		}
	}
	before := v.held.Load()
	if before == nil {
		before = &heldVectors{}
	}
	space, readErr := v.gather(ctx, s, now, before, sets)
	if readErr != nil {
		return readErr
	}
	v.held.Store(&heldVectors{sets, space})
	return err
}

func hasVectors(set store.VectorSet) bool { return set.Digest != "" }

// versionOf is empty for a set that may still change under its stamp, or hold the vectors of erased posts.
func versionOf(set store.VectorSet, state store.State) string {
	if !set.Covers(state) {
		return ""
	}
	return fmt.Sprintf("%q %s %s %s", set.Source, set.Digest, set.Stamp, set.Edition)
}

// gather returns the space of some sets, which is the one before if their vectors are the same.
func (v *vectors) gather(ctx context.Context, s *store.Store, now *snapshot, before *heldVectors, sets []store.VectorSet) (*meaning.Space, error) {
	space, same := &meaning.Space{Encoder: v.encoder, Sources: map[string]*meaning.Vectors{}}, before.space != nil
	var versions []string
	for _, set := range sets {
		if !hasVectors(set) {
			continue
		}
		version := versionOf(set, now.state)
		if slices.ContainsFunc(before.sets, func(old store.VectorSet) bool {
			return old.Source == set.Source && old.Stamp == set.Stamp && old.Digest == set.Digest
		}) {
			space.Sources[set.Source], versions = before.space.Sources[set.Source], append(versions, "") // perhaps read under another version
			continue
		}
		var err error
		versions = append(versions, version)
		space.Sources[set.Source], err = index.Cached(now.ix, "vectors of "+set.Source, version, func() (*meaning.Vectors, error) {
			packs, err := s.Packs(ctx, set)
			if err != nil {
				return nil, err
			}
			return meaning.Gather(packs)
		})
		if same = false; err != nil {
			return nil, err
		}
	}
	if !slices.Contains(versions, "") {
		space.Version = strings.Join(versions, " ")
	}
	switch {
	case len(space.Sources) == 0:
		return nil, nil
	case same && len(space.Sources) == len(before.space.Sources):
		return before.space, nil
	}
	return space, nil
}
