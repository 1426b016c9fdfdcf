package store

import (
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
	// Delta, where new decisions are all that differs, bounds what must be compared.
	Delta     *index.Delta
	Sources   []SourceChange
	Forgotten []string
	// Repair compares with what the database really holds, and not with Before.
	Repair bool
	// Erases says that posts are forgotten or unloaded.
	Erases bool
	// Upgrade says that After has the records in this program's format.
	Upgrade bool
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
	return next
}

// Replaces reports whether a source is one of Sources.
func (c *Change) Replaces(source string) bool {
	return slices.ContainsFunc(c.Sources, func(s SourceChange) bool { return s.Name == source })
}

// othersLoading returns the unfinished sources that the change leaves alone.
func (c *Change) othersLoading() []graph.Source {
	return slices.DeleteFunc(slices.Clone(c.From.Loading), func(s graph.Source) bool { return c.Replaces(s.Name) })
}

// graphs returns the two sides, each with the posts of the sources that change.
func (c *Change) graphs() (before, after projection.Graph) {
	before.Index, after.Index = c.Before, c.After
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
	if c.Delta != nil {
		return projection.CompareDecisions(c.Before, c.After, *c.Delta, c.From.Fingerprint)
	}
	return projection.Compare(c.graphs())
}
