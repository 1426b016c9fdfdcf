package loader

// Which changes are small enough to be laid over the saved index.

import (
	"cmp"
	"context"
	"slices"

	"healthlex/graph"
	"healthlex/graph/feed"
	"healthlex/graph/store"
	"healthlex/graph/vocabulary"
)

// Until a fold, the journal's posts count for nothing in the ranking of terms and the rarity of words. So
// beyond fewPosts, a load leaves no more there than a postsShare, as a divisor, of those that are stored.
const (
	fewPosts   = 20
	postsShare = 20
)

func (p *plan) fitsJournal(posted []store.SourceChange) bool {
	posts, stored := p.From.Journal.Posts, 0
	for _, source := range posted {
		posts += source.After.Count().Posts()
	}
	for _, source := range p.Before.Sources() {
		stored += source.Posts()
	}
	return len(posted) == 0 || posts <= min(p.From.JournalRoom(), max(fewPosts, stored/postsShare))
}

// mayBeSmall rules out, without an index, a plan that touches more than posts and small tables.
func (p *plan) mayBeSmall() bool {
	whole := func(source store.SourceChange) bool {
		return source.After != nil && len(source.After.Classes) > vocabulary.SmallRows || isLoading(p, source.Name)
	}
	return p.posted != nil || !p.retags() && !p.Upgrade && !p.Repair && !p.Erases && !p.From.Unsettled &&
		!p.rewritesMined() && !p.rewritesLog && !slices.ContainsFunc(p.Sources, whole)
}

// overlay makes the plan a small change, if it is one.
func (l *Loader) overlay(ctx context.Context, p *plan) bool {
	if posted, only := onlyPosts(p.Sources); only && p.fitsJournal(posted) {
		p.posted = posted
	}
	if p.posted == nil {
		return p.overlayTables()
	}
	var vectors store.EntryVectors
	if l.Embed != nil && !p.dryRun {
		var posts []*graph.Facts
		for _, source := range p.posted {
			posts = append(posts, source.After)
		}
		vectors, _ = l.Embed(ctx, posts...) // what has no vector is embedded after the load, which also reports why it cannot be
	}
	p.Change = feed.Change(p.Before, p.From, p.posted, vectors)
	p.Progress = l.Progress
	return true
}

// onlyPosts returns what some sources gain and replace, if that is posts and users and they change in no other way.
func onlyPosts(sources []store.SourceChange) (posted []store.SourceChange, only bool) {
	for _, source := range sources {
		if source.After == nil {
			return nil, false
		}
		before := cmp.Or(source.Before, &graph.Facts{Source: source.After.Source})
		is, was := feed.Differing(before, source.After)
		if is.Count().Posts() == 0 || !compareSources(before.With(is), source.After).Unchanged || before.Source != source.After.Source {
			return nil, false
		}
		posted = append(posted, store.SourceChange{Name: source.Name, Before: was, After: is})
	}
	return posted, len(posted) > 0
}

func (p *plan) overlayTables() bool {
	tables := graph.Records{Sources: p.Before.Tables()}
	for _, source := range p.Sources {
		if source.Before != nil && tables.Source(source.Name) == nil {
			return false
		}
		tables.Put(source.Name, source.After)
	}
	after, delta, small := p.Before.WithTables(tables.Sources)
	if small {
		p.After, p.Delta = after, new(delta())
	}
	return small
}
