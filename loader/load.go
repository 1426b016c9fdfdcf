package loader

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/store"
	"healthlex/graph/vocabulary"
	"healthlex/loader/read"
)

// maxCycles is how many is-a cycles a report lists for a source.
const maxCycles = 20

// Options are the choices of a load.
type Options struct {
	// DryRun reports what would change, and writes nothing.
	DryRun bool
	// Replace allows a reload that drops over a fifth of a source.
	Replace bool
}

// Report is what a load did, or would do.
type Report struct {
	Sources []SourceReport `json:"sources"`
	DryRun  bool           `json:"dryRun"`
	Outcome
}

// SourceReport is what a load did to one source.
type SourceReport struct {
	Name      string       `json:"name"`
	Format    graph.Format `json:"format"`
	Version   string       `json:"version,omitempty"`
	Licence   string       `json:"licence,omitempty"`
	Unchanged bool         `json:"unchanged"`
	Read      graph.Counts `json:"read"`
	Added     graph.Counts `json:"added"`
	Changed   graph.Counts `json:"changed"`
	Removed   graph.Counts `json:"removed"`
	Skipped   graph.Skips  `json:"skipped"`
	// Cycles are chains of codes in which each is a kind of the next, and the last of the first.
	Cycles [][]string `json:"cycles,omitempty"`
}

// Load makes each source hold exactly the facts that were read for it. The
// sources take effect together, and none does if one is refused.
func (l *Loader) Load(ctx context.Context, results []read.Result, opts Options) (Report, error) {
	if err := checkNames(results); err != nil {
		return Report{}, err
	}
	report := Report{DryRun: opts.DryRun}
	var err error
	report.Outcome, err = l.change(ctx, opts.DryRun, func(p *plan) error {
		p.tagging, report.Sources = l.Tagging, nil
		for _, result := range results {
			source, err := l.planSource(ctx, p, result, opts)
			if err != nil {
				return err
			}
			report.Sources = append(report.Sources, source)
		}
		return nil
	})
	return report, err
}

func checkNames(results []read.Result) error {
	origins := map[string]string{}
	for _, result := range results {
		source := result.Facts.Source
		if strings.EqualFold(source.Name, graph.Curators) {
			return fmt.Errorf("%s: the source name %q is kept for curators' decisions: give another with --source", source.Origin, source.Name)
		}
		if other, taken := origins[source.Name]; taken {
			return fmt.Errorf("%s and %s would both be the source %q: load them one at a time, each with its own --source",
				other, source.Origin, source.Name)
		}
		origins[source.Name] = source.Origin
	}
	return nil
}

func (l *Loader) planSource(ctx context.Context, p *plan, result read.Result, opts Options) (SourceReport, error) {
	source := result.Facts.Source
	before, err := l.storedSource(ctx, p, source.Name)
	if err != nil {
		return SourceReport{}, err
	}
	after, erased := withoutForgotten(result.Facts, p.From.Forgotten)
	report := compareSources(before, after)
	report.Skipped, report.Cycles = withErasures(result.Skips, erased), vocabulary.Cycles(after.Classes, maxCycles)
	switch {
	case report.Unchanged && !isLoading(p, source.Name):
		return report, nil
	case before == nil || report.Unchanged:
	case result.Stem && before.Source.Origin != source.Origin:
		return report, fmt.Errorf("%s: the source %q was loaded from %s: name this one with --source, or pass --source %[2]s to replace that one",
			source.Origin, source.Name, before.Source.Origin)
	case !opts.Replace:
		if err := checkLoss(before, after); err != nil {
			return report, err
		}
	}
	report.Unchanged = false
	p.Sources = append(p.Sources, store.SourceChange{Name: source.Name, Before: before, After: after})
	p.mined = withoutVanished(p.mined, before, after)
	return report, nil
}

// storedSource returns a complete source with its answers' bodies, or nil.
func (l *Loader) storedSource(ctx context.Context, p *plan, name string) (*graph.Facts, error) {
	facts := p.before.Source(name)
	if facts == nil {
		return nil, nil
	}
	return l.Store.WithBodies(ctx, p.From, facts)
}

func isLoading(p *plan, name string) bool {
	return slices.ContainsFunc(p.From.Loading, func(s graph.Source) bool { return s.Name == name })
}

// Unload removes a source, whether or not its load was complete, and what was
// mined of its users: their roles, and quotations of their posts.
func (l *Loader) Unload(ctx context.Context, name string, dryRun bool) (Report, error) {
	report := Report{DryRun: dryRun}
	var err error
	report.Outcome, err = l.change(ctx, dryRun, func(p *plan) error {
		before, err := l.storedSource(ctx, p, name)
		if err != nil {
			return err
		}
		if before == nil && !isLoading(p, name) {
			return unknownSource(p.before, name)
		}
		removal := compareSources(before, &graph.Facts{Source: graph.Source{Name: name}})
		removal.Unchanged = false
		report.Sources = []SourceReport{removal}
		p.Sources, p.tagging = []store.SourceChange{{Name: name, Before: before}}, l.Tagging
		p.mined = withoutVanished(p.mined, before, nil)
		p.mined.Experts = put(p.mined.Experts, name, nil, expertsName)
		return nil
	})
	return report, err
}

func unknownSource(records *graph.Records, name string) error {
	if name == graph.Curators {
		return fmt.Errorf("%q holds the curators' decisions, which are undone one at a time", name)
	}
	names := make([]string, len(records.Sources))
	for i, facts := range records.Sources {
		names[i] = facts.Source.Name
	}
	if len(names) == 0 {
		return fmt.Errorf("no source is named %q: nothing is loaded", name)
	}
	return fmt.Errorf("no source is named %q: there are %s", name, strings.Join(names, ", "))
}

// Source returns all the stored facts of a source, answers' bodies included.
func (l *Loader) Source(ctx context.Context, name string) (facts *graph.Facts, err error) {
	_, err = l.makePlan(ctx, func(p *plan) error {
		if facts, err = l.storedSource(ctx, p, name); err == nil && facts == nil {
			err = unknownSource(p.before, name)
		}
		return err
	})
	return facts, err
}
