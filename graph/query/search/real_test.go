package search_test

import (
	"slices"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/graph/query/search"
	"healthlex/graph/query/terms"
	"healthlex/internal/testing/ranktest"
)

func TestOnTheReferenceVocabulary(t *testing.T) {
	vocab := ranktest.Reference(t)
	x := indexed(vocab, ranktest.Unpopular)

	t.Run("the concept meant comes first, with the term that matched", func(t *testing.T) {
		for _, c := range []struct{ text, name, term string }{
			{"gout", "gout", "gout"},
			{"meni dis", "meniere's disease", "meniere's disease"},
			{"runny nose", "rhinorrhea", "runny nose"},
			{"heart attack", "myocardial infarction", "heart attack"},
			{"brain neoplasm", "brain neoplasm", "brain neoplasm"},
			{"diabtes mell", "diabetes mellitus", "diabetes mellitus"},
		} {
			got := x.Find(c.text, ten)
			ranktest.CheckMatches(t, got)
			if len(got) == 0 || !strings.EqualFold(vocab.Concept(got[0].Concept).Name, c.name) || !strings.EqualFold(got[0].Term, c.term) {
				t.Errorf("%q: got %v, want %s first, by %q", c.text, got, c.name, c.term)
			}
		}
	})

	t.Run("punctuation is plain text", func(t *testing.T) {
		for typed, plain := range map[string]string{"x-": "x ", "n/v": "n v", "pain (left": "pain left", "' OR 1=1": "or 1 1"} {
			if got, want := x.Find(typed, ten), x.Find(plain, ten); !ranktest.Same(got, want) {
				t.Errorf("%q: got %v, want %v", typed, got, want)
			}
		}
	})

	t.Run("nonsense gives nothing", func(t *testing.T) {
		for _, text := range []string{"' OR 1=1", "xqzt blorf", "purple monkey"} {
			if got := x.Find(text, ten); got != nil {
				t.Errorf("%q: got %q", text, ranktest.Terms(got))
			}
		}
	})

	t.Run("a synonym of two concepts gives both", func(t *testing.T) {
		got := x.Find("pink eye", ten)
		ranktest.CheckMatches(t, got)
		if exact := slices.DeleteFunc(got, func(m graph.Match) bool { return !strings.EqualFold(m.Term, "pink eye") }); len(exact) != 2 {
			t.Errorf("got %v, want two concepts", exact)
		}
	})
}

func TestOnChineseICD10(t *testing.T) {
	x := indexed(ranktest.Chinese(t), ranktest.Unpopular)
	for text, want := range map[string]string{"偏头痛": "偏头痛", "急性阑": "急性阑尾炎", "急性 阑尾": "急性阑尾炎", "2型糖": "2型糖尿病"} {
		if got := ranktest.Terms(x.Find(text, search.Options{Options: terms.Options{First: 1}})); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
