package index_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/internal/testing/ranktest"
)

func TestOneSearchBoxTakesTermsCodesAndPhrases(t *testing.T) {
	ix := indexOf(
		class("HP:0002315", "Headache"), class("X:1", "Insomnia"), class("X:2", "Central sleep apnea"), class("X:3", "Abdomen"),
		class("X:4", "Chronic obstructive lung disease|COLD"), class("X:5", "Common cold"), class("X:6", "Cold sore"),
		class("X:7", "Mole", "T015"), class("X:8", "Nevus|~Mole"), class("B12", "Other viral infection"), class("X:9", "Cobalamin|B12"),
	)
	for text, want := range map[string]string{
		"HP:0002315": "Headache", " hp_0002315": "Headache", "HP:0000000": "", "B12": "B12", "head": "Headache", "my head hurts": "Headache",
		"cant sleep": "Insomnia", "tummy": "Abdomen", "cold": "Common cold", "COLD": "COLD", "cold s": "Cold sore",
	} {
		if got := ranktest.Terms(ix.Search(text, index.MatchOptions{First: 1})); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
	animals, _ := ix.Scope(nil, []string{"LIVB"}, nil)
	for name, rank := range map[string]func(string, index.MatchOptions) []graph.Match{"search": ix.Search, "translate": ix.Translate} {
		if got := rank("mole", index.MatchOptions{First: 5}); len(got) != 2 || ix.Vocabulary().ID(got[0].Concept) != "X:8" {
			t.Errorf("%s: got %v, want the nevus and then the mammal", name, got)
		}
		if got := rank("mole", index.MatchOptions{First: 5, Scope: animals}); len(got) != 1 || got[0].Score < 0.95 {
			t.Errorf("%s among living beings: got %v, want the mammal for sure", name, got)
		}
		for _, text := range []string{"mole", "cold", "hedache", "head", "my head hurts", "B12", "X:1"} {
			plain, explained := rank(text, index.MatchOptions{First: 5}), rank(text, index.MatchOptions{First: 5, Explain: true})
			ranktest.CheckMatches(t, plain)
			for i, m := range explained {
				product := 1.0
				for _, reason := range m.Reasons {
					product *= reason.Factor
				}
				if len(m.Reasons) == 0 || plain[i].Reasons != nil || math.Abs(product-plain[i].Score) > 1e-9 {
					t.Errorf("%s %q: %+v does not explain %+v", name, text, m.Reasons, plain[i])
				}
			}
		}
	}
}

func TestAScopeNarrowsEveryQueryAlike(t *testing.T) {
	tophus := class("HP:2", "Tophus")
	tophus.Parents = []string{"HP:1"}
	ix := index.Build(&graph.Records{Sources: []*graph.Facts{
		{Source: graph.Source{Name: "drugs"}, Classes: []graph.Class{class("X:1", "Colchicine", "T121")}},
		{Source: graph.Source{Name: "signs"}, Classes: []graph.Class{class("HP:1", "Gout"), tophus, class("HP:3", "Fever")}},
	}})
	for _, c := range []struct{ under, groups, sources, want string }{
		{"", "", "", "gout tophus fever colchicine"},
		{"HP:1", "", "", "gout tophus"},
		{"HP:2 X:1", "", "", "tophus colchicine"},
		{"", "CHEM", "", "colchicine"},
		{"", "Disorders CHEM", "signs", "gout tophus fever"},
		{"HP:1", "", "drugs", ""},
	} {
		scope, err := ix.Scope(strings.Fields(c.under), strings.Fields(c.groups), strings.Fields(c.sources))
		if err != nil {
			t.Fatal(err)
		}
		opts := index.MatchOptions{First: 1, Scope: scope}
		for _, term := range strings.Fields("gout tophus fever colchicine") {
			got := [3]int{len(ix.Search(term, opts)), len(ix.Translate(term, opts)), len(ix.Annotator().Annotate(term, scope.Annotating()))}
			if n := strings.Count(c.want, term); got != [3]int{n, n, n} {
				t.Errorf("%+v: search, translate and annotate find %s %v times, want %d", c, term, got, n)
			}
		}
	}
	if _, err := ix.Scope([]string{"HP:9"}, nil, nil); !errors.Is(err, index.ErrNoConcept) {
		t.Errorf("an unknown id gave %v", err)
	}
	if _, err := ix.Scope(nil, nil, []string{"sign"}); err == nil || !strings.Contains(err.Error(), "drugs, signs") {
		t.Errorf("an unknown source gave %v, want the loaded ones", err)
	}
}

func TestAScopeFollowsACuratorsEdits(t *testing.T) {
	before := indexOf(class("X:1", "Skin disease"), class("X:2", "Rash"))
	after, _ := before.WithDecisions([]graph.Decision{{Seq: 1, Edits: []graph.Edit{
		{Op: graph.AddParent, Concept: graph.Ref{Codes: []string{"X:2"}}, Other: graph.Ref{Codes: []string{"X:1"}}},
	}}})
	for want, ix := range []*index.Index{before, after} {
		scope, _ := ix.Scope([]string{"X:1"}, nil, nil)
		if got := ix.Search("ras", index.MatchOptions{First: 5, Scope: scope}); len(got) != want {
			t.Errorf("got %v, want %d matches", got, want)
		}
	}
}

func TestSearchKeepsToConceptsWithQuestions(t *testing.T) {
	ix := goutIndex()
	opts := index.MatchOptions{First: 5, Scope: index.Scope{}.Within(ix.Select(nil, true))}
	if got := ranktest.Terms(ix.Search("gout", opts)); got != "Gout suppressant" {
		t.Errorf("got %q", got)
	}
}
