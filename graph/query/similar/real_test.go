package similar_test

import (
	"slices"
	"testing"

	"healthlex/cmd/healthlex/eval/neighbours"
	"healthlex/graph"
	"healthlex/graph/query/annotate"
	"healthlex/graph/query/similar"
	"healthlex/internal/input"
	"healthlex/internal/testing/ranktest"
	"healthlex/internal/testing/realdata"
)

func gradedQueries(tb testing.TB) []neighbours.Query {
	tb.Helper()
	queries, err := neighbours.Read(realdata.Path(tb, "gold/similar-questions.jsonl"), input.UTF8)
	if err != nil {
		tb.Fatal(err)
	}
	return queries
}

func tagged(questions []graph.Question, annotator *annotate.Annotator) (docs []similar.Doc, about func(graph.ConceptNo) []uint32) {
	tags := map[graph.ConceptNo][]uint32{}
	for no, q := range questions {
		docs = append(docs, similar.Doc{Subject: q.Subject, Body: q.Body, Topic: q.Topic, TopicSynonyms: q.TopicSynonyms})
		for _, concept := range ranktest.Affirmed(annotator, q.Topic, q.Subject, q.Body) {
			tags[concept] = slices.Compact(append(tags[concept], uint32(no)))
		}
	}
	return docs, func(no graph.ConceptNo) []uint32 { return tags[no] }
}

func TestLayQuestionsFindTheirMatchesInMedQuAD(t *testing.T) {
	queries, questions := gradedQueries(t), ranktest.Questions(t, ranktest.MedQuAD)
	annotator := annotate.New(ranktest.Reference(t).Concepts())
	docs, about := tagged(questions, annotator)
	x := similar.New(slices.Values(docs)).Tagged(about)
	var ids []string
	for _, q := range questions {
		ids = append(ids, graph.GlobalID("medquad", q.ID))
	}
	report, err := neighbours.Score(t.Context(), queries, ids, func(text string) (ranking []int, _ error) {
		for _, hit := range x.Find(text, annotator.Annotate(text, annotate.Options{}), first(neighbours.Depth)) {
			ranking = append(ranking, int(hit.No))
		}
		return ranking, nil
	})
	if err != nil || report.NDCG < 0.5 || report.Missing > 0 {
		t.Errorf("got %+v and error %v, want nDCG@10 of 0.5 and no graded question missing", report, err)
	}
}

func BenchmarkRealQuestions(b *testing.B) {
	annotator := annotate.New(ranktest.Reference(b).Concepts())
	docs, about := tagged(ranktest.Questions(b, ranktest.MedQuAD, ranktest.LayQuestions), annotator)
	b.Run("New", func(b *testing.B) {
		ranktest.BenchmarkBuild(b, len(docs), "B/question", func() *similar.Index { return similar.New(slices.Values(docs)) })
	})
	b.Run("Find", func(b *testing.B) {
		var texts []string
		mentions := map[string][]annotate.Mention{}
		for _, q := range gradedQueries(b) {
			texts, mentions[q.Text] = append(texts, q.Text), annotator.Annotate(q.Text, annotate.Options{})
		}
		x := similar.New(slices.Values(docs)).Tagged(about)
		ranktest.BenchmarkQueries(b, texts, func(text string) { x.Find(text, mentions[text], first(10)) })
	})
}
