package review_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/review"
)

func class(code, label string, cuis ...string) graph.Class {
	name := graph.Synonym{Text: label, Lang: graph.English, Register: graph.Professional, Preferred: true}
	return graph.Class{Code: code, Label: label, Synonyms: []graph.Synonym{name}, CUIs: cuis}
}

// records have a candidate of each sort: "Gut upset" shares a CUI with Gastroenteritis.
func records() *graph.Records {
	pair := func(kind graph.CandidateKind, term, with, code string) graph.Candidate {
		return graph.Candidate{Method: "wikipedia", Kind: kind, Term: term, PairedWith: with, Code: code, Lang: graph.English, Register: graph.Consumer}
	}
	return &graph.Records{
		Sources: []*graph.Facts{
			{Source: graph.Source{Name: "x"}, Classes: []graph.Class{class("C0017160", "Gastroenteritis"), class("X:2", "Diarrhea")}},
			{Source: graph.Source{Name: "y"}, Classes: []graph.Class{class("Y:1", "Gut upset", "C0017160")}},
		},
		Mined: graph.Mined{Runs: []*graph.Run{{Candidates: []graph.Candidate{
			pair(graph.KindSynonym, "tummy bug", "Gastroenteritis", "C0017160"),
			pair(graph.KindSynonym, "diarrhea", "loose stools", "X:2"),
			pair(graph.KindMissing, "the runs", "Diarrhea", ""),
		}}}},
	}
}

func candidate(ix *index.Index, term string) index.Candidate {
	all := slices.Collect(ix.Candidates())
	return all[slices.IndexFunc(all, func(c index.Candidate) bool { return c.Term == term })]
}

// apply carries out acts one after another, and stops at the first that is refused.
func apply(ix *index.Index, acts ...review.Act) (*index.Index, error) {
	for _, act := range acts {
		next, _, err := review.Apply(ix, "editor", time.Time{}, act)
		if err != nil {
			return ix, err
		}
		ix = next
	}
	return ix, nil
}

// meaning describes the concepts that a term names, each with its parents.
func meaning(ix *index.Index, term string) string {
	var names []string
	for _, no := range ix.Vocabulary().Named(term) {
		c := ix.Vocabulary().Concept(no)
		names = append(names, c.Name)
		for _, parent := range c.Parents {
			names = append(names, "under "+ix.Vocabulary().Concept(parent).Name)
		}
	}
	return strings.Join(names, " ")
}

func Example() {
	ix, _, err := review.Apply(index.Build(records()), "editor", time.Now(), review.SetLayName("X:2", review.Naming{Text: "the trots"}))
	fmt.Println(ix.Log()[0].Summary, err)
	// Output: make "the trots" the lay name of Diarrhea <nil>
}

func TestAccepting(t *testing.T) {
	type as = review.Acceptance
	isA, merge, missing := as{Kind: graph.KindIsA}, as{Kind: graph.KindMerge}, as{Kind: graph.KindMissing}
	for _, test := range []struct {
		name, term       string
		turns            []as
		meaning, summary string
	}{
		{"as mined", "tummy bug", []as{{}}, "Gastroenteritis", `for "Gastroenteritis"`},
		{"for another concept", "tummy bug", []as{{Concept: "X:2"}}, "Diarrhea", `for "Diarrhea"`},
		{"as a concept of its own", "tummy bug", []as{missing}, "tummy bug", "as a new concept"},
		{"as a synonym, then as a kind", "tummy bug", []as{{}, isA}, "tummy bug under Gastroenteritis", `as a kind of "Gastroenteritis"`},
		{"as a kind, then as a synonym", "tummy bug", []as{isA, {}}, "Gastroenteritis", `for "Gastroenteritis"`},
		{"a merge", "Gut upset", []as{{}, merge}, "Gastroenteritis", `as the same concept as "Gastroenteritis"`},
		{"a merge, then as a kind", "Gut upset", []as{{}, isA}, "Gut upset under Gastroenteritis", `as a kind of "Gastroenteritis"`},
		{"a missing concept, for a known one", "the runs", []as{{Concept: "X:2"}}, "Diarrhea", `for "Diarrhea"`},
		{"a missing concept, under its nearest", "the runs", []as{{}, isA}, "the runs under Diarrhea", `as a kind of "Diarrhea"`},
	} {
		t.Run(test.name, func(t *testing.T) {
			ix := index.Build(records())
			for _, turn := range test.turns {
				var err error
				if ix, err = apply(ix, review.Accept(candidate(ix, test.term).ID, turn)); err != nil {
					t.Fatal(err)
				}
			}
			standing, want := graph.Standing(ix.Log()), fmt.Sprintf("accepted %q %s", test.term, test.summary)
			if got := meaning(ix, test.term); got != test.meaning || len(standing) != 1 || standing[0].Summary != want {
				t.Errorf("got %q from %+v; want %q from %s", got, standing, test.meaning, want)
			}
		})
	}
}

