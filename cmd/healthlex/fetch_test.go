package main

import (
	"archive/zip"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
)

func TestFetchShowsTheLicenceAndLoadsAllOrNothing(t *testing.T) {
	h := newHarness(t)
	t.Setenv("HEALTHLEX_HOME", t.TempDir())
	h.file("doid.obo", "format-version: 1.2\nontology: doid\n\n[Term]\nid: DOID:13189\nname: gout\n")
	h.file("mondo.obo", "format-version: 1.2\n\n[Term]\nid: MONDO:1\nna")
	publisher := httptest.NewServer(http.FileServer(http.Dir(h.dir)))
	defer publisher.Close()

	h.fail("want one of open, mesh", "fetch", "--mirror", publisher.URL, "doid", "snomed")
	h.fail("404 Not Found", "fetch", "--mirror", publisher.URL, "doid", "hpo")
	h.fail("mondo.obo:5: the file is cut off", "fetch", "--mirror", publisher.URL, "doid", "mondo")
	h.expect("MATCH (s:Source) RETURN count(s)", "0")

	if _, log, status := h.exec("fetch", "--mirror", publisher.URL, "DOID", "doid"); status != 0 || !strings.Contains(log, "licence: CC0 1.0 (https://") {
		t.Errorf("fetch ended with %d, want it to show the licence:\n%s", status, log)
	}
	h.expect("MATCH (s:Source), (c:Concept) RETURN s.name, s.licence, c.name", "doid,CC0 1.0,gout")
}

const (
	hpoStart = `{"graphs": [{"id": "http://purl.obolibrary.org/obo/hp.json", "nodes": [{"id": "http://purl.obolibrary.org/obo/HP_0000822", "lbl": "Hypertension", "type": "CLASS"`
	hpoEnd   = `}]}]}`
	sssomTop = "subject_id\tpredicate_id\tobject_id\n"
)

// zipped takes names and contents in turn.
func zipped(t *testing.T, members ...string) string {
	var out strings.Builder
	archive := zip.NewWriter(&out)
	for member := range slices.Chunk(members, 2) {
		w, err := archive.Create(member[0])
		if err == nil {
			_, err = io.WriteString(w, member[1])
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestFetchOpenGivesOneConceptForAMeaningAndSaysWhenCUIsAreLost(t *testing.T) {
	h := newHarness(t)
	t.Setenv("HEALTHLEX_HOME", t.TempDir())
	publisher := httptest.NewServer(http.FileServer(http.Dir(h.dir)))
	defer publisher.Close()
	h.file("hp.json", hpoStart+`, "meta": {"xrefs": [{"val": "UMLS:C0020538"}]}`+hpoEnd)
	h.run("fetch", "--mirror", publisher.URL, "hpo")
	h.file("hp.json", hpoStart+hpoEnd)
	if got := h.run("fetch", "--mirror", publisher.URL, "hpo", "--dry-run"); !strings.Contains(got, "lost: 1 CUI that found a concept before") {
		t.Errorf("got %s, want it to say that the CUI is lost", got)
	}

	heading := func(id, name, tree string) string {
		return "<DescriptorRecord><DescriptorUI>" + id + "</DescriptorUI><DescriptorName><String>" + name + "</String></DescriptorName>" +
			"<TreeNumberList><TreeNumber>" + tree + "</TreeNumber></TreeNumberList></DescriptorRecord>"
	}
	h.file("desc2026.gz", "last year's")
	h.file("desc2027.gz", "<DescriptorRecordSet>"+heading("D006973", "Hypertension", "C14.907")+heading("D000082", "Acetaminophen", "D02.065")+"</DescriptorRecordSet>")
	h.file("medlineplus.zip", zipped(t, "mplus_topics_2026-09-19.xml", `<health-topics><health-topic id="34" title="High Blood Pressure" language="English">`+
		`<also-called>Hypertension</also-called><mesh-heading><descriptor id="D006973">Hypertension</descriptor></mesh-heading></health-topic></health-topics>`))
	h.file("RxNorm_full_prescribe_current.zip", zipped(t,
		"rrf/RXNCONSO.RRF", "161|ENG||||||1|1|161||RXNORM|IN|161|acetaminophen||N|4096|\n202433|ENG||||||2|2|202433||RXNORM|BN|202433|Tylenol||N|4096|\n",
		"rrf/RXNREL.RRF", "161||CUI|RN|202433||CUI|tradename_of|1||RXNORM|||||4096|\n"))
	h.file("mondo.obo", "format-version: 1.2\nontology: mondo\n\n[Term]\nid: MONDO:0005044\nname: hypertensive disorder\n")
	h.file("mondo.sssom.tsv", sssomTop+"MONDO:0005044\tskos:exactMatch\tmesh:D006973\n")
	h.file("umls_hp.sssom.tsv", sssomTop+"UMLS:C0020538\tskos:exactMatch\tHP:0000822\n")
	h.file("hp_mesh.sssom.tsv", sssomTop+"HP:0000822\tskos:exactMatch\tMESH:D006973\n")
	if got := h.run("fetch", "--mirror", publisher.URL, "open"); strings.Contains(got, "lost:") || !strings.Contains(got, "mesh (mesh 2027)") {
		t.Errorf("got %s, want the MeSH of 2027, and no CUI lost", got)
	}
	h.expect("MATCH (c:Concept) RETURN count(c)", "2")
	h.expect(`MATCH (c:Concept {cui: "C0020538"}) RETURN c.name, c.layName`, "Hypertension,High Blood Pressure")
	h.expect(`MATCH (:Term {text: "Tylenol"})-->(c:Concept) RETURN toLower(c.name)`, "acetaminophen")
}

func TestFetchWithoutANameListsTheSources(t *testing.T) {
	h := &harness{t: t}
	if got := h.run("fetch"); !strings.Contains(got, "Mondo Disease Ontology") || !strings.Contains(got, "CC BY 4.0") {
		t.Errorf("got %s, want each source with its licence", got)
	}
}
