// Package loader changes what the graph holds. It compares what was read or
// mined with the stored records, makes the index after from the one before or
// anew, and has the store write the difference.
package loader

import (
	"context"
	"errors"
	"reflect"
	"slices"

	"healthlex/config"
	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/projection"
	"healthlex/graph/store"
	"healthlex/internal/progress"
)

// Loader changes one database.
type Loader struct {
	Store *store.Store
	// Tagging is what the user has set. It takes effect with the next load, unload or repair.
	Tagging config.Tagging
	// Derived are erased with the posts that they may come from.
	Derived []Derived
	// Erasures is the state's count from before any posts were read for a result that is to be saved.
	Erasures int
	// Read, unless nil, is the index that such a result was worked out from.
	Read *index.Index
	// Embed, unless nil, gives a few new posts their vectors, which are then stored with them.
	Embed func(context.Context, ...*graph.Facts) (store.EntryVectors, error)
	// Waiting, unless nil, is called when another process has the turn.
	Waiting func()
	// Progress, unless nil, is told how many nodes and edges are written, of how many.
	Progress progress.Func
}

// Outcome is what a change did to the graph as a whole.
type Outcome struct {
	Written projection.Written `json:"written"`
	// Totals is nil where nothing had to change.
	Totals *graph.Totals `json:"totals,omitempty"`
	// Lost are the decisions that the change leaves without a target. They
	// stay in the log, and apply again when their target returns.
	Lost []NamedDecision `json:"lostDecisions,omitempty"`
	// Tagging is the new rules, where the change set others.
	Tagging *TaggingRules `json:"tagging,omitempty"`
	// SilentServers counts those that did not say that they had dropped the erased posts, and are taken for dead.
	SilentServers int `json:"silentServers,omitempty"`
	// Holds lists the graph's sources, unless nothing had to change.
	Holds []graph.SourceState `json:"-"`
}

// NamedDecision is a decision as a report gives it.
type NamedDecision struct {
	Seq     int    `json:"seq"`
	Summary string `json:"summary"`
}

// change makes a change to a database of this release's format.
func (l *Loader) change(ctx context.Context, dryRun bool, fill planner) (Outcome, error) {
	return l.apply(ctx, dryRun, func(p *plan) error {
		if p.From.Outdated() {
			return errors.New("an earlier release's database was restored while this ran: run it again")
		}
		return fill(p)
	})
}

// apply plans before it asks for its turn, so that a change with nothing to
// do, a refused one and a dry run write nothing at all.
func (l *Loader) apply(ctx context.Context, dryRun bool, fill planner) (Outcome, error) {
	p, err := l.makePlan(ctx, dryRun, fill)
	if err != nil || p.idle() {
		return Outcome{}, err
	}
	if dryRun {
		return p.outcome(p.Preview()), nil
	}
	writer, err := l.Store.Lock(ctx, l.Waiting)
	if err != nil {
		return Outcome{}, err
	}
	defer writer.Unlock(ctx)
	state, err := l.Store.State(ctx)
	if err != nil {
		return Outcome{}, err
	}
	if !reflect.DeepEqual(state, p.From) {
		if p, err = l.makePlan(ctx, dryRun, fill); err != nil || p.idle() {
			return Outcome{}, err
		}
	}
	if p.Erases {
		if err := l.eraseDerived(ctx, writer, &p.Change); err != nil {
			return Outcome{}, err
		}
	}
	next, written, err := writer.Commit(ctx, p.Change)
	if err == nil && p.From.Erasures == l.Erasures {
		l.Erasures = next.Erasures
	}
	return p.outcome(written), err
}

func (p *plan) outcome(written projection.Written) Outcome {
	o := Outcome{Written: written, Totals: new(p.After.Totals()), Holds: p.After.Sources()}
	if p.retags() && p.From.Tagging.DropTypes != nil {
		o.Tagging = new(TaggingRules(p.tagging))
	}
	earlier := p.Before.Lost()
	for _, d := range p.After.Lost() {
		if !slices.ContainsFunc(earlier, func(e graph.Decision) bool { return e.Seq == d.Seq }) {
			o.Lost = append(o.Lost, NamedDecision{d.Seq, d.Summary})
		}
	}
	return o
}

// Repair makes the nodes and edges say what the records do, after someone has
// changed them by hand, and applies the tagging rules.
func (l *Loader) Repair(ctx context.Context) (Outcome, error) {
	return l.change(ctx, false, func(p *plan) error {
		p.Repair, p.tagging = true, withSettings(p.tagging, l.Tagging)
		return nil
	})
}
