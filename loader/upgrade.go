package loader

import (
	"context"
	"slices"

	"healthlex/graph/notation"
	"healthlex/graph/store"
)

// Upgrade brings what an earlier release stored up to this one's format, and its
// nodes and edges up to this one's rules. Like any change, it is whole or not made.
func (l *Loader) Upgrade(ctx context.Context) (Outcome, error) {
	return l.apply(ctx, false, func(p *plan) error {
		if p.Upgrade = p.From.Outdated(); p.Upgrade && p.From.Format == 1 {
			return p.leaveFormat1(ctx)
		}
		return nil
	})
}

// leaveFormat1 decodes the HTML entities that it kept in posts, finishes its
// erasures, which took sentences and left terms, and has each decision record what its codes mean.
func (p *plan) leaveFormat1(ctx context.Context) error {
	for _, name := range p.From.SourceNames() {
		before, err := p.stored.WithBodies(ctx, name)
		if err != nil {
			return err
		}
		after := *before
		after.Questions, after.Answers, after.Users = slices.Clone(after.Questions), slices.Clone(after.Answers), slices.Clone(after.Users)
		if notation.DecodePosts(&after); !compareSources(before, &after).Unchanged {
			p.Sources = append(p.Sources, store.SourceChange{Name: name, Before: before, After: &after})
		}
	}
	p.forgotEarlier, p.recordMeanings = true, true
	return nil
}
