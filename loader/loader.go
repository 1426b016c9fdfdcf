// Package loader changes what the graph holds. It compares what was read or
// mined with the stored records, builds the index before and after, and has
// the store write the difference.
package loader

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"sync"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/store"
)

// Loader changes one database.
type Loader struct {
	Store *store.Store
	// Tagging takes effect with the next load, unload or repair.
	Tagging graph.Tagging
	// Waiting, unless nil, is called when another process has the turn.
	Waiting func()
	// Progress, unless nil, is told how many nodes and edges are written, of how many.
	Progress func(done, total int)
}

// Outcome is what a change did to the graph as a whole.
type Outcome struct {
	Written store.Written `json:"written"`
	// Totals is nil where nothing had to change.
	Totals *Totals `json:"totals,omitempty"`
	// Lost are the decisions that the change leaves without a target. They
	// stay in the log, and apply again when their target returns.
	Lost []LostDecision `json:"lostDecisions,omitempty"`
}

// Totals counts what the graph holds.
type Totals struct {
	Concepts  int `json:"concepts"`
	Questions int `json:"questions"`
	Tagged    int `json:"taggedQuestions"`
}

// LostDecision is a decision whose concept, term or cluster is not loaded.
type LostDecision struct {
	Seq     int    `json:"seq"`
	Summary string `json:"summary"`
}

// plan is a change to the records.
type plan struct {
	store.Change
	before  *graph.Records
	mined   graph.Mined
	tagging graph.Tagging
}

// planner fills in a plan that so far changes nothing.
type planner func(*plan) error

func (l *Loader) makePlan(ctx context.Context, fill planner) (*plan, error) {
	records, state, err := l.Store.Read(ctx)
	if err != nil {
		return nil, err
	}
	p := &plan{Change: store.Change{From: state, Progress: l.Progress}, before: records, mined: records.Mined, tagging: records.Tagging}
	return p, fill(p)
}

func (p *plan) rebuilds() bool {
	return len(p.Sources) > 0 || p.tagging.ConsumerFilter != p.before.Tagging.ConsumerFilter ||
		!slices.Equal(p.tagging.DropTypes, p.before.Tagging.DropTypes)
}

func (p *plan) idle() bool {
	was, is := p.before.Mined, p.mined
	return !p.rebuilds() && !p.Repair && !p.From.Unsettled &&
		slices.Equal(was.Runs, is.Runs) && slices.Equal(was.Clusterings, is.Clusterings) && slices.Equal(was.Experts, is.Experts)
}

// change plans before it asks for its turn, so that a change with nothing to
// do, a refused one and a dry run write nothing at all.
func (l *Loader) change(ctx context.Context, dryRun bool, fill planner) (Outcome, error) {
	p, err := l.makePlan(ctx, fill)
	if err != nil || p.idle() {
		return Outcome{}, err
	}
	if dryRun {
		p.buildIndexes()
		return p.outcome(store.Preview(p.Change)), nil
	}
	var building sync.WaitGroup // while the turn is taken, which as a rule finds the state unchanged
	building.Go(p.buildIndexes)
	defer building.Wait()
	writer, err := l.Store.Lock(ctx, l.Waiting)
	if err != nil {
		return Outcome{}, err
	}
	defer writer.Unlock(ctx)
	state, err := l.Store.State(ctx)
	if err != nil {
		return Outcome{}, err
	}
	if building.Wait(); !reflect.DeepEqual(state, p.From) {
		if p, err = l.makePlan(ctx, fill); err != nil || p.idle() {
			return Outcome{}, err
		}
		p.buildIndexes()
	}
	_, written, err := writer.Commit(ctx, p.Change)
	return p.outcome(written), err
}

func (p *plan) buildIndexes() {
	if !p.rebuilds() {
		p.Before = index.Build(p.before)
		p.After = p.Before.WithMined(p.mined)
		return
	}
	after := *p.before
	after.Mined, after.Tagging = p.mined, p.tagging
	for _, source := range p.Sources {
		after.Sources = put(after.Sources, source.Name, source.After, func(f *graph.Facts) string { return f.Source.Name })
	}
	var both sync.WaitGroup
	both.Go(func() { p.Before = index.Build(p.before) })
	p.After = index.Build(&after)
	both.Wait()
}

// put returns a copy of a list in order of name, with item under a name or,
// where item is nil, with nothing under it.
func put[T any](list []*T, name string, item *T, nameOf func(*T) string) []*T {
	list = slices.DeleteFunc(slices.Clone(list), func(old *T) bool { return nameOf(old) == name })
	if item != nil {
		list = append(list, item)
	}
	slices.SortFunc(list, func(a, b *T) int { return cmp.Compare(nameOf(a), nameOf(b)) })
	return list
}

func (p *plan) outcome(written store.Written) Outcome {
	o := Outcome{Written: written, Totals: &Totals{Concepts: p.After.Vocabulary().Count(), Questions: len(p.After.Questions())}}
	for _, q := range p.After.Questions() {
		if len(p.After.Tags(q.No)) > 0 {
			o.Totals.Tagged++
		}
	}
	earlier := p.Before.Lost()
	for _, d := range p.After.Lost() {
		if !slices.ContainsFunc(earlier, func(e graph.Decision) bool { return e.Seq == d.Seq }) {
			o.Lost = append(o.Lost, LostDecision{d.Seq, d.Summary})
		}
	}
	return o
}

// Repair makes the nodes and edges say what the records do, after someone has
// changed them by hand, and applies the tagging rules.
func (l *Loader) Repair(ctx context.Context) (Outcome, error) {
	return l.change(ctx, false, func(p *plan) error {
		p.Repair, p.tagging = true, l.Tagging
		return nil
	})
}
