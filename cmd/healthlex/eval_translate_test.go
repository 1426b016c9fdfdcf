package main

import (
	"strings"
	"testing"

	"healthlex/cmd/healthlex/eval/phrases"
)

func TestEvalTranslateScoresAUsersOwnFile(t *testing.T) {
	h := newHarness(t)
	gold := h.file("gold.csv", "phrase,cuis\nmy mouth feels dry,C0043352\ncouldn't sleep,MY:2\nzzz,MY:2\nitchy,MY:9\n")
	h.fail("load their vocabulary first", "eval", "translate", gold)

	h.run("load", h.file("terms.csv", "id,term,lay\nC0043352,Xerostomia,Dry mouth\nMY:2,Insomnia,\n"))
	var report phrases.Report
	h.decode(&report, "eval", "translate", gold, "--json")
	if report.Phrases != 4 || report.Known != 3 || report.At1 != 0.5 || report.At5 != 0.5 || report.Misses != nil {
		t.Errorf("got %+v, want two of four right, three known and no list of misses", report)
	}
	got := strings.Join(strings.Fields(h.run("eval", "translate", gold, "--misses")), " ")
	for _, want := range []string{"accuracy at 1 0.500", "zzz - Insomnia -"} {
		if !strings.Contains(got, want) {
			t.Errorf("got %q, want %q in it", got, want)
		}
	}
}
