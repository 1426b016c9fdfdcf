package loader

import (
	"context"
	"slices"
	"sync"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/store"
)

// plan is a change to the records.
type plan struct {
	store.Change
	stored  *store.Snapshot
	mined   graph.Mined
	tagging graph.Tagging
}

// planner fills in a plan that so far changes nothing.
type planner func(*plan) error

// makePlan also builds the indexes of a plan that is not idle.
func (l *Loader) makePlan(ctx context.Context, fill planner) (p *plan, err error) {
	err = l.Store.WithSnapshot(ctx, func(stored *store.Snapshot) error {
		p = &plan{Change: store.Change{From: stored.State, Progress: l.Progress}, stored: stored, mined: stored.Outline.Mined, tagging: stored.Outline.Tagging}
		if err := fill(p); err != nil || p.idle() {
			return err
		}
		return p.buildIndexes(ctx)
	})
	return p, err
}

func (p *plan) retags() bool {
	was := p.From.Tagging
	return p.tagging.ConsumerFilter != was.ConsumerFilter || !slices.Equal(p.tagging.DropTypes, was.DropTypes)
}

func (p *plan) idle() bool {
	was, is := p.stored.Outline.Mined, p.mined
	return len(p.Sources) == 0 && !p.retags() && !p.Repair && !p.From.Unsettled &&
		slices.Equal(was.Runs, is.Runs) && slices.Equal(was.Clusterings, is.Clusterings) && slices.Equal(was.Experts, is.Experts)
}

func (p *plan) buildIndexes(ctx context.Context) error {
	before, err := p.stored.Records(ctx)
	if err != nil {
		return err
	}
	after := *before
	after.Mined, after.Tagging = p.mined, p.tagging
	for _, source := range p.Sources {
		after.Put(source.Name, source.After)
	}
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
