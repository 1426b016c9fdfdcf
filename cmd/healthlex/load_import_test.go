//go:build unix

package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"healthlex/internal/sample"
	"healthlex/internal/testing/generate"
	"healthlex/internal/testing/neo4jtest"
)

// importable returns the arguments of a load that is just large enough to be imported, and has every kind of node and edge that a load makes.
func (h *harness) importable() []string {
	var terms strings.Builder
	h.check(generate.Data{Seed: 1, Concepts: importFrom / 5}.WriteVocabulary(&terms))
	h.check(sample.Write(h.dir))
	return []string{
		"load", "--json", h.file("generated.tsv", terms.String()),
		filepath.Join(h.dir, sample.Terms), filepath.Join(h.dir, sample.Questions), filepath.Join(h.dir, sample.Forum),
		h.file("cites.obo", "format-version: 1.2\n\n[Term]\nid: X:1\nname: \"Odd\", thing\nxref: ICD10CM:E11\nxref: X:2\n\n[Term]\nid: X:2\nname: other thing\nalt_id: X:3\n"),
		h.file("odd.jsonl", `{"id": "a\",b", "subject": "\"Gout\", \\", "body": "one\ntwo\r,\u0000\u001f;", "date": "2024-03-31T02:30:00+01:00"}`),
	}
}

func TestAnImportGivesWhatTransactionsDoAndAKilledOneLeavesNothing(t *testing.T) {
	// What the comparison of projections leaves out. The state's revision and keys are random.
	const records = `MATCH (n:!Healthlex&!HealthlexLease) RETURN labels(n) AS l, COLLECT { UNWIND keys(n) AS k RETURN k ORDER BY k } AS k, count(*) ORDER BY l, k`
	const indexes = `SHOW INDEXES YIELD name, state WHERE name STARTS WITH 'healthlex_' RETURN name, state ORDER BY name`
	const dates = `MATCH (n) WHERE n.date IS NOT NULL RETURN toString(n.date) AS date ORDER BY date`
	const search = `{ search(text: "cotton m") { term concept { id } } }`
	connection := neo4jtest.Empty(t)
	h := harnessOn(t, connection)
	load := h.importable()
	describe := func() string {
		return h.rows(records) + h.rows(indexes) + h.rows(dates) + h.run("sources") + h.run("query", search)
	}
	wantReport, want, wantGraph := h.run(load...), describe(), neo4jtest.Projection(t, neo4jtest.Driver(t, connection))

	database := neo4jtest.Own(t)
	h = managedHarness(t, database)
	staging := filepath.Join(database.Home, "neo4j", "importing")
	killed := h.start(load...)
	awaitText(t, "pid", func() string { // the importer's
		record, _ := os.ReadFile(filepath.Join(staging, "server.json"))
		return string(record)
	})
	h.check(killed.Process.Kill())
	_, _ = io.Copy(io.Discard, killed.stdout)
	h.run("db", "stop")
	if _, err := os.Stat(staging); err == nil {
		t.Error("the next command left the files of the killed import")
	}

	report, log, status := h.exec(load...)
	if status != 0 || !strings.Contains(log, "Importing") || strings.Contains(log, "transactions") || report != wantReport {
		t.Fatalf("the load ended with %d:\n%s%s\nwant an import, and:\n%s", status, log, report, wantReport)
	}
	neo4jtest.SameProjection(t, neo4jtest.Projection(t, neo4jtest.Driver(t, database.MustStart(t))), wantGraph)
	h.check(os.RemoveAll(filepath.Join(database.Home, "index"))) // so that the imported records are read
	if got := describe(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if again := h.run(load...); strings.Contains(again, `"unchanged": false`) || !strings.Contains(again, `"unchanged": true`) {
		t.Errorf("the same load again gave %s", again)
	}
}
