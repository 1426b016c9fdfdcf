package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAnExportLoadsBackAsTheSameGraph(t *testing.T) {
	const projection = `MATCH (t:Term)-[s:SYNONYM_OF]->(c:Concept) OPTIONAL MATCH (c)-[:IS_A]->(p)
		RETURN c.id, c.name, c.layName, t.text, s.register, p.id ORDER BY c.id, t.text`
	h := newHarness(t)
	h.run("load", "--separators", "|", h.file("ours.csv", "id,term,lay,synonyms,parent\nC0043352,Xerostomia,dry mouth,=x,007\n007,NA,ache;burn,,\n"))
	want := h.rows(projection)
	exports := []string{h.file("stream.obo", h.run("export", "--format", "obo"))}
	for _, name := range []string{"file.ttl", "file.xlsx"} {
		exports = append(exports, filepath.Join(h.dir, name))
		h.run("export", "--output", exports[len(exports)-1])
	}
	if credits, err := os.ReadFile(exports[2] + ".credits.txt"); err != nil || !strings.Contains(string(credits), "ours") {
		t.Errorf("got the credits %q, %v, want the source's beside the workbook", credits, err)
	}
	for _, path := range exports {
		h.run("load", "--source", "ours", "--replace", path)
		h.expect(projection, want)
	}
}

func TestARefusedExportLeavesItsFileAlone(t *testing.T) {
	h := newHarness(t)
	h.run("load", h.file("umls/MRCONSO.RRF", "C0000001|ENG|P|L1|PF|S1|Y|A1||||SNOMEDCT_US|PT|1|Made-up term|9|N||\n"))
	path := h.file("out.ttl", "earlier")
	h.fail("pass --restricted", "export", "--output", path)
	h.fail("want --format", "export")
	h.fail("goes with --clustering", "export", "--format", "table", "--clusters", "3")
	h.fail(`no clustering is named "notes"`, "export", "--format", "newick", "--clustering", "notes", "--output", path)
	if content, err := os.ReadFile(path); err != nil || string(content) != "earlier" {
		t.Errorf("the file now holds %q, %v", content, err)
	}
	if got := h.run("export", "--format", "table", "--restricted"); !strings.Contains(got, "Made-up term") {
		t.Errorf("got %s, want the restricted term when asked for", got)
	}
}

func TestRestrictedTermsLeaveOnlyWhenAskedFor(t *testing.T) {
	h := newHarness(t)
	umls := h.file("umls/MRCONSO.RRF", "C0018099|ENG|P|L1|PF|S1|Y|A1||||MDR|PT|1|Secret podagra|3|N||\n")
	h.run("load", filepath.Dir(umls), h.file("open.csv", "id,term,cui\nX:1,Gout,C0018099\nX:2,Arthritis,\n"))
	h.run("query", "--curator", "c", `mutation { setLayName(id: "X:2", text: "secret podagra") { id } }`)
	for _, command := range [][]string{{"export", "--format", "obo"}, {"review", "export"}} {
		if out := strings.ToLower(h.run(command...)); strings.Contains(out, "secret") {
			t.Errorf("%s gave\n%s", command, out)
		}
		wantText(t, h.run(append(command, "--restricted")...), "Secret podagra")
	}
}
