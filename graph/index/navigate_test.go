package index_test

import (
	"slices"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/graph/index"
)

func TestQuestionsOfEqualWeightTakeTurnsByTopic(t *testing.T) {
	ix := taggedIndex(graph.Tagging{},
		graph.Question{Topic: "gout"}, graph.Question{Topic: "gout"}, graph.Question{Topic: "gout"},
		graph.Question{Topic: "gout diet"}, graph.Question{Topic: "gout diet"},
		graph.Question{Subject: "gout and acne"}, graph.Question{Subject: "my gout"})
	gout, _ := ix.Vocabulary().Find("C0000005")
	selection := ix.Select([]graph.ConceptNo{gout}, true)
	pages := func(size int, after *index.Position) (ids []string) {
		for more := true; more; {
			var page []index.ScoredQuestion
			page, more = selection.Page(size, after)
			for _, q := range page {
				ids, after = append(ids, strings.TrimPrefix(q.ID, "posts:")), &index.Position{ID: q.ID, Score: q.Score}
			}
		}
		return ids
	}
	want := strings.Fields("06 00 03 01 04 02 05")
	for size := 1; size <= len(want); size++ {
		if got := pages(size, nil); !slices.Equal(got, want) {
			t.Errorf("in pages of %d: got %v, want %v", size, got, want)
		}
	}
	first, _ := selection.Page(1, nil)
	if got := pages(2, &index.Position{ID: "posts:06 since unloaded", Score: first[0].Score}); !slices.Equal(got, want[1:]) {
		t.Errorf("after a question that is gone: got %v, want %v", got, want[1:])
	}
}
