package main

import (
	"path/filepath"
	"strings"
	"testing"
)

const xerostomiaDump = `<mediawiki><page><title>Xerostomia</title><ns>0</ns><revision><id>7</id><text>
'''Xerostomia''' (also termed '''dry mouth''' or '''dry mouth syndrome''') is a symptom.</text></revision></page></mediawiki>`

const wikipediaCandidates = `MATCH (t:Term)-[c:CANDIDATE_FOR {method: "wikipedia"}]->(:Concept {name: "Xerostomia"}) RETURN t.text, c.status ORDER BY t.text`

func TestWikipediaPairsAreMinedAndReviewedInASheet(t *testing.T) {
	h := newHarness(t)
	h.run("load", h.file("terms.csv", "id,term\nC0043352,Xerostomia\n"), h.file("questions.csv", "id,subject,body\n1,Dry mouth,My dry mouth is back\n"))
	mine := []string{"mine", "wikipedia", h.file("w.xml", xerostomiaDump), "--professional", h.file("abstracts.txt", "Xerostomia syndrome was reported.\n")}
	report := h.run(mine...)
	for _, want := range []string{"wikipedia:w\n", "mined whole", "2 are new to a known concept", "1 by words and hints, 1 unknown", "also termed"} {
		if !strings.Contains(report, want) {
			t.Errorf("%q is not in the report:\n%s", want, report)
		}
	}
	h.fail("cut off", "mine", "wikipedia", h.file("other/w.xml", xerostomiaDump[:100]))
	h.expect(wikipediaCandidates, "dry mouth,pending", "dry mouth syndrome,pending")

	book := filepath.Join(h.dir, "pairs.xlsx")
	h.run("review", "export", book)
	h.fail("may hold decisions", "review", "export", book)
	h.fail(`found status "open"`, "review", "export", "--status", "open")
	h.fail(`no candidate has the method "wiki"`, "review", "export", "--method", "wiki")

	sheet := strings.NewReplacer("\n,dry mouth,", "\naccept,dry mouth,", "\n,dry mouth syndrome,", "\nreject,dry mouth syndrome,").
		Replace(h.run("review", "export", "--concept", "C0043352", "--new"))
	h.fail(`found decision "maybe"`, "review", "import", h.file("bad.csv", strings.Replace(sheet, "reject", "maybe", 1)))
	filled := h.file("pairs.csv", sheet)
	h.run("review", "import", filled, "--dry-run")
	for _, want := range []int{1, 0} {
		var got reviewImport
		if h.decode(&got, "review", "import", filled, "--curator", "team", "--json"); got.Accepted != want || got.Rejected != want {
			t.Errorf("got %+v, want %d accepted and %[2]d rejected", got, want)
		}
	}

	h.run(mine...)
	h.expect(`MATCH (t:ConsumerTerm)-[:SYNONYM_OF {source: "curators"}]->(:Concept {cui: "C0043352"}) RETURN t.text`, "dry mouth")
	if pending := h.run("review", "export"); strings.Count(pending, "\n") != 1 {
		t.Errorf("reviewed pairs came back:\n%s", pending)
	}
	if rejected := h.run("review", "export", "--status", "rejected"); !strings.Contains(rejected, "rejected by team") {
		t.Errorf("got\n%s", rejected)
	}
}
