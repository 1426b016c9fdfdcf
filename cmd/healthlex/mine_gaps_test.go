package main

import (
	"strings"
	"testing"
)

func TestGapsAreMinedReviewedAndThenUnderstood(t *testing.T) {
	h := newHarness(t)
	h.run("load", h.file("terms.csv", "id,term\nC0018681,Cephalalgia\n"))
	h.fail("load questions, or give a corpus", "mine", "gaps")
	h.run("load", h.file("asked.csv", "id,subject\n1,I need a bone scan.\n2,What is a bone scan?\n3,Is cephalalgia bad?\n"))
	expect := func(want string) {
		t.Helper()
		got := h.run("query", "{ coverage { understood gapCount gaps { term people } jargon { concept { name } questions } } }")
		if got = strings.Join(strings.Fields(got), ""); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	h.run("mine", "gaps", "--dry-run")
	expect(`"understood":1,"gapCount":null,"gaps":[],"jargon":[{"concept":{"name":"Cephalalgia"},"questions":1}]`)
	if report := h.run("mine", "gaps"); !strings.Contains(report, "a new concept") || !strings.Contains(report, "I need a bone scan") {
		t.Errorf("got\n%s", report)
	}
	expect(`"understood":1,"gapCount":1,"gaps":[{"term":"bonescan","people":2}]`)
	h.run("review", "import", h.file("gaps.csv", strings.ReplaceAll(h.run("review", "export", "--method", "gaps"), "\n,", "\naccept,")))
	expect(`"understood":3,"gapCount":0`)
}

func TestHiddenLaySynonymsAreLookedForAgain(t *testing.T) {
	h := newHarness(t)
	h.run("load", h.file("terms.csv", "id,term,lay\nC0000001,Renal cyst,kidney cyst\nC0000002,Renal abscess,kidney abscess\n"))
	posts := h.file("posts.txt", "A kidney cyst, or a kidney abscess?\nMy kidney cyst and my kidney abscess.\nNo kidney cyst, no kidney abscess.\n")
	h.fail(`found no source "hp"`, "eval", "hidden", posts)
	var r hiddenReport
	if h.decode(&r, "eval", "hidden", posts, "--source", "terms", "--json"); r.Hidden != 1 || r.Used != 1 || r.Scores[0].Lacking != 1 || r.Scores[0].Proposed != 1 {
		t.Errorf("got %+v", r)
	}
}
