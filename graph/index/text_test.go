package index_test

import (
	"testing"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/internal/testing/ranktest"
)

func goutIndex() *index.Index {
	class := func(code, names string, types ...string) graph.Class {
		concept := ranktest.Concept(0, names)
		c := graph.Class{Code: code, Label: concept.Name, SemanticTypes: types}
		for _, s := range concept.Synonyms {
			c.Synonyms = append(c.Synonyms, s.Synonym)
		}
		return c
	}
	return index.Build(&graph.Records{Sources: []*graph.Facts{{
		Source:    graph.Source{Name: "s"},
		Classes:   []graph.Class{class("HP:1", "Gout|Podagra|Gouty arthritis"), class("X:1", "Gout suppressant", "T121"), class("X:2", "Gout clinic")},
		Questions: []graph.Question{{ID: "1", Subject: "Which gout suppressant?"}},
	}}})
}

func TestSearchKeepsToAGroupOrToConceptsWithQuestions(t *testing.T) {
	ix := goutIndex()
	for _, c := range []struct {
		behaviour string
		opts      index.SearchOptions
		want      string
	}{
		{"a group follows from a semantic type", index.SearchOptions{First: 5, Group: "CHEM"}, "Gout suppressant"},
		{"a group follows from the ontology", index.SearchOptions{First: 5, Group: "DISO"}, "Gout"},
		{"concepts without questions are left out", index.SearchOptions{First: 5, Within: ix.Select(nil, true)}, "Gout suppressant"},
	} {
		if got := ranktest.Terms(ix.Search("gout", c.opts)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.behaviour, got, c.want)
		}
	}
}

func TestSearchAndTranslateFollowACuratorsEdits(t *testing.T) {
	gout := graph.Ref{Codes: []string{"HP:1"}}
	ix, _ := goutIndex().WithDecisions([]graph.Decision{{Seq: 1, Edits: []graph.Edit{
		{Op: graph.RemoveSynonym, Concept: gout, Synonym: graph.Synonym{Text: "Podagra", Lang: graph.English}},
		{Op: graph.AddSynonym, Concept: gout, Synonym: graph.Synonym{Text: "Disease of kings", Lang: graph.English}},
	}}})
	for text, want := range map[string]string{
		"podagra": "", "disease of kings": "Disease of kings", "gouty arthritis": "Gouty arthritis", "gout clinic": "Gout clinic",
	} {
		searched, translated := ranktest.Terms(ix.Search(text, index.SearchOptions{First: 1})), ranktest.Terms(ix.Translate(text, 1, ""))
		if searched != want || translated != want {
			t.Errorf("%q: search gave %q and translate %q, want %q", text, searched, translated, want)
		}
	}
}
