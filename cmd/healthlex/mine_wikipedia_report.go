package main

import (
	"fmt"
	"io"
	"strings"

	"healthlex/loader/mine/wikipedia"
)

func writeWikipediaReport(w io.Writer, r wikipedia.Report) {
	fmt.Fprintf(w, "%s\nPages: %s articles, %s redirects, %s categories, %s others.\n", cell(r.Run),
		thousands(r.Pages.Articles), thousands(r.Pages.Redirects), thousands(r.Pages.Categories), thousands(r.Pages.Other))
	if roots := cell(strings.Join(r.Scope.Roots, " or ")); r.Scope.Whole {
		fmt.Fprintf(w, "Scope: the dump has no category pages for %s, so it was mined whole.\n", roots)
	} else {
		fmt.Fprintf(w, "Scope: %s articles in %s categories, under %s down to depth %d.\n",
			thousands(r.Scope.Articles), thousands(r.Scope.Categories), roots, r.Scope.Depth)
	}
	fmt.Fprintf(w, "Pairs: %s. The vocabulary has %s already; %s are new to a known concept, and %s propose a new concept.\n",
		thousands(r.Pairs), thousands(r.Known), thousands(r.NewTerms), thousands(r.NewConcepts))
	if r.OffTopic > 0 {
		fmt.Fprintf(w, "Left out: %s articles that are not about health.\n", thousands(r.OffTopic))
	}
	if r.Refuted > 0 {
		fmt.Fprintf(w, "Left out: %s more, whose terms a loaded source has as separate concepts.\n", thousands(r.Refuted))
	}
	if l := r.Labels; l.ConsumerWords == 0 {
		fmt.Fprintln(w, "Registers: unknown. Labelling needs --professional, and --consumer or loaded questions.")
	} else {
		fmt.Fprintf(w, "Registers: %s by the propensity ratio, %s by words and hints, %s unknown; from %s consumer and %s professional words.\n",
			thousands(l.ByRatio), thousands(l.ByWords), thousands(l.Unknown), thousands(l.ConsumerWords), thousands(l.ProfessionalWords))
	}
	writeWikipediaGroups(w, "pattern", r.Patterns)
	writeWikipediaGroups(w, "kind", r.Kinds)
	if len(r.NewLay) > 0 {
		fmt.Fprintln(w, "\nnew pair: professional\tconsumer\tconfidence")
	}
	for _, p := range r.NewLay {
		fmt.Fprintf(w, "%s\t%s\t%.2f\n", cell(p.Professional), cell(p.Consumer), p.Confidence)
	}
	fmt.Fprintln(w)
}

func writeWikipediaGroups(w io.Writer, heading string, groups []wikipedia.Group) {
	const listed = 12
	if len(groups) > 0 {
		fmt.Fprintf(w, "\n%s\tpairs\texample\n", heading)
	}
	rest := 0
	for i, g := range groups {
		if i >= listed {
			rest += g.Pairs
			continue
		}
		fmt.Fprintf(w, "%s\t%s\t%s; %s\n", cell(g.Name), thousands(g.Pairs), cell(g.Examples[0][0]), cell(g.Examples[0][1]))
	}
	if rest > 0 {
		fmt.Fprintf(w, "%d others\t%s\n", len(groups)-listed, thousands(rest))
	}
}