func TestWhatIsRefusedAndWhatChangesNothing(t *testing.T) {
	start := index.Build(records())
	bug, known := candidate(start, "tummy bug").ID, candidate(start, "diarrhea").ID
	accept, reject := review.Accept(bug, review.Acceptance{}), review.Reject(bug)
	lay, parent := review.SetLayName("X:2", review.Naming{Text: "the trots"}), review.AddParent("X:2", "Y:1")
	for _, test := range []struct {
		name      string
		acts      []review.Act
		decisions int
		refusal   string
	}{
		{"each edit twice", []review.Act{accept, accept, lay, lay, parent, parent}, 3, ""},
		{"a term pasted with an unseen character", []review.Act{lay, review.SetLayName("X:2", review.Naming{Text: "the\u00a0trots\u200b\n"})}, 1, ""},
		{"accepting again what was removed", []review.Act{accept, review.RemoveSynonym("C0017160", review.Row{Text: "tummy bug"}), accept}, 4, ""},
		{"the same verdict from two curators", []review.Act{accept, review.IfPending(bug, accept)}, 1, ""},
		{"another verdict, unawares", []review.Act{accept, review.IfPending(bug, reject)}, 1, `editor has already accepted "tummy bug"`},
		{"a synonym as a kind of its concept", []review.Act{review.Accept(known, review.Acceptance{Kind: graph.KindIsA})}, 0, "already a name of Diarrhea"},
		{"a merge with no concept", []review.Act{review.Accept(bug, review.Acceptance{Kind: graph.KindMerge})}, 0, "must each name one concept"},
		{"a new concept as a kind of itself", []review.Act{
			review.Accept(bug, review.Acceptance{Kind: graph.KindMissing}), review.Accept(bug, review.Acceptance{Kind: graph.KindIsA, Concept: "curators:tummy bug"}),
		}, 1, "related to itself"},
		{"a cycle", []review.Act{parent, review.AddParent("Y:1", "X:2")}, 1, "which is under it"},
	} {
		ix, err := apply(start, test.acts...)
		if len(ix.Log()) != test.decisions || (err == nil) != (test.refusal == "") || !strings.Contains(fmt.Sprint(err), test.refusal) {
			t.Errorf("%s: got %d decisions and %v, want %d and %q", test.name, len(ix.Log()), err, test.decisions, test.refusal)
		}
	}
}

func TestACycleOfSeveralActsNamesThem(t *testing.T) {
	_, _, err := review.Apply(index.Build(records()), "editor", time.Time{},
		review.AddParent("X:2", "Y:1"), review.AddParent("C0017160", "Y:1"), review.AddParent("Y:1", "X:2"))
	if want := ": put Diarrhea under Gut upset; put Gut upset under Diarrhea"; !strings.HasSuffix(fmt.Sprint(err), want) {
		t.Errorf("got %v, want it to end in %q", err, want)
	}
}

func TestARejectedMergeStaysRejectedWhenAnotherSourceComesFirst(t *testing.T) {
	r := records()
	ix := index.Build(r)
	ix, err := apply(ix, review.Reject(candidate(ix, "Gut upset").ID))
	if err != nil {
		t.Fatal(err)
	}
	r.Decisions = ix.Log()
	r.Sources = slices.Insert(r.Sources, 0, &graph.Facts{Source: graph.Source{Name: "a"}, Classes: []graph.Class{class("A:1", "Gut upset")}})
	merges, _ := index.Build(r).CandidatePage(index.CandidateFilter{Method: index.SharedCUI}, 10, nil)
	if len(merges) != 1 || merges[0].TermCode != "A:1" || merges[0].Status != graph.Rejected {
		t.Errorf("got %+v, want one rejected merge of A:1", merges)
	}
}
