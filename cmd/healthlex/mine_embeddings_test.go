package main

import (
	"fmt"
	"strings"
	"testing"

	"healthlex/loader/mine/embeddings"
)

var embeddingPairs = []embeddings.Pair{
	{Term: "Pruritus", Lay: "itchiness"}, {Term: "Syncope", Lay: "blackouts"}, {Term: "Epistaxis", Lay: "nosebleeds"},
	{Term: "Pyrosis", Lay: "heartburn"}, {Term: "Emesis", Lay: "puking"},
}

// embeddingPosts put the two terms of each pair in the same company.
func embeddingPosts(h *harness) string {
	h.t.Setenv("HEALTHLEX_HOME", h.t.TempDir())
	var posts strings.Builder
	for i, company := range []string{"scratch", "collapse", "drip", "belch", "retch"} {
		fmt.Fprintf(&posts, "%s, so I %s.\n%s, so I %[2]s.\n", embeddingPairs[i].Term, company, embeddingPairs[i].Lay)
	}
	return h.file("posts.2025.txt", strings.Repeat(posts.String(), 60))
}

func TestEmbeddingsAreMinedReviewedAndMinedAgainWithoutTraining(t *testing.T) {
	h := newHarness(t)
	h.run("load", h.file("terms.csv", "id,term\nC0033774,Pruritus\nC0039070,Syncope\n"))
	mine := []string{"mine", "embeddings", embeddingPosts(h), "--size", "16", "--threads", "1"}
	if report := h.run(mine...); !strings.HasPrefix(report, "embeddings:posts.2025\n") || !strings.Contains(report, "trained") {
		t.Errorf("got\n%s", report)
	}
	const best = `MATCH (t:Term)-[c:CANDIDATE_FOR {method: "embeddings"}]->(:Concept {name: "Pruritus"}) RETURN t.text ORDER BY c.score DESC LIMIT 1`
	h.expect(best, "itchiness")
	h.fail("too small to learn from", "mine", "embeddings", h.file("other/posts.2025.txt", "Pruritus again.\n"))
	h.fail(`found model "bert"`, append(mine, "--model", "bert")...)
	h.fail("lay", append(mine, "--seeds", h.file("seeds.csv", "term\nPruritus\n"))...)
	h.expect(best, "itchiness")

	for concept, decide := range map[string]*strings.Replacer{
		"C0033774": strings.NewReplacer("\n,itchiness,", "\naccept,itchiness,"),
		"C0039070": strings.NewReplacer("\n,blackouts,", "\nreject,blackouts,"),
	} {
		h.run("review", "import", h.file("sheet.csv", decide.Replace(h.run("review", "export", "--concept", concept))), "--curator", "team")
	}
	var again embeddings.Report
	h.decode(&again, append(mine, "--json")...)
	if again.Embedding != embeddings.Cached || again.Seeds != 1 || again.Negatives != 1 {
		t.Errorf("got %+v, want a kept embedding, a seed and a negative", again)
	}
}
