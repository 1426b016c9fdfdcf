package main

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestAReleaseOutlivesLoadsAndEdits(t *testing.T) {
	h := newHarness(t)
	h.fail("nothing to release", "release", "v1")
	h.run("load", h.file("ours.csv", "id,term,lay,parent\nX:1,Disease,,\nX:2,Xerostomia,dry mouth,X:1\nX:3,Gout,,X:1\n"))
	wantText(t, h.run("release", "v1", "--title", "Ours", "--curator", "ann"), "Released v1: 3 concepts and 4 terms.")
	first := h.run("export", "--release", "v1", "--format", "obo")
	wantText(t, h.run("diff", "v1"), "No concept differs.")

	h.run("query", "--curator", "c", `mutation { setLayName(id: "X:3", text: "sore toe") { id } }`)
	next := h.file("ours.csv", "id,term,lay,parent\nX:1,Disease,,\nX:2,Xerostomia,dry mouth,\nX:3,Gout,,X:1\nX:4,Fever,,X:1\n")
	const loaded = "+ Fever (X:4)\n    + parent: Disease (X:1)\n"
	if got := h.run("load", "--dry-run", "--diff", next); !strings.Contains(got, loaded) || strings.Contains(got, "sore toe") {
		t.Errorf("a dry run gave\n%s", got)
	}
	h.run("load", next)
	h.fail("a release never changes", "release", "v1")
	h.run("release", "v2")
	h.run("unload", "ours")

	if again := h.run("export", "--release", "v1", "--format", "obo"); again != first {
		t.Errorf("the release was\n%s\nand is\n%s", first, again)
	}
	want := "From v1 to v2\n  concepts     1 added\n  lay names    1 added\n  parents      1 removed\n\n" + loaded +
		"\n~ Gout (X:3)\n    + lay name: sore toe\n\n~ Xerostomia (X:2)\n    - parent: Disease (X:1)\n"
	if got := h.run("diff", "v1", "v2"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	var listed []struct{ Name, Title string }
	if h.decode(&listed, "releases", "--json"); len(listed) != 2 || listed[0].Name != "v2" || listed[0].Title != "Ours" {
		t.Errorf("got the releases %+v", listed)
	}
	h.run("release", "v1", "--remove")
	h.fail(`no release is named "v1"`, "diff", "v1", "v2")
	h.run("release", "v2", "--remove")
	h.expect(`MATCH (p:HealthlexPart) RETURN count(p)`, "0")
}

func TestAReleaseGivesItsRestrictedTermsOnlyWhenAsked(t *testing.T) {
	h := newHarness(t)
	h.run("load", h.file("open.csv", "id,term,cui\nX:1,Gout,C0018099\n"))
	h.run("release", "v1")
	umls := filepath.Dir(h.file("umls/MRCONSO.RRF", "C0018099|ENG|P|L1|PF|S1|Y|A1||||MDR|PT|1|Secret podagra|3|N||\n"))
	check := func(command ...string) {
		if out := h.run(command...); strings.Contains(out, "Secret") {
			t.Errorf("%s gave\n%s", command, out)
		}
		wantText(t, h.run(append(command, "--restricted")...), "Secret podagra")
	}
	check("load", "--dry-run", "--diff", umls)
	h.run("load", umls)
	h.run("release", "v2")
	check("diff", "v1")
	check("diff", "v1", "v2")
	check("export", "--release", "v2", "--format", "fhir")
}
