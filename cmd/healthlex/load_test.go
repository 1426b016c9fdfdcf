package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"healthlex/config"
	"healthlex/internal/testing/neo4jtest"
	"healthlex/loader"
)

// ask returns the data of a GraphQL request as compact JSON. Mutations are allowed.
func (h *harness) ask(query string) string {
	h.t.Helper()
	var response struct{ Data json.RawMessage }
	h.decode(&response, "query", "--curator", "tester", query)
	return string(compactJSON(response.Data))
}

func (h *harness) answers(query, want string) {
	h.t.Helper()
	if got := h.ask(query); got != want {
		h.t.Errorf("%s\ngave %s\nwant %s", query, got, want)
	}
}

func (h *harness) driver() neo4j.DriverWithContext {
	h.t.Helper()
	c := config.Neo4j{URI: os.Getenv("HEALTHLEX_NEO4J_URI"), User: os.Getenv("HEALTHLEX_NEO4J_USER"), Password: os.Getenv("HEALTHLEX_NEO4J_PASSWORD")}
	return neo4jtest.Driver(h.t, c)
}

func (h *harness) projection() []string {
	h.t.Helper()
	return neo4jtest.Projection(h.t, h.driver())
}

func wantText(t testing.TB, got string, want ...string) {
	t.Helper()
	for _, part := range want {
		if !strings.Contains(got, part) {
			t.Errorf("want %q in:\n%s", part, got)
		}
	}
}

// numberedTerms is a term table with n rows.
func numberedTerms(prefix string, n int) string {
	table := "id\tterm\n"
	for i := range n {
		table += fmt.Sprintf("%s:%d\t%[1]s term %d\n", prefix, i)
	}
	return table
}

func TestAwkwardTermsStayText(t *testing.T) {
	h := newHarness(t)
	terms := []string{`"open`, `'}) DETACH DELETE n //`, "007", "NA", "ache;burn", "null", `swimmer's ear, "wet"`}
	h.run("load", h.file("odd.tsv", "term\n"+strings.Join(terms, "\n")+"\n"))
	var rows []struct{ Text string }
	h.decode(&rows, "cypher", "--json", `MATCH (t:Term) RETURN t.text AS text ORDER BY text`)
	if len(rows) != len(terms) {
		t.Fatalf("got %v, want %q", rows, terms)
	}
	for i, row := range rows {
		if row.Text != terms[i] {
			t.Errorf("got %q, want %q", row.Text, terms[i])
		}
	}
}

func TestRetiredCodesAndCycles(t *testing.T) {
	h := newHarness(t)
	report := h.run("load", h.file("x.obo", `format-version: 1.2
[Term]
id: X:1
is_obsolete: true
replaced_by: X:2
[Term]
id: X:2
is_obsolete: true
replaced_by: X:3
[Term]
id: X:3
name: A
is_a: X:4
[Term]
id: X:4
name: B
is_a: X:5
[Term]
id: X:5
name: C
is_a: X:3
[Term]
id: X:6
name: D
is_a: X:6
`))
	wantText(t, report, "is-a cycle: X:3 > X:4 > X:5 > X:3", "is-a cycle: X:6 > X:6")
	h.answers(`{ concept(id: "X:1") { id ancestors { name } } }`, `{"concept":{"id":"X:3","ancestors":[{"name":"B"},{"name":"C"}]}}`)
}

func TestAReloadTouchesOnlyItsOwnSource(t *testing.T) {
	h := newHarness(t)
	h.run("load", h.file("s.tsv", "id\tterm\tlay\nC0033774\tPruritus\titch|ague\n"), h.file("t.tsv", "id\tterm\tlay\nC0033774\tPruritus\titch\n"))
	h.run("load", "--replace", h.file("s.tsv", "id\tterm\tlay\nC0033774\tPruritus\t\n"))
	h.expect(`MATCH (t:ConsumerTerm) OPTIONAL MATCH (t)-[s]->() RETURN t.text, s.source`, "itch,t")
}

func TestAnUnchangedFileAndADryRunWriteNothing(t *testing.T) {
	h := newHarness(t)
	path := h.file("t.tsv", numberedTerms("T", 10))
	h.run("load", path)
	const state = `MATCH (s:HealthlexState) RETURN s.json`
	before, projection := h.rows(state), h.projection()
	wantText(t, h.run("load", path), "unchanged", "nothing to write")

	var dry, wet loader.Report
	h.file("t.tsv", numberedTerms("T", 11))
	h.decode(&dry, "load", "--dry-run", "--json", path)
	if neo4jtest.SameProjection(t, h.projection(), projection); h.rows(state) != before {
		t.Error("the state was written")
	}
	h.decode(&wet, "load", "--json", path)
	if dry.Written != wet.Written || wet.Written.Added != 5 || dry.Sources[0].Added.Classes != 1 {
		t.Errorf("the dry run said %+v and the load %+v, want three nodes and two edges from both", dry, wet)
	}
}

