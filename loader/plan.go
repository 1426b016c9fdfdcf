package loader

import (
	"context"
	"slices"
	"sync"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/store"
	"healthlex/graph/vocabulary"
)

// plan is a change to the records.
type plan struct {
	store.Change
	store   *store.Store
	stored  *store.Snapshot
	mined   graph.Mined
	log     []graph.Decision
	tagging graph.Tagging
	// adopted are the decisions that keep a term which only erased posts had.
	adopted []graph.Decision
	// forgotEarlier and recordMeanings finish what format 1 left undone.
	forgotEarlier, recordMeanings bool
}

// planner fills in a plan that so far changes nothing.
type planner func(*plan) error

// makePlan also builds the indexes of a plan that is not idle.
func (l *Loader) makePlan(ctx context.Context, fill planner) (p *plan, err error) {
	err = l.Store.WithSnapshot(ctx, func(stored *store.Snapshot) error {
		p = &plan{Change: store.Change{From: stored.State, Progress: l.Progress}, store: l.Store, stored: stored}
		p.mined, p.log, p.tagging = stored.Outline.Mined, stored.Outline.Decisions, stored.Outline.Tagging
		if err := fill(p); err != nil || p.idle() {
			return err
		}
		if err := p.eraseFromRecords(ctx); err != nil {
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
	return len(p.Sources)+len(p.Forgotten) == 0 && !p.retags() && !p.Repair && !p.Upgrade && !p.From.Unsettled &&
		slices.Equal(was.Runs, is.Runs) && slices.Equal(was.Clusterings, is.Clusterings) && slices.Equal(was.Experts, is.Experts)
}

func (p *plan) buildIndexes(ctx context.Context) error {
	saved, sameSources := false, len(p.Sources) == 0 && !p.retags() && !p.Upgrade
	if !p.Repair {
		p.Before, saved = p.stored.SavedIndex()
	}
	if saved && sameSources {
		p.After = p.Before.WithMined(p.mined)
		return nil
	}
	before, err := p.stored.Records(ctx)
	if err != nil {
		return err
	}
	var both sync.WaitGroup
	if !saved {
		both.Go(func() { p.Before = index.Build(before) })
	}
	if !sameSources {
		p.After = index.Build(p.applyTo(*before))
	}
	if both.Wait(); sameSources {
		p.After = p.Before.WithMined(p.mined)
	}
	return nil
}

// applyTo returns the records after the change.
func (p *plan) applyTo(records graph.Records) *graph.Records {
	records.Mined, records.Decisions, records.Tagging = p.mined, p.log, p.tagging
	for _, source := range p.Sources {
		records.Put(source.Name, source.After)
	}
	if p.recordMeanings {
		vocab := vocabulary.Resolve(records.Sources)
		records.Decisions = slices.Clone(records.Decisions)
		for i, d := range records.Decisions {
			records.Decisions[i] = vocab.WithMeanings(d)
		}
	}
	return &records
}
