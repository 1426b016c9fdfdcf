package loader

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/erasure"
	"healthlex/graph/index"
	"healthlex/graph/release"
	"healthlex/graph/store"
	"healthlex/graph/vocabulary"
	"healthlex/loader/format/table"
	"healthlex/loader/read"
)

// maxCycles is how many is-a cycles a report lists for a source.
const maxCycles = 20

// maxDepth bounds a chain of parents. Each tag counts for all its ancestors, so the
// work grows with the depth times the questions. Published vocabularies are some tens deep.
const maxDepth = 200

// Options are the choices of a load.
type Options struct {
	// DryRun reports what would change, and writes nothing.
	DryRun bool
	// Replace allows a reload that drops over a fifth of a source.
	Replace bool
	// Diff reports the concepts that change: with Restricted, those of restricted sources too.
	Diff, Restricted bool
}

// Report is what a load did, or would do.
type Report struct {
	Sources []SourceReport `json:"sources"`
	DryRun  bool           `json:"dryRun"`
	Outcome
	// Difference is there if it was asked for.
	Difference *release.Difference `json:"difference,omitempty"`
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
	// LostCUIs counts the CUIs that the source gave and that now find no concept, if they are over a fifth.
	LostCUIs int `json:"lostCuis,omitempty"`
	// Cycles are chains of codes in which each is a kind of the next, and the last of the first.
	Cycles [][]string `json:"cycles,omitempty"`
}

// Load makes each source hold exactly the facts that were read for it. The
// sources take effect together, and none does if one is refused.
func (l *Loader) Load(ctx context.Context, results []read.Result, opts Options) (Report, error) {
	if err := cmp.Or(checkNames(results), checkDepths(results)); err != nil {
		return Report{}, err
	}
	report := Report{DryRun: opts.DryRun}
	var planned *plan
	var err error
	report.Outcome, err = l.change(ctx, opts.DryRun, func(p *plan) error {
		planned, p.tagging, report.Sources = p, withSettings(p.tagging, l.Tagging), nil
		for _, result := range results {
			source, err := p.planSource(ctx, result, opts)
			if err != nil {
				return err
			}
			report.Sources = append(report.Sources, source)
		}
		return nil
	})
	for i, source := range report.Sources {
		if err == nil && !source.Unchanged {
			table.CountUnloadedParents(results[i].Facts, source.Skipped, func(code string) bool {
				_, found := planned.After.Vocabulary().Find(code)
				return found
			})
			report.Sources[i].LostCUIs = planned.lostCUIs(source.Name)
		}
	}
	if err == nil && opts.Diff {
		report.Difference, err = planned.difference(ctx, release.Choice{Restricted: opts.Restricted})
	}
	return report, err
}

// difference compares the vocabulary before a plan with that after it.
func (p *plan) difference(ctx context.Context, choice release.Choice) (*release.Difference, error) {
	sides := [2]*release.Vocabulary{{}, {}}
	for i, ix := range []*index.Index{p.Before, p.After} {
		if ix == nil { // the plan is idle
			continue
		}
		draft, err := choice.OfIndex(ix, func() (*graph.Records, error) {
			records, err := p.stored.Records(ctx)
			if err == nil && ix == p.After {
				records = p.applyTo(*records)
			}
			return records, err
		})
		if err != nil {
			return nil, err
		}
		sides[i] = draft.Freeze(release.Info{})
	}
	return release.Compare(sides[0], sides[1], release.Scope{})
}

// CheckName refuses what cannot be the name of a source that is loaded.
func CheckName(name string) error {
	if strings.EqualFold(name, graph.Curators) {
		return fmt.Errorf("the source name %q is kept for curators' decisions", name)
	}
	return read.CheckName(name)
}

func checkNames(results []read.Result) error {
	origins := map[string]string{}
	for _, result := range results {
		source := result.Facts.Source
		if err := CheckName(source.Name); err != nil {
			return fmt.Errorf("%s: %w: give another with --source", source.Origin, err)
		}
		if other, taken := origins[source.Name]; taken {
			return fmt.Errorf("%s and %s would both be the source %q: load them one at a time, each with its own --source",
				other, source.Origin, source.Name)
		}
		origins[source.Name] = source.Origin
	}
	return nil
}

func checkDepths(results []read.Result) error {
	for _, result := range results {
		if code, depth := vocabulary.Deepest(result.Facts.Classes); depth > maxDepth {
			return fmt.Errorf("%s: %s ends a chain of %d parents, and the limit is %d: does the parent column hold the row before?",
				result.Facts.Source.Origin, code, depth, maxDepth)
		}
	}
	return nil
}

func (p *plan) planSource(ctx context.Context, result read.Result, opts Options) (SourceReport, error) {
	source := result.Facts.Source
	before, err := p.stored.WithBodies(ctx, source.Name)
	if err != nil {
		return SourceReport{}, err
	}
	after, erased := erasure.WithoutForgotten(result.Facts, p.From.Forgotten)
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
		if err := checkLoss(before, after, report.Removed); err != nil {
			return report, err
		}
	}
	report.Unchanged = false
	p.Sources = append(p.Sources, store.SourceChange{Name: source.Name, Before: before, After: after})
	return report, nil
}

func isLoading(p *plan, name string) bool {
	return slices.ContainsFunc(p.From.Loading, func(s graph.Source) bool { return s.Name == name })
}

// Unload removes a source, whether or not its load was complete, and erases what only its posts gave.
func (l *Loader) Unload(ctx context.Context, name string, dryRun bool) (Report, error) {
	report, erases := Report{DryRun: dryRun}, false
	var err error
	report.Outcome, err = l.change(ctx, dryRun, func(p *plan) error {
		before, err := p.stored.WithBodies(ctx, name)
		if err != nil {
			return err
		}
		if before == nil && !isLoading(p, name) {
			return unknownSource(p.stored.Outline, name)
		}
		removal := compareSources(before, &graph.Facts{Source: graph.Source{Name: name}})
		removal.Unchanged = false
		report.Sources = []SourceReport{removal}
		p.Sources, p.tagging = []store.SourceChange{{Name: name, Before: before}}, withSettings(p.tagging, l.Tagging)
		p.Erases = removal.Removed.Questions+removal.Removed.Answers > 0
		erases = p.Erases
		p.mined.PutExperts(name, nil)
		return nil
	})
	if err == nil && erases && !dryRun {
		report.SilentServers, err = l.Store.AwaitServers(ctx)
	}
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
