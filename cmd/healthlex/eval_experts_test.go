package main

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestEvalExpertsGivesOneReportForAPathAndItsLoadedForum(t *testing.T) {
	h := newHarness(t)
	path := h.generatedForum("large", 300)
	want := h.run("eval", "experts", path, "--runs", "2")
	for _, part := range []string{"posters at 1:1", "answerers at 1:1", "answer count", "rbf-svm", "Largest weights"} {
		if !strings.Contains(want, part) {
			t.Errorf("found no %q in\n%s", part, want)
		}
	}
	h.run("load", path)
	if got := h.run("eval", "experts", "large", "--runs", "2"); got != want {
		t.Errorf("by name, got\n%s\nwant\n%s", got, want)
	}
}

func TestEvalExpertsRefusesWhatItCannotScore(t *testing.T) {
	h := &harness{t: t, dir: t.TempDir()}
	tiny := h.tinyForum()
	h.fail("too few labels", "eval", "experts", tiny)
	h.fail("found 1 runs, want 2 to 100", "eval", "experts", tiny, "--runs", "1")
	h.fail("give one forum", "eval", "experts", tiny, "--source", "tiny")
	h.fail("found 0 forums", "eval", "experts", h.goutVocabulary())
	h.fail("missing", "eval", "experts", filepath.Join(h.dir, "missing"))
}
