package loader

import (
	"context"
	"fmt"
	"slices"

	"healthlex/graph"
	"healthlex/graph/index"
)

// save is the one way in for what a miner found.
func (l *Loader) save(ctx context.Context, fill planner) (Outcome, error) {
	return l.change(ctx, false, func(p *plan) error {
		if p.From.Erasures != l.Erasures {
			return ErrErased
		}
		if err := p.noteEdits(ctx, l.Read); err != nil {
			return err
		}
		return fill(p)
	})
}

// noteEdits finds the questions of an earlier index that have since been edited or dropped.
func (p *plan) noteEdits(ctx context.Context, earlier *index.Index) (err error) {
	if earlier == nil {
		return nil
	}
	if p.Before, err = p.stored.Index(ctx); err != nil {
		return err
	}
	for _, was := range earlier.Questions() {
		if is, found := p.Before.Question(was.ID); !found || !is.Equal(was.Question) {
			p.edited = append(p.edited, *was.Question)
		}
	}
	return nil
}

// SaveRun stores a miner's candidates in place of any run with that name.
// Reviews are untouched.
func (l *Loader) SaveRun(ctx context.Context, run *graph.Run) (Outcome, error) {
	kept := &graph.Run{Name: run.Name, Candidates: slices.DeleteFunc(slices.Clone(run.Candidates), func(c graph.Candidate) bool {
		return max(len(c.Term), len(c.PairedWith)) > graph.MaxTermBytes
	})}
	return l.save(ctx, func(p *plan) error {
		p.mined.PutRun(run.Name, kept)
		return nil
	})
}

// SaveClustering stores a clustering in place of any with that name. Curators'
// edits apply to it as far as their terms are in it.
func (l *Loader) SaveClustering(ctx context.Context, c *graph.Clustering) (Outcome, error) {
	return l.save(ctx, func(p *plan) error {
		p.mined.PutClustering(c.Name, c)
		return nil
	})
}

// SaveExperts stores the roles and scores of a forum's users.
func (l *Loader) SaveExperts(ctx context.Context, e *graph.Experts) (Outcome, error) {
	return l.save(ctx, func(p *plan) error {
		if p.stored.Outline.Source(e.Source) == nil {
			return unknownSource(p.stored.Outline, e.Source)
		}
		p.mined.PutExperts(e.Source, e)
		return nil
	})
}

// Drop removes the run of candidates, the clustering and the forum's roles that have a name.
func (l *Loader) Drop(ctx context.Context, name string) (Outcome, error) {
	return l.change(ctx, false, func(p *plan) error {
		if !p.mined.Has(name) {
			return fmt.Errorf("nothing mined is named %q: see `healthlex mine list`", name)
		}
		p.mined.PutRun(name, nil)
		p.mined.PutClustering(name, nil)
		p.mined.PutExperts(name, nil)
		return nil
	})
}
