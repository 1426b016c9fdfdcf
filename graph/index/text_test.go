package index_test

import (
	"fmt"
	"testing"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/internal/testing/ranktest"
)

// class makes a class of "name|synonym|...", as ranktest.Concept reads it.
func class(code, names string, types ...string) graph.Class {
	concept := ranktest.Concept(0, names)
	c := graph.Class{Code: code, Label: concept.Name, SemanticTypes: types}
	for _, s := range concept.Synonyms {
		c.Synonyms = append(c.Synonyms, s.Synonym)
	}
	return c
}

func classesOf(names ...string) (classes []graph.Class) {
	for i, name := range names {
		classes = append(classes, class(fmt.Sprint("X:", i), name))
	}
	return classes
}

func indexOf(classes ...graph.Class) *index.Index {
	return index.Build(&graph.Records{Sources: []*graph.Facts{{Source: graph.Source{Name: "s"}, Classes: classes}}})
}

func goutIndex() *index.Index {
	return index.Build(&graph.Records{Sources: []*graph.Facts{{
		Source:    graph.Source{Name: "s"},
		Classes:   []graph.Class{class("HP:1", "Gout|Podagra|Gouty arthritis"), class("X:1", "Gout suppressant", "T121"), class("X:2", "Gout clinic")},
		Questions: []graph.Question{{ID: "1", Subject: "Which gout suppressant?"}},
	}}})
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
		searched, translated := ranktest.Terms(ix.Search(text, index.MatchOptions{First: 1})), ranktest.Terms(ix.Translate(text, index.MatchOptions{First: 1}))
		if searched != want || translated != want {
			t.Errorf("%q: search gave %q and translate %q, want %q", text, searched, translated, want)
		}
	}
}
