package loader

import (
	"context"
	"fmt"
	"slices"

	"healthlex/graph"
)

func runName(r *graph.Run) string               { return r.Name }
func clusteringName(c *graph.Clustering) string { return c.Name }
func expertsName(e *graph.Experts) string       { return e.Source }

// SaveRun stores a miner's candidates in place of any run with that name.
// Reviews are untouched.
func (l *Loader) SaveRun(ctx context.Context, run *graph.Run) (Outcome, error) {
	kept := &graph.Run{Name: run.Name, Candidates: slices.DeleteFunc(slices.Clone(run.Candidates), func(c graph.Candidate) bool {
		return max(len(c.Term), len(c.PairedWith)) > graph.MaxTermBytes
	})}
	return l.change(ctx, false, func(p *plan) error {
		p.mined.Runs = put(p.mined.Runs, run.Name, kept, runName)
		return nil
	})
}

// SaveClustering stores a clustering in place of any with that name. Curators'
// edits apply to it as far as their terms are in it.
func (l *Loader) SaveClustering(ctx context.Context, c *graph.Clustering) (Outcome, error) {
	return l.change(ctx, false, func(p *plan) error {
		p.mined.Clusterings = put(p.mined.Clusterings, c.Name, c, clusteringName)
		return nil
	})
}

// SaveExperts stores the roles and scores of a forum's users.
func (l *Loader) SaveExperts(ctx context.Context, e *graph.Experts) (Outcome, error) {
	return l.change(ctx, false, func(p *plan) error {
		if p.before.Source(e.Source) == nil {
			return unknownSource(p.before, e.Source)
		}
		p.mined.Experts = put(p.mined.Experts, e.Source, e, expertsName)
		return nil
	})
}

// Drop removes the run of candidates, the clustering and the forum's roles that have a name.
func (l *Loader) Drop(ctx context.Context, name string) (Outcome, error) {
	return l.change(ctx, false, func(p *plan) error {
		was := p.mined
		if !was.Has(name) {
			return fmt.Errorf("nothing mined is named %q: see `healthlex mine list`", name)
		}
		p.mined = graph.Mined{
			Runs:        put(was.Runs, name, nil, runName),
			Clusterings: put(was.Clusterings, name, nil, clusteringName),
			Experts:     put(was.Experts, name, nil, expertsName),
		}
		return nil
	})
}
