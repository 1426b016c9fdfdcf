package store

import (
	"slices"

	"healthlex/graph"
	"healthlex/graph/index"
)

// Change takes a database from one index to another.
type Change struct {
	// From is the state, read in this turn, of which Before is the index.
	From          State
	Before, After *index.Index
	// Delta, where decisions are all that differs, bounds what must be compared.
	Delta *index.Delta
	// Excerpt says that the two indexes hold only the records that the change can reach.
	Excerpt bool
	Sources []SourceChange
	// Held are the sources of After. Decisions need not give them.
	Held      []*graph.Facts
	Forgotten []string
	// Repair compares with what the database really holds, and not with Before.
	Repair bool
	// Progress, unless nil, is told how many nodes and edges are written, of how many.
	Progress func(done, total int)
}

// SourceChange replaces a source. Both versions have their answers' bodies,
// and either may be nil.
type SourceChange struct {
	Name          string
	Before, After *graph.Facts
}

// Written counts nodes and edges.
type Written struct {
	Added   int `json:"added"`
	Changed int `json:"changed"`
	Removed int `json:"removed"`
}

// Preview counts what Commit would write to a picture that matches its records.
func Preview(c Change) Written {
	_, d := c.compare()
	return d.written()
}

func (d *difference) written() Written { return Written{d.added, d.changed, len(d.removed)} }

// Totals counts what the graph holds after the change.
func (c *Change) Totals() graph.Totals {
	after := c.After.Totals()
	if !c.Excerpt {
		return after
	}
	totals, before := c.From.Totals, c.Before.Totals()
	totals.Concepts += after.Concepts - before.Concepts
	totals.Tagged += after.Tagged - before.Tagged
	return totals
}

func (c *Change) replaces(source string) bool {
	return slices.ContainsFunc(c.Sources, func(s SourceChange) bool { return s.Name == source })
}

// othersLoading returns the unfinished sources that the change leaves alone.
func (c *Change) othersLoading() []graph.Source {
	return slices.DeleteFunc(slices.Clone(c.From.Loading), func(s graph.Source) bool { return c.replaces(s.Name) })
}

// compare returns the wanted drawing, and how that of Before differs from it.
func (c *Change) compare() (*picture, *difference) {
	e := c.extent()
	after := c.drawAfter(e, nil)
	d := newDifference(after)
	c.drawBefore(e).each(d.subtract)
	if c.Delta != nil || c.Excerpt { // the rest is taken on trust
		e.outside = c.From.Fingerprint - d.before
	}
	d.before, d.after = d.before+e.outside, d.after+e.outside
	return after, d
}
