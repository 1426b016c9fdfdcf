package store

import (
	"crypto/rand"
	"slices"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/projection"
	"healthlex/internal/progress"
)

// Change takes a database from one index to another.
type Change struct {
	// From is the state, read in this turn, of which Before is the index.
	From          State
	Before, After *index.Index
	// Digests, unless nil, are those of Before.
	Digests *projection.Digests
	// Delta, for a small change, bounds what must be compared.
	Delta   *index.Delta
	Sources []SourceChange
	// Entry, unless nil, goes into the journal. Replaced are the posts that it takes the place of, with their bodies.
	Entry     *Entry
	Replaced  []*graph.Facts
	Forgotten []string
	// Repair compares with what the database really holds, and not with Before.
	Repair bool
	// Erases says that posts are forgotten or unloaded.
	Erases bool
	// Upgrade says that After has the records in this program's format.
	Upgrade bool
	// unsettled says that the Source nodes may be those of an unfinished change.
	unsettled bool
	// Progress, unless nil, is told how many nodes and edges are written, of how many.
	Progress progress.Func
}

// SourceChange replaces a source. Both versions have their answers' bodies,
// and either may be nil.
type SourceChange struct {
	Name          string
	Before, After *graph.Facts
}

// Preview counts what Commit would write to a projection that matches its records.
func (c *Change) Preview() projection.Written { return c.compare().Written() }

// next returns the state after the change, but for its records and fingerprint.
func (c *Change) next() State {
	next := c.From
	if next.Rules = current.Rules; c.Upgrade {
		next.Version = current
	}
	next.Decisions, next.Tagging, next.Unsettled = len(c.After.Log()), c.After.Tagging(), false
	next.Forgotten, next.Loading = slices.Concat(c.From.Forgotten, c.Forgotten), c.othersLoading()
	if c.Erases {
		next.Erasures++
	}
	if c.revises() {
		next.Revision = rand.Text()
	}
	if c.rebuilds() {
		next.Basis, next.Journal = rand.Text(), Journal{}
	}
	return next
}

// revises reports whether the change may replace a record.
func (c *Change) revises() bool { return c.Delta == nil || len(c.Sources) > 0 }

// rebuilds reports whether After has a foundation of its own, which then holds the journal's posts.
func (c *Change) rebuilds() bool { return !c.After.SharesFoundation(c.Before) }

// Replaces reports whether a source is one of Sources.
func (c *Change) Replaces(source string) bool {
	return slices.ContainsFunc(c.Sources, func(s SourceChange) bool { return s.Name == source })
}

// othersLoading returns the unfinished sources that the change leaves alone.
func (c *Change) othersLoading() []graph.Source {
	return slices.DeleteFunc(slices.Clone(c.From.Loading), func(s graph.Source) bool { return c.Replaces(s.Name) })
}

// graphs returns the two sides, each with the posts that may change.
func (c *Change) graphs() (before, after projection.Graph) {
	before.Index, before.Digests, after.Index = c.Before, c.Digests, c.After
	if c.Entry != nil {
		before.Posts, after.Posts = c.Replaced, c.Entry.Posts
	}
	for _, source := range c.Sources {
		if source.Before != nil {
			before.Posts = append(before.Posts, source.Before)
		}
		if source.After != nil {
			after.Posts = append(after.Posts, source.After)
		}
	}
	return before, after
}

func (c *Change) compare() *projection.Difference {
	before, after := c.graphs()
	if c.Delta != nil {
		return projection.CompareWithin(before, after, *c.Delta, c.From.Fingerprint)
	}
	return projection.Compare(before, after)
}
