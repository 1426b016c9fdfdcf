package main

import (
	"strings"
	"testing"

	"healthlex/loader/mine/embeddings"
	"healthlex/loader/mine/embeddings/embedding"
)

func TestEvalEmbeddingsScoresEveryModelAndStoresNothing(t *testing.T) {
	h, gold := newHarness(t), "term,lay\nGout,podagra\n"
	for _, pair := range embeddingPairs {
		gold += pair.Term + "," + pair.Lay + "\n"
	}
	eval := []string{"eval", "embeddings", h.file("gold.csv", gold), embeddingPosts(h), "--size", "16", "--threads", "1"}
	var got []embeddings.Evaluation
	h.decode(&got, append(eval, "--json")...)
	if len(got) != 4 || got[0].Model != embedding.FastText || got[0].Pairs != 5 || got[0].Pipeline.MRR < 0.8 {
		t.Errorf("got %+v", got)
	}
	report := h.run(append(eval, "--model", "glove")...)
	for _, want := range []string{"glove: 5 of 6 pairs", "raw vectors", "projection 16, identity", "whole pipeline"} {
		if !strings.Contains(report, want) {
			t.Errorf("%q is not in the report:\n%s", want, report)
		}
	}
	h.expect(`MATCH ()-[c:CANDIDATE_FOR]->() RETURN count(c)`, "0")
}
