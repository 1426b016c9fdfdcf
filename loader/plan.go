package loader

import (
	"context"
	"slices"
	"sync"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/projection"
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
	// posted, in place of Sources, are a few posts for the journal, with those that they replace.
	posted []store.SourceChange
	dryRun bool
	// edited are questions as a miner read them, which are now otherwise or gone.
	edited []graph.Question
	// rewritesLog says that an erasure has changed a decision.
	rewritesLog bool
	// adopted are the decisions that keep a term which only erased posts had.
	adopted []graph.Decision
	// forgotEarlier and recordMeanings finish what format 1 left undone.
	forgotEarlier, recordMeanings bool
}

// planner fills in a plan that so far changes nothing.
type planner func(*plan) error

// makePlan also builds the indexes of a plan that is not idle.
func (l *Loader) makePlan(ctx context.Context, dryRun bool, fill planner) (p *plan, err error) {
	err = l.Store.WithSnapshot(ctx, func(stored *store.Snapshot) error {
		p = &plan{Change: store.Change{From: stored.State, Progress: l.Progress}, store: l.Store, stored: stored, dryRun: dryRun}
		p.mined, p.log, p.tagging = stored.Outline.Mined, stored.Outline.Decisions, stored.Outline.Tagging
		if err := fill(p); err != nil || p.idle() {
			return err
		}
		if err := p.eraseFromRecords(ctx); err != nil {
			return err
		}
		return l.makeIndexes(ctx, p)
	})
	return p, err
}

func (p *plan) retags() bool {
	was := p.From.Tagging
	return p.tagging.ConsumerFilter != was.ConsumerFilter || !slices.Equal(p.tagging.DropTypes, was.DropTypes)
}

func (p *plan) rewritesMined() bool {
	was, is := p.stored.Outline.Mined, p.mined
	return !slices.Equal(was.Runs, is.Runs) || !slices.Equal(was.Clusterings, is.Clusterings) || !slices.Equal(was.Experts, is.Experts)
}

func (p *plan) idle() bool {
	return len(p.Sources)+len(p.posted)+len(p.Forgotten) == 0 && !p.retags() && !p.Repair && !p.Upgrade && !p.From.Unsettled && !p.rewritesMined()
}

func (l *Loader) makeIndexes(ctx context.Context, p *plan) error {
	if p.Before == nil && !p.Repair {
		p.Before, _ = p.stored.SavedIndex()
	}
	before := func() {}
	if p.Before == nil {
		stored, err := p.stored.Foundation(ctx)
		if err != nil {
			return err
		}
		before = sync.OnceFunc(func() { p.Before = index.Build(stored) })
	}
	if len(p.Sources)+len(p.posted) == 0 && !p.retags() && !p.Upgrade {
		before()
		p.After = p.Before.WithMined(p.mined)
		return nil
	}
	if p.mayBeSmall() {
		if before(); l.overlay(ctx, p) {
			return nil
		}
	}
	var beside sync.WaitGroup // much of a build uses one processor
	defer beside.Wait()
	beside.Go(func() {
		before()
		p.Digests = projection.DigestsOf(p.Before)
	})
	records, err := p.stored.Records(ctx)
	if err == nil {
		p.After = index.Build(p.applyTo(*records))
	}
	return err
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
