package main

import (
	"strings"
	"testing"

	"healthlex/loader/mine/propensity"
)

func TestRegistersAreProposedAndScored(t *testing.T) {
	h := newHarness(t)
	corpora := []string{"--consumer", h.file("forum.txt", "my dry mouth\n"), "--professional", h.file("abstracts.txt", "xerostomia\n")}
	h.run("load", h.file("terms.csv", "id,term,synonyms\nC0043352,Xerostomia,dry mouth\n"))
	h.fail("needs --professional", "mine", "registers")
	var report registersReport
	if h.decode(&report, append([]string{"mine", "registers", "--json"}, corpora...)...); report.Consumer != 1 || report.Professional != 1 {
		t.Errorf("got %+v", report)
	}
	const lay = `MATCH (t:ConsumerTerm) RETURN t.text`
	h.expect(lay)
	h.run("review", "import", h.file("r.csv", strings.ReplaceAll(h.run("review", "export", "--method", "propensity"), "\n,", "\naccept,")))
	h.expect(lay, "dry mouth")

	var e propensity.Evaluation
	gold := h.file("gold.csv", "term,lay\nXerostomia,dry mouth\nMy mouth,xerostomias\n")
	if h.decode(&e, append([]string{"eval", "registers", gold, "--json"}, corpora...)...); e.Labels.Right != 1 || e.Labels.Wrong != 1 {
		t.Errorf("got %+v", e)
	}
}
