package main

import (
	"strings"
	"testing"

	"healthlex/cmd/healthlex/eval/routing"
)

func TestEvalRoutingPoolsPathsAndLoadedForums(t *testing.T) {
	h := newHarness(t)
	file, loaded := h.generatedForum("file", 300), h.generatedForum("loaded", 450)
	h.run("load", loaded)

	var report routing.Report
	h.decode(&report, "eval", "routing", file, "loaded", "--json")
	tests := map[string]int{}
	for _, table := range report.Tables {
		tests[table.Forum] = table.Tests
		if mrr := table.Rows[0].MRR; mrr.Mean <= 0 || mrr.Margin <= 0 {
			t.Errorf("%s: got %+v", table.Forum, mrr)
		}
	}
	if len(tests) != 3 || tests["pooled"] != tests["file"]+tests["loaded"] {
		t.Errorf("got tests %v, want two forums and their sum", tests)
	}
	if out := h.run("eval", "routing"); !strings.Contains(out, "loaded, frozen history") || strings.Contains(out, "pooled") {
		t.Errorf("want the only loaded forum, got\n%s", out)
	}
	h.fail("the same questions", "eval", "routing", loaded, "--source", "loaded")
	h.fail(`no forum is named "other"`, "eval", "routing", "other")
	h.fail("nothing to test in tiny", "eval", "routing", h.tinyForum())
}
