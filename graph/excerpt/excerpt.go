// Package excerpt lets a small change cost what it touches. It gathers the few
// stored classes, mappings and questions that the change can reach, with all
// that they depend on. The indexes of those, before and after, then differ
// just as the indexes of all the records would.
//
// Say a table gives Xerostomia the lay name "cotton mouth". The excerpt takes
// the classes that join the row, the questions that may have one of that
// concept's terms, and the classes that those questions may mention. If "mouth"
// was a tag there and no longer is, its idf changes, so its questions come too.
// What lies at the excerpt's edge may be drawn wrongly, but alike on both sides.
package excerpt

import (
	"context"
	"errors"
	"slices"

	"healthlex/graph"
	"healthlex/graph/directory"
	"healthlex/graph/index"
	"healthlex/graph/query/annotate"
	"healthlex/graph/store"
)

// ErrTooWide means that a change reaches so far that it needs all the records.
var ErrTooWide = errors.New("the change reaches much of the graph")

// An excerpt is built many times as it grows, so it pays only while it is a small share of the graph.
const (
	share = 50
	// always is the size that is allowed in any graph.
	always = 3000
	// questionSize is a question's, where a class has one.
	questionSize = 5
)

// Change is what becomes of the records.
type Change struct {
	Sources []store.SourceChange
	Mined   graph.Mined
}

// Excerpt is some of the records before and after a change.
type Excerpt struct {
	Before, After *index.Index
	// Sources are those of After. The changed ones are whole.
	Sources []*graph.Facts
}

// gatherer grows an excerpt.
type gatherer struct {
	*collection
	Excerpt
	change     Change
	filer      *annotate.Filer
	annotators []*annotate.Annotator
	// affected holds the ids of the concepts that may differ in themselves or in their mentions.
	affected map[string]bool
	// terms are those of the affected concepts, and searched is how many of them questions were sought for.
	terms    []string
	listed   map[string]bool
	searched int
}

// Gather returns the excerpt for a change, or ErrTooWide.
func Gather(ctx context.Context, shelf *store.Shelf, change Change) (Excerpt, error) {
	if !shelf.Filed() || slices.ContainsFunc(change.Sources, weighsOnAll) {
		return Excerpt{}, ErrTooWide
	}
	g := &gatherer{change: change, filer: annotate.NewFiler(), affected: map[string]bool{}, listed: map[string]bool{}}
	g.collection = newCollection(shelf, change, newTies(shelf.Outline, change.Mined, g.filer))
	if err := g.seed(ctx); err != nil {
		return Excerpt{}, err
	}
	for size := -1; g.size > size; {
		size = g.size
		if err := g.extend(ctx); err != nil {
			return Excerpt{}, err
		}
	}
	if err := g.weigh(ctx); err != nil {
		return Excerpt{}, err
	}
	return g.Excerpt, g.checkReach()
}

// extend stops at the first step that takes more, since each relies on those before it.
func (g *gatherer) extend(ctx context.Context) error {
	size := g.size
	for _, step := range []func(context.Context) error{g.build, g.readQuestions, g.findAffected, g.findQuestions} {
		if err := step(ctx); err != nil || g.size > size {
			return err
		}
	}
	return nil
}

// weighsOnAll reports whether a source has posts, whose number is part of every weight, or exclusions, which bind other sources.
func weighsOnAll(source store.SourceChange) bool {
	return slices.ContainsFunc([]*graph.Facts{source.Before, source.After}, func(f *graph.Facts) bool {
		return f != nil && len(f.Questions)+len(f.Answers)+len(f.Users)+len(f.Exclusions) > 0
	})
}

// seed takes what the changed records can join or name, and its parents and children.
func (g *gatherer) seed(ctx context.Context) error {
	for _, source := range g.change.Sources {
		for _, facts := range []*graph.Facts{source.Before, source.After} {
			if facts == nil {
				continue
			}
			if err := g.grow(len(facts.Classes) + len(facts.Mappings)); err != nil {
				return err
			}
			g.follow(facts)
		}
	}
	parents := g.unclimbed
	if err := g.seek(ctx); err != nil {
		return err
	}
	for _, code := range g.codes {
		g.want(directory.Child(code))
	}
	g.want(idKeys(parents...)...)
	was, is := g.shelf.Outline.Mined, g.change.Mined
	for _, mined := range []graph.Mined{was.Without(is), is.Without(was)} {
		if err := g.seedMined(ctx, mined); err != nil {
			return err
		}
	}
	g.want(idKeys(index.TaggingCodes()...)...)
	g.want(directory.CHV())
	return g.seek(ctx)
}

func (g *gatherer) seedMined(ctx context.Context, mined graph.Mined) error {
	terms := 0
	for _, run := range mined.Runs {
		for _, c := range run.Candidates {
			g.want(directory.Term(c.Term), directory.Term(c.PairedWith))
		}
		terms += len(run.Candidates)
	}
	for _, clustering := range mined.Clusterings {
		for _, t := range clustering.Terms {
			g.want(directory.Term(t.Text))
		}
		terms += len(clustering.Terms)
	}
	for _, experts := range mined.Experts {
		if err := g.takeUsers(ctx, experts.Source); err != nil {
			return err
		}
	}
	return g.grow(terms)
}

func (g *gatherer) build(ctx context.Context) error {
	held, err := g.sources(ctx)
	if err != nil {
		return err
	}
	before, after := *g.shelf.Outline, *g.shelf.Outline
	before.Sources, after.Sources, after.Mined = held, slices.Clone(held), g.change.Mined
	for _, source := range g.change.Sources {
		before.Put(source.Name, source.Before)
		after.Put(source.Name, source.After)
	}
	g.Excerpt = Excerpt{index.Build(&before), index.Build(&after), after.Sources}
	g.annotators = []*annotate.Annotator{g.Before.Annotator(), g.After.Annotator()}
	if len(before.Decisions) > 0 { // how often terms are written is counted without them
		g.annotators = append(g.annotators, g.Before.Annotator().With(nil), g.After.Annotator().With(nil))
	}
	return nil
}
