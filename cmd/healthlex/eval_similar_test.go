package main

import (
	"strings"
	"testing"

	"healthlex/cmd/healthlex/eval/neighbours"
)

func TestEvalSimilarScoresAUsersOwnFile(t *testing.T) {
	h := newHarness(t)
	gold := h.file("gold.jsonl", `{"text": "a cure for gout in my toe", "grades": {"faq:1": 3, "2": 0}}`)
	h.fail("load the graded questions first", "eval", "similar", gold)

	h.run("load",
		h.file("faq.csv", "id,subject,body\n1,How is gout treated?,\n2,What causes acne?,\n"),
		h.file("forum.csv", "id,subject,body\n7,A cure for gout in the toe?,\n"))
	if got, want := strings.Join(strings.Fields(h.run("eval", "similar", gold)), " "), "nDCG@10 0.631"; !strings.Contains(got, want) {
		t.Errorf("with an ungraded question first: got %q, want %q in it", got, want)
	}
	var report neighbours.Report
	h.decode(&report, "eval", "similar", gold, "--source", "faq", "--json")
	if want := (neighbours.Report{Queries: 1, NDCG: 1, JudgedOnly: 1, Judged: 0.1}); report != want {
		t.Errorf("within the graded source: got %+v, want %+v", report, want)
	}
	h.fail(`no questions in a source named "faqs"`, "eval", "similar", gold, "--source", "faqs")
}
