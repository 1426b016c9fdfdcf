package index_test

import (
	"testing"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/query/annotate"
)

func TestEveryQueryKnowsTheSameEnglish(t *testing.T) {
	ix := indexOf(classesOf(
		"Hepatitis", "Hepatitis A", "Thalassemia", "beta-Thalassemia", "Factor VIII deficiency", "Factor VII deficiency", "Factor V deficiency",
		"Type 1 diabetes", "Type 2 diabetes", "HER2+ quill tumor", "HER2- quill tumor", "Laryngeal cancer", "Cancer",
		"Sternal pain", "Breast pain", "Pain", "Promethium", "Pons", "Tan skin", "Catalase", "Diarrhea",
	)...)
	annotator, one := ix.Annotator(), index.MatchOptions{First: 1}
	first := func(matches []graph.Match) string {
		if len(matches) == 0 {
			return ""
		}
		return ix.Vocabulary().Concept(matches[0].Concept).Name
	}
	for text, want := range map[string]string{
		"hepatitis a year ago": "Hepatitis", "hepatitis a": "Hepatitis A", "β-thalassemia": "beta-Thalassemia",
		"factor 8 deficiency": "Factor VIII deficiency", "factor five deficiency": "Factor V deficiency",
		"type two diabetes": "Type 2 diabetes", "type I diabetes": "Type 1 diabetes", "diabetes type II": "Type 2 diabetes",
		"HER2- quill tumor": "HER2- quill tumor", "HER2-positive quill tumor": "HER2+ quill tumor",
		"voice box cancer": "Laryngeal cancer", "breastbone pain": "Sternal pain", "diareah": "Diarrhea",
		"Prometrium": "", "ponstan": "", "Cataflam": "",
	} {
		var mentioned []graph.Match
		for _, m := range annotator.Annotate(text, annotate.Options{}) {
			mentioned = append(mentioned, graph.Match{Concept: m.Concept})
		}
		for query, got := range map[string]string{
			"annotate":  first(mentioned),
			"translate": first(ix.Translate(text, one)),
			"search":    first(ix.Search(text, one)),
		} {
			if got != want {
				t.Errorf("%s %q: got %q, want %q", query, text, got, want)
			}
		}
	}
	if got := annotator.Annotate("there are two types of diabetes", annotate.Options{}); len(got) > 0 {
		t.Errorf("a count is taken for a type: %+v", got)
	}
}
