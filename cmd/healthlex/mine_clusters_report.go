package main

import (
	"fmt"
	"io"
	"strings"

	"healthlex/graph/clustering"
	"healthlex/graph/vocabulary"
	"healthlex/loader"
	"healthlex/loader/mine/clusters"
)

// clusterTermsShown is how many members the text report lists; the JSON has all.
const clusterTermsShown = 8

type clusteringReport struct {
	Name  string `json:"name"`
	Terms int    `json:"terms"`
	// Weights are as --weights takes them.
	Weights string `json:"weights"`
	// Absent are the listed terms that the corpus lacks.
	Absent   []string        `json:"absent"`
	Clusters []clusterReport `json:"clusters"`
	// Outcome is nil after a dry run.
	Outcome *loader.Outcome `json:"outcome"`
}

type clusterReport struct {
	ID       string  `json:"id"`
	Label    string  `json:"label"`
	Cohesion float64 `json:"cohesion"`
	// Under names the concept that the cluster probably belongs under.
	Under string   `json:"under,omitempty"`
	Terms []string `json:"terms"`
}

func newClusteringReport(view *clustering.View, vocab *vocabulary.Vocabulary) clusteringReport {
	mined := view.Mined()
	r := clusteringReport{Name: mined.Name, Terms: len(mined.Terms), Weights: clusters.Weights(mined.Weights).String(), Absent: []string{}}
	for _, term := range mined.Terms {
		if term.Frequency == 0 {
			r.Absent = append(r.Absent, term.Text)
		}
	}
	for _, c := range view.Clusters() {
		cluster := clusterReport{ID: c.ID(), Label: c.Label(), Cohesion: c.Cohesion()}
		if place, ok := c.Placement(); ok {
			cluster.Under = vocab.Concept(place.Concept).Name
		}
		for _, term := range c.Members() {
			cluster.Terms = append(cluster.Terms, term.Text)
		}
		r.Clusters = append(r.Clusters, cluster)
	}
	return r
}

func (r clusteringReport) write(w io.Writer, fitted bool) {
	fmt.Fprintln(w, "size\tcohesion\tterms")
	for _, c := range r.Clusters {
		line := firstClusterTerms(c.Terms)
		if !strings.HasPrefix(line, c.Label) {
			line = c.Label + ": " + line
		}
		if c.Under != "" {
			line += " (under " + c.Under + ")"
		}
		fmt.Fprintf(w, "%d\t%.2f\t%s\n", len(c.Terms), c.Cohesion, cell(line))
	}
	fmt.Fprintf(w, "\n%s: %s terms in %s clusters.\n", cell(r.Name), thousands(r.Terms), thousands(len(r.Clusters)))
	if len(r.Absent) > 0 {
		fmt.Fprintf(w, "Not in the corpus, and placed by their words alone (%s): %s\n", thousands(len(r.Absent)), cell(firstClusterTerms(r.Absent)))
	}
	if fitted {
		fmt.Fprintln(w, "Fitted: --weights", r.Weights)
	}
	if r.Outcome == nil {
		fmt.Fprintln(w, "Dry run: nothing was stored.")
		return
	}
	writeOutcome(w, *r.Outcome)
}

func firstClusterTerms(terms []string) string {
	if len(terms) > clusterTermsShown {
		return strings.Join(terms[:clusterTermsShown], ", ") + ", …"
	}
	return strings.Join(terms, ", ")
}
