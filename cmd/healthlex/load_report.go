package main

import (
	"fmt"
	"io"
	"strings"

	"healthlex/graph"
	"healthlex/graph/release"
	"healthlex/loader"
)

var countNames = []string{"classes", "terms", "mappings", "questions", "answers", "users"}

// countList follows countNames.
func countList(c graph.Counts) []int {
	return []int{c.Classes, c.Terms, c.Mappings, c.Questions, c.Answers, c.Users}
}

func (a *app) reportLoad(report loader.Report) error {
	err := a.report(report, func(w io.Writer) {
		for _, source := range report.Sources {
			writeSourceReport(w, source)
		}
		if report.DryRun {
			fmt.Fprintln(w, "Dry run: nothing was written. This is what would happen.")
		}
		writeOutcome(w, report.Outcome)
	})
	if err != nil || a.json || report.Difference == nil {
		return err
	}
	fmt.Fprintln(a.stdout)
	return report.Difference.Write(a.stdout, release.Text)
}

func writeSourceReport(w io.Writer, s loader.SourceReport) {
	heading := cell(s.Name)
	if about := strings.TrimSpace(string(s.Format) + " " + s.Version); about != "" {
		heading += " (" + cell(about) + ")"
	}
	if s.Unchanged {
		heading += ": unchanged"
	}
	fmt.Fprintf(w, "%s\n  \tread\tadded\tchanged\tremoved\n", heading)
	read, added, changed, removed := countList(s.Read), countList(s.Added), countList(s.Changed), countList(s.Removed)
	for i, name := range countNames {
		if read[i]+removed[i] > 0 {
			fmt.Fprintf(w, "  %s\t%s\t%s\t%s\t%s\n", name, thousands(read[i]), thousands(added[i]), thousands(changed[i]), thousands(removed[i]))
		}
	}
	for _, phrase := range s.Skipped.Phrases() {
		fmt.Fprintln(w, "  skipped:", cell(phrase))
	}
	for _, cycle := range s.Cycles {
		fmt.Fprintf(w, "  is-a cycle: %s\n", cell(strings.Join(append(cycle, cycle[0]), " > ")))
	}
	if s.LostCUIs > 0 {
		fmt.Fprintf(w, "  lost: %s that found a concept before; load a mapping set that gives CUIs, as `healthlex fetch hpo` does for HPO\n", counted(s.LostCUIs, "CUIs"))
	}
	if s.Licence != "" {
		fmt.Fprintf(w, "  licence: %s\n", cell(s.Licence))
	}
	fmt.Fprintln(w)
}

// writeOutcome ends the report of any command that changes the graph.
func writeOutcome(w io.Writer, o loader.Outcome) {
	if o.Totals == nil {
		fmt.Fprintln(w, "The graph is unchanged: nothing to write.")
		return
	}
	fmt.Fprintf(w, "Nodes and edges: %s added, %s changed, %s removed.\n",
		thousands(o.Written.Added), thousands(o.Written.Changed), thousands(o.Written.Removed))
	fmt.Fprintf(w, "The graph has %s and %s, %s of them tagged.\n",
		counted(o.Totals.Concepts, "concepts"), counted(o.Totals.Questions, "questions"), thousands(o.Totals.Tagged))
	if t := o.Tagging; t != nil {
		fmt.Fprintf(w, "The tagging rules have changed, as set: drop_types is [%s], and consumer_filter is %t.\n", strings.Join(t.DropTypes, ", "), t.ConsumerFilter)
	}
	for _, d := range o.Lost {
		fmt.Fprintf(w, "Decision %d is left without a target, and is suspended until its meaning returns: %s\n", d.Seq, cell(d.Summary))
	}
	if o.SilentServers > 0 {
		fmt.Fprintf(w, "No answer came from %s. Restart any that is still running.\n", counted(o.SilentServers, "servers"))
	}
}

func (a *app) reportOutcome(o loader.Outcome) error {
	return a.report(o, func(w io.Writer) { writeOutcome(w, o) })
}
