package main

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/loader"
	"healthlex/loader/format/corpus"
	"healthlex/loader/mine/gaps"
	"healthlex/loader/mine/judge"
	"healthlex/loader/read"
)

func init() { register("mine", mineGapsCommand) }

type gapFlags struct {
	gaps.Options
	scope  scopeFlags
	first  int
	dryRun bool
}

func mineGapsCommand(a *app) *cobra.Command {
	var f gapFlags
	cmd := &cobra.Command{
		Use:   "gaps [CORPUS...]",
		Short: "Find what patients write that the vocabulary lacks",
		Long: `Find what patients write that the vocabulary lacks.

It reads the loaded questions, or English corpora with a post a line, and ranks the health
phrases that get no mention by how many people wrote them. Each goes to the review queue as a
synonym or a new concept. It also lists the most-met jargon that has no lay name.`,
		Example: "  healthlex mine gaps\n  healthlex mine gaps posts.txt.gz --under MESH:D002318 --name heart\n" +
			"  healthlex review export gaps.xlsx --method gaps",
		RunE: func(cmd *cobra.Command, paths []string) error {
			if f.first < 0 || f.MinPeople < 1 && cmd.Flags().Changed("min-people") {
				return fmt.Errorf("found --first %d and --min-people %d, want at least 0 and 1", f.first, f.MinPeople)
			}
			report, err := a.mineGaps(cmd.Context(), f, paths)
			if err != nil {
				return err
			}
			return a.report(report, func(w io.Writer) { report.write(w) })
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.Name, "name", "", "store the candidates as gaps:`NAME` (default: the first corpus's stem, or questions)")
	flags.IntVar(&f.MinPeople, "min-people", 0, "the fewest people who wrote a phrase (default: 2 to 10, scaled to the posts)")
	flags.IntVar(&f.first, "first", 25, "how many gaps, and how much jargon, to print")
	flags.BoolVar(&f.dryRun, "dry-run", false, "print the report and store nothing")
	f.scope.addTo(cmd)
	return a.withJSON(cmd)
}

func (a *app) mineGaps(ctx context.Context, f gapFlags, paths []string) (*gapsReport, error) {
	ix, scope, err := a.scopedIndex(ctx, f.scope)
	if err != nil {
		return nil, err
	}
	posts, name := judge.Asked(ix), graph.AllQuestions
	if len(paths) > 0 {
		posts, name = judge.Documents(corpus.Files(a.encoding, paths...)), read.Stem(paths[0])
	}
	f.Name, f.Keep, f.Progress = cmp.Or(f.Name, name), scope.Annotating().Keep, a.progress
	j, err := a.judge(ctx, ix)
	if err != nil {
		return nil, err
	}
	run, found, err := gaps.Mine(ctx, j, posts, f.Options)
	if err != nil {
		return nil, err
	}
	report := newGapsReport(ix, run, found, scope, f.first)
	if !f.dryRun {
		outcome, err := a.saveCandidates(ctx, run)
		if err != nil {
			return nil, err
		}
		report.Outcome = &outcome
	}
	return report, nil
}

type gapsReport struct {
	Name string `json:"name"`
	gaps.Report
	First  []gapRow    `json:"gaps"`
	Jargon []jargonRow `json:"jargon"`
	*loader.Outcome
}

type gapRow struct {
	ID       string              `json:"id"`
	Term     string              `json:"term"`
	People   int                 `json:"people"`
	Kind     graph.CandidateKind `json:"kind"`
	Concept  string              `json:"concept,omitempty"`
	Name     string              `json:"conceptName,omitempty"`
	Score    float64             `json:"score"`
	Examples []string            `json:"examples"`
}

type jargonRow struct {
	Concept   string `json:"concept"`
	Name      string `json:"name"`
	Questions int    `json:"questions"`
	Wording   string `json:"wording,omitempty"`
}

// newGapsReport lists what still awaits a verdict.
func newGapsReport(ix *index.Index, run *graph.Run, found gaps.Report, scope index.Scope, first int) *gapsReport {
	r, vocab := &gapsReport{Name: run.Name, Report: found, First: []gapRow{}, Jargon: []jargonRow{}}, ix.Vocabulary()
	pending, _ := ix.WithMined(graph.Mined{Runs: []*graph.Run{run}}).Gaps()
	for _, c := range pending[:min(first, len(pending))] {
		row := gapRow{ID: c.ID, Term: c.Term, People: c.People, Kind: c.Kind, Score: c.Score}
		if c.HasConcept {
			row.Concept, row.Name = vocab.ID(c.Concept), c.PairedWith
		}
		for _, e := range c.Evidence {
			row.Examples = append(row.Examples, e.Text)
		}
		r.First = append(r.First, row)
	}
	mined := ix.Mined()
	mined.PutRun(run.Name, run)
	for _, j := range ix.WithMined(mined).Jargon(first, scope) {
		r.Jargon = append(r.Jargon, jargonRow{vocab.ID(j.Concept), vocab.Concept(j.Concept).Name, j.Questions, j.Wording})
	}
	return r
}

func (r *gapsReport) write(w io.Writer) {
	fmt.Fprintf(w, "%s: %s of %s posts have a mention. Of what %d people or more wrote, %s phrases are gaps and %s may be other wordings.\n",
		cell(r.Name), thousands(r.Understood), thousands(r.Posts), r.MinPeople, thousands(r.Gaps), thousands(r.Wordings))
	if len(r.First) > 0 {
		fmt.Fprintln(w, "\npeople\tphrase\tproposed\texample")
	}
	for _, gap := range r.First {
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\n", thousands(gap.People), cell(gap.Term), cell(gap.proposed()), cell(gap.Examples[0]))
	}
	if len(r.Jargon) > 0 {
		fmt.Fprintln(w, "\nquestions\tjargon with no lay name\tbest wording")
	}
	for _, j := range r.Jargon {
		fmt.Fprintf(w, "%s\t%s\t%s\n", thousands(j.Questions), cell(j.Name), cell(cmp.Or(j.Wording, "-")))
	}
	if r.Outcome != nil {
		fmt.Fprintln(w)
		writeOutcome(w, *r.Outcome)
	}
}

func (g gapRow) proposed() string {
	switch g.Kind {
	case graph.KindMissing:
		return "a new concept"
	case graph.KindIsA:
		return "a new kind of " + g.Name
	case graph.KindMisspelling:
		return "a misspelling of " + g.Name
	}
	return "a synonym of " + g.Name
}
