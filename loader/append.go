package loader

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"healthlex/graph"
	"healthlex/graph/erasure"
	"healthlex/graph/feed"
	"healthlex/graph/store"
	"healthlex/loader/read"
)

// Append adds what was read to each source, in place of any post or user with the same id, and removes nothing.
func (l *Loader) Append(ctx context.Context, results []read.Result, opts Options) (Report, error) {
	if err := checkNames(results); err != nil {
		return Report{}, err
	}
	additions := make([]feed.Addition, len(results))
	for i, result := range results {
		if f := result.Facts; len(f.Classes)+len(f.Mappings)+len(f.Exclusions) > 0 {
			return Report{}, fmt.Errorf("%s: --append takes questions, answers and users, and this is a vocabulary: load its whole file again", f.Source.Origin)
		}
		additions[i].Facts = result.Facts
	}
	report, err := l.Add(ctx, opts.DryRun, additions...)
	for i, source := range report.Sources {
		maps.Copy(source.Skipped, results[i].Skips)
	}
	return report, err
}

// Add is Append for posts that come from no file.
func (l *Loader) Add(ctx context.Context, dryRun bool, additions ...feed.Addition) (report Report, err error) {
	report.DryRun = dryRun
	report.Outcome, err = l.change(ctx, dryRun, func(p *plan) (err error) {
		if p.Before, err = p.stored.Index(ctx); err != nil {
			return err
		}
		batch, whole := feed.NewBatch(p.Before, p.From, l.Store.AnswerBodies), false
		batch.Finishes = true
		p.tagging, report.Sources = withSettings(p.tagging, l.Tagging), nil
		for _, addition := range additions {
			added, err := batch.Add(ctx, addition)
			if err != nil {
				return err
			}
			s := addition.Facts.Source
			whole, report.Sources = whole || len(addition.Facts.Friendships) > 0 || isLoading(p, s.Name), append(report.Sources, SourceReport{
				Name: s.Name, Format: s.Format, Read: addition.Facts.Count(), Added: added.Added, Changed: added.Changed,
				Unchanged: added.Added.Posts()+added.Changed.Posts() == 0, Skipped: withErasures(nil, added.Forgotten),
			})
		}
		if !whole && !p.retags() && p.fitsJournal(batch.Sources()) && !feed.Rewords(p.Before, batch.Sources()) {
			p.posted = batch.Sources()
			return nil
		}
		return p.addToRecords(ctx, batch.Sources(), additions, report.Sources)
	})
	return report, err
}

// addToRecords plans each source anew, with what changes of its posts and with the friendships that are added to it.
func (p *plan) addToRecords(ctx context.Context, posted []store.SourceChange, additions []feed.Addition, reports []SourceReport) error {
	for i, addition := range additions {
		facts, _ := erasure.WithoutForgotten(addition.Facts, p.From.Forgotten)
		before, err := p.stored.WithBodies(ctx, facts.Source.Name)
		if err != nil {
			return err
		}
		after := cmp.Or(before, &graph.Facts{Source: facts.Source}).With(&graph.Facts{Source: facts.Source, Friendships: facts.Friendships})
		if at := slices.IndexFunc(posted, func(c store.SourceChange) bool { return c.Name == facts.Source.Name }); at >= 0 {
			after = after.With(posted[at].After)
		} else if before == nil || len(after.Friendships) == len(before.Friendships) && !isLoading(p, facts.Source.Name) {
			continue
		}
		reports[i].Unchanged, p.Sources = false, append(p.Sources, store.SourceChange{Name: facts.Source.Name, Before: before, After: after})
	}
	return nil
}
