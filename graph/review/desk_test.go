package review_test

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/review"
)

// desk is a graph in memory that curators take turns at.
type desk struct {
	t       *testing.T
	records *graph.Records
	ix      *index.Index
}

func kind(code, label, parent string, lay ...string) graph.Class {
	c := class(code, label)
	if parent != "" {
		c.Parents = []string{parent}
	}
	for _, text := range lay {
		c.Synonyms = append(c.Synonyms, graph.Synonym{Text: text, Lang: graph.English, Register: graph.Consumer})
	}
	return c
}

// newDesk has two sources that both have Stroke and Ictus, and a cluster of four terms.
func newDesk(t *testing.T) *desk {
	bleeding := class("B:3", "Bleeding")
	bleeding.Synonyms[0].Register = graph.Consumer
	pair := func(kind graph.CandidateKind, term, with, code string, score float64) graph.Candidate {
		return graph.Candidate{Method: "wikipedia", Kind: kind, Term: term, PairedWith: with, Code: code, Lang: graph.English, Register: graph.Consumer, Score: score}
	}
	cluster := &graph.Clustering{Name: "terms", Lang: graph.English, Cut: 1, Weights: make([]float64, graph.Coefficients), Merges: []graph.ClusterMerge{
		{Left: 0, Right: 1, Height: 0.1}, {Left: 4, Right: 2, Height: 0.2}, {Left: 5, Right: 3, Height: 0.3},
	}}
	for i, text := range []string{"brittle diabetes", "niddm", "double diabetes", "disease"} {
		cluster.Terms = append(cluster.Terms, graph.ClusterTerm{Text: text, Head: text[strings.LastIndex(text, " ")+1:], Frequency: 9 - i})
	}
	d := &desk{t: t, records: &graph.Records{
		Sources: []*graph.Facts{
			{Source: graph.Source{Name: "a"}, Classes: []graph.Class{
				kind("A:0", "Disease", ""), kind("A:1", "Stroke", "A:0", "Stroke", "brain attack"), kind("A:2", "Ictus", "A:0", "fit"),
				kind("A:3", "Abnormal bleeding", "A:0", "blood loss"), kind("A:4", "Diabetes", "A:0"), kind("A:5", "Type 2 diabetes", "A:4", "NIDDM"),
			}},
			{Source: graph.Source{Name: "b"}, Classes: []graph.Class{kind("B:1", "Stroke", ""), kind("B:2", "Ictus", "", "fit"), bleeding}},
		},
		Mined: graph.Mined{Clusterings: []*graph.Clustering{cluster}, Runs: []*graph.Run{{Candidates: []graph.Candidate{
			pair(graph.KindSynonym, "sugar", "Diabetes", "A:4", 0.9), pair(graph.KindSynonym, "apoplexy", "Stroke", "A:1", 0.8),
			pair(graph.KindAbbreviation, "NIDDM", "adult-onset diabetes", "", 0.7), pair(graph.KindAbbreviation, "MODY", "monogenic diabetes", "", 0.6),
		}}}},
	}}
	d.ix = index.Build(d.records)
	return d
}

func (d *desk) send(r review.Request) error {
	r.Curator = cmp.Or(r.Curator, "ann")
	if earlier, err := r.Earlier(d.ix); earlier != nil || err != nil {
		return err
	}
	next, _, err := r.Apply(d.ix, time.Time{})
	d.ix = cmp.Or(next, d.ix)
	return err
}

func (d *desk) try(curator string, act review.Act, seen ...string) error {
	return d.send(review.Request{Curator: curator, Acts: []review.Act{act}, Seen: seen})
}

// do carries out acts one after another, and returns the Seq of the last decision.
func (d *desk) do(acts ...review.Act) int {
	d.t.Helper()
	for _, act := range acts {
		if err := d.try("ann", act); err != nil {
			d.t.Fatal(err)
		}
	}
	return len(d.ix.Log())
}

// load adds or replaces a source, and builds the index afresh.
func (d *desk) load(name string, classes ...graph.Class) {
	d.records.Put(name, &graph.Facts{Source: graph.Source{Name: name}, Classes: classes})
	d.records.Decisions = d.ix.Log()
	d.ix = index.Build(d.records)
}

func (d *desk) concept(id string) *graph.Concept {
	d.t.Helper()
	no, found := d.ix.Vocabulary().Find(id)
	if !found {
		d.t.Fatalf("no concept has the id %s", id)
	}
	return d.ix.Vocabulary().Concept(no)
}

// want checks a concept as "id name/lay name [terms] < parents", with a star on each consumer term.
func (d *desk) want(id, want string) {
	d.t.Helper()
	got := "none"
	if _, found := d.ix.Vocabulary().Find(id); found {
		c := d.concept(id)
		var terms, parents []string
		for _, a := range c.Synonyms {
			terms = append(terms, a.Text+map[graph.Register]string{graph.Consumer: "*"}[a.Register])
		}
		for _, no := range c.Parents {
			parents = append(parents, d.ix.Vocabulary().Concept(no).Name)
		}
		slices.Sort(terms)
		got = strings.TrimSuffix(fmt.Sprintf("%s %s/%s [%s] < %s", c.ID, c.Name, c.LayName, strings.Join(slices.Compact(terms), ", "), strings.Join(parents, ", ")), " < ")
	}
	if got != want {
		d.t.Errorf("%s is %s, want %s", id, got, want)
	}
}

// wantConflict checks whose decision an error names. Nobody's is "".
func (d *desk) wantConflict(err error, curator string) {
	d.t.Helper()
	conflict, _ := errors.AsType[*review.Conflict](err)
	if conflict == nil || cmp.Or(conflict.Standing, &graph.Decision{}).Curator != curator {
		d.t.Errorf("got %v, want a conflict with %q", err, curator)
	}
}

func (d *desk) wantVerdict(term, want string) {
	d.t.Helper()
	c := candidate(d.ix, term)
	if got := strings.TrimSpace(fmt.Sprint(c.Status, " ", cmp.Or(c.Decision, &graph.Decision{}).Curator)); got != want {
		d.t.Errorf("%q is %s, want %s", term, got, want)
	}
}

func (d *desk) accept(term string, as review.Acceptance) review.Act {
	return review.Accept(candidate(d.ix, term).ID, as)
}

func (d *desk) reject(term string) review.Act { return review.Reject(candidate(d.ix, term).ID) }
