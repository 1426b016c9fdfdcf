package loader

import (
	"context"
	"errors"
	"slices"
	"sync"

	"healthlex/graph"
	"healthlex/graph/excerpt"
	"healthlex/graph/index"
	"healthlex/graph/store"
)

// plan is a change to the records.
type plan struct {
	store.Change
	shelf   *store.Shelf
	mined   graph.Mined
	tagging graph.Tagging
}

// planner fills in a plan that so far changes nothing.
type planner func(*plan) error

// makePlan also builds the indexes of a plan that is not idle.
func (l *Loader) makePlan(ctx context.Context, fill planner) (p *plan, err error) {
	err = l.Store.WithShelf(ctx, func(shelf *store.Shelf) error {
		p = &plan{Change: store.Change{From: shelf.State, Progress: l.Progress}, shelf: shelf, mined: shelf.Outline.Mined, tagging: shelf.Outline.Tagging}
		if err := fill(p); err != nil || p.idle() {
			return err
		}
		if err := p.buildExcerpt(ctx); !errors.Is(err, excerpt.ErrTooWide) {
			return err
		}
		return p.buildWhole(ctx)
	})
	return p, err
}

func (p *plan) retags() bool {
	was := p.From.Tagging
	return p.tagging.ConsumerFilter != was.ConsumerFilter || !slices.Equal(p.tagging.DropTypes, was.DropTypes)
}

func (p *plan) idle() bool {
	was, is := p.shelf.Outline.Mined, p.mined
	return len(p.Sources) == 0 && !p.retags() && !p.Repair && !p.From.Unsettled &&
		slices.Equal(was.Runs, is.Runs) && slices.Equal(was.Clusterings, is.Clusterings) && slices.Equal(was.Experts, is.Experts)
}

func (p *plan) buildExcerpt(ctx context.Context) error {
	if p.Repair || p.retags() {
		return excerpt.ErrTooWide
	}
	e, err := excerpt.Gather(ctx, p.shelf, excerpt.Change{Sources: p.Sources, Mined: p.mined})
	p.Before, p.After, p.Held, p.Excerpt = e.Before, e.After, e.Sources, err == nil
	return err
}

func (p *plan) buildWhole(ctx context.Context) error {
	before, err := p.shelf.Records(ctx)
	if err != nil {
		return err
	}
	after := *before
	after.Mined, after.Tagging = p.mined, p.tagging
	for _, source := range p.Sources {
		after.Put(source.Name, source.After)
	}
	p.Held = after.Sources
	if len(p.Sources) == 0 && !p.retags() {
		p.Before = index.Build(before)
		p.After = p.Before.WithMined(p.mined)
		return nil
	}
	var both sync.WaitGroup
	both.Go(func() { p.Before = index.Build(before) })
	p.After = index.Build(&after)
	both.Wait()
	return nil
}
