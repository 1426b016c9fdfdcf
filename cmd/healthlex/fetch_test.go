package main

import (
	"net/http"
	"net/http/httptest"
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

	h.fail("want one of hpo, doid", "fetch", "--mirror", publisher.URL, "doid", "snomed")
	h.fail("404 Not Found", "fetch", "--mirror", publisher.URL, "doid", "hpo")
	h.fail("mondo.obo:5: the file is cut off", "fetch", "--mirror", publisher.URL, "doid", "mondo")
	h.expect("MATCH (s:Source) RETURN count(s)", "0")

	if _, log, status := h.exec("fetch", "--mirror", publisher.URL, "DOID", "doid"); status != 0 || !strings.Contains(log, "licence: CC0 1.0 (https://") {
		t.Errorf("fetch ended with %d, want it to show the licence:\n%s", status, log)
	}
	h.expect("MATCH (s:Source), (c:Concept) RETURN s.name, s.licence, c.name", "doid,CC0 1.0,gout")
}

func TestFetchWithoutANameListsTheSources(t *testing.T) {
	h := &harness{t: t}
	if got := h.run("fetch"); !strings.Contains(got, "Mondo Disease Ontology") || !strings.Contains(got, "CC BY 4.0") {
		t.Errorf("got %s, want each source with its licence", got)
	}
}