func TestBadFilesLeaveTheGraphAsItWas(t *testing.T) {
	h := newHarness(t)
	good := h.file("2025/t.tsv", numberedTerms("T", 10))
	h.run("load", good)
	before := h.projection()
	for want, args := range map[string][]string{
		"empty":                   {"--source", "t", h.file("empty.tsv", "")},
		"cut.json":                {"--source", "t", h.file("cut.json", `{"graphs":[{"nodes":[{"id":"http://purl.obolibrary.org/obo/X_1","lbl":"a`)},
		"pass --replace":          {"--source", "t", h.file("short.tsv", numberedTerms("T", 7))},
		"name this one with":      {h.file("2026/t.tsv", numberedTerms("T", 12))},
		"bad.tsv":                 {h.file("new.tsv", numberedTerms("N", 3)), h.file("bad.tsv", "colour\tsize\nred\t1\n")},
		"kept for curators":       {"--source", "curators", good},
		"would both be the sourc": {good, h.file("2027/t.tsv", numberedTerms("T", 10))},
	} {
		h.fail(want, append([]string{"load"}, args...)...)
	}
	neo4jtest.SameProjection(t, h.projection(), before)
}

func TestTwoLoadsTakeTurns(t *testing.T) {
	h := newHarness(t)
	var loads sync.WaitGroup
	for _, name := range []string{"A", "B", "C"} {
		path := h.file(name+".tsv", numberedTerms(name, 200)+name+":shared\tshared term\n")
		loads.Go(func() {
			if _, stderr, status := h.exec("load", path); status != 0 {
				t.Error(stderr)
			}
		})
	}
	loads.Wait()
	h.expect(`MATCH (c:Concept) RETURN count(c)`, "601")
	h.expect(`MATCH (t:Term {key: 'shared term'}) RETURN count { (t)-->() }`, "3")
}

func TestOtherPeoplesNodesAreLeftAlone(t *testing.T) {
	h := newHarness(t)
	h.fail("read-only", "cypher", `CREATE (:Term)`)
	h.run("cypher", "--write", `CREATE (:Term {text: 'T term 1', key: 't term 1', lang: 'en'})-[:IS_A]->(:User {id: 'mine'}), (:Source {name: 't'})`)
	h.run("load", h.file("t.tsv", numberedTerms("T", 3)))
	h.run("db", "repair")
	h.run("unload", "t")
	h.expect(`MATCH (n:Term|User|Source|Concept) RETURN labels(n)[0] AS label, count { (n)--() } ORDER BY label`, "Source,0", "Term,1", "User,1")
}

func TestDecisionsOutliveTheirTargets(t *testing.T) {
	h := newHarness(t)
	path := h.file("t.tsv", "id\tterm\nT:1\tGastroenteritis\n")
	h.run("load", path)
	h.fail("needs --curator", "query", `mutation { addSynonym(id: "T:1", text: "tummy bug") { id } }`)
	h.ask(`mutation { addSynonym(id: "T:1", text: "tummy bug") { id } }`)
	wantText(t, h.run("unload", "t"), `Decision 1 is left without a target`)
	if report := h.run("load", h.file("other.tsv", numberedTerms("O", 1))); strings.Contains(report, "Decision") {
		t.Errorf("a load that lost nothing said:\n%s", report)
	}

	h.run("load", h.file("t.tsv", "id\tterm\tcui\nT:1\tGastro-enteritis\tC0017160\n"))
	h.expect(`MATCH (t:ConsumerTerm)-[s]->(c) RETURN t.text, s.source, c.id`, "tummy bug,curators,C0017160")
}

func TestStoredTaggingRulesChangeOnlyWhenSet(t *testing.T) {
	h := newHarness(t)
	settings := func(types string) string { return h.file("settings.yaml", "tagging:\n  drop_types: "+types+"\n") }
	const tags = `MATCH ()-[:ABOUT]->(c) RETURN c.name`
	h.run("load", h.file("terms.csv", "id,term,type\nX:1,Gout,T047\n"), h.file("asked.csv", "id,subject\n1,Is it gout?\n"))
	wantText(t, h.run("db", "repair", "--config", settings("[T047]")), "The tagging rules have changed, as set: drop_types is [T047]")
	if out := h.run("load", h.file("more.csv", "id,term\nY:1,Acne\n")); strings.Contains(out, "tagging") {
		t.Errorf("a load with no settings gave\n%s", out)
	}
	h.expect(tags)
	wantText(t, h.run("unload", "more", "--config", settings("[default]")), "The tagging rules have changed")
	h.expect(tags, "Gout")
}

func TestARenumberedTableNeverMovesADecision(t *testing.T) {
	h := newHarness(t)
	load := func(rows string) string { return h.run("load", "--replace", h.file("t.csv", "id,term\n"+rows)) }
	const named = `MATCH (c:Concept) WHERE c.layName IS NOT NULL RETURN c.id, c.name`
	load("1,Gout\n2,Epistaxis\n3,Acne\n")
	h.run("query", "--curator", "c", `mutation { setLayName(id: "2", text: "nosebleed") { id } }`)
	load("1,Gout\n2,Pruritus\n3,Epistaxis\n4,Acne\n")
	h.expect(named, "3,Epistaxis")
	wantText(t, load("1,Gout\n2,Pruritus\n3,Acne\n"), "Decision 1 is left without a target, and is suspended")
	h.expect(named)
}
