package main

// What users stored with a release opens, whole, in every later one. The files in
// testdata/format-1 were written by the first release, and are never written again.

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"healthlex/graph/store"
	"healthlex/internal/testing/neo4jtest"
)

// unranked decodes an answer to kept.graphql without the scores and the order
// of the pending candidates, which now learn from the verdicts.
func unranked(h *harness, answer string) (data map[string]map[string]json.RawMessage) {
	var pending struct{ Nodes []map[string]json.RawMessage }
	h.check(json.Unmarshal([]byte(answer), &data))
	h.check(json.Unmarshal(data["data"]["pending"], &pending))
	delete(data["data"], "pending")
	for _, node := range pending.Nodes {
		delete(node, "score")
		data[string(node["id"])] = node
	}
	return data
}

func TestTheFirstReleasesDatabaseOpensWhole(t *testing.T) {
	server := neo4jtest.Own(t)
	h := &harness{t: t, dir: t.TempDir()}
	stored := func(name string) string {
		content, err := os.ReadFile(filepath.Join("testdata", "format-1", name))
		h.check(err)
		return string(content)
	}
	h.check(server.Restore(t.Context(), filepath.Join("testdata", "format-1", "database.dump"), nil))
	c := server.MustStart(t)
	h = harnessOn(t, c)

	kept, said, _ := h.exec("query", stored("kept.graphql"))
	if !strings.Contains(said, "Bringing it up to date") || strings.Contains(said, "suspended") {
		t.Errorf("the first command said\n%s", said)
	}
	relabelled := strings.Replace(stored("kept.json"), `"label": "history, heart failure, rheumatoid arthritis`, `"label": "Disease, such as heart failure`, 1)
	if !reflect.DeepEqual(unranked(h, kept), unranked(h, relabelled)) {
		t.Errorf("the first release answered as in kept.json, and this one with\n%s", kept)
	}
	h.expect(`MATCH ()-[c {id: 'cbcf900cc86fe3dcf'}]->() RETURN c.score = 0.96`, "true") // as mined
	if _, said, _ := h.exec("sources"); said != "" {
		t.Errorf("the second command said\n%s", said)
	}
	wantText(t, h.run("db", "repair"), "0 added, 0 changed, 0 removed")

	const concept = `MATCH (:Code {id: $code})-[:DENOTES]->(c) `
	for _, edit := range []struct{ code, cypher, want string }{
		{"3", `RETURN c.layName`, "sore eyes"},
		{"INK:2", `MATCH (t)-[:SYNONYM_OF {source: 'curators'}]->(c) RETURN t.text`, "pen prick"},
		{"INK:1", `MATCH (t)-[:SYNONYM_OF]->(c) RETURN t.text`, "Ink stain"},
		{"INK:1", `MATCH (child)-[:IS_A]->(c) RETURN child.name`, "Blue thumb"},
		{"2", `MATCH (code)-[:DENOTES]->(c) RETURN count(code)`, "2"},
		{"PAD:1", `MATCH (code)-[:DENOTES]->(c) RETURN count(code)`, "1"},
	} {
		h.expect(strings.Replace(concept, "$code", "'"+edit.code+"'", 1)+edit.cypher, edit.want)
	}
	h.expect(`MATCH (:Concept {name: 'Promoted'})<-[:IS_A]-(member) RETURN count(member) > 0`, "true")
	h.expect(`MATCH (s:Source {restricted: true}) RETURN s.name`, "umls")
	h.expect(`MATCH (t:HealthlexToken {curator: true}) RETURN t.name, t.hash`, "editor,"+store.HashSecret(strings.TrimSpace(stored("token.txt"))))

	// That release kept entities, and decoded those of Stack Exchange once.
	h.expect(`MATCH (q:Question {id: 'asked:1'}) RETURN q.body, count{ (q)-[:ABOUT]->(:Concept {name: 'Fever'}) }`, "I don't have fever,0")
	h.expect(`MATCH (q:Question {id: 'exchange:1'}) RETURN q.subject`, "Why &amp; how asthma?")

	// It left a forgotten user's terms in clusterings.
	if all := everythingStored(t, c); strings.Contains(all, "zedalgia") || !strings.Contains(all, "red patch") {
		t.Error("want the forgotten user's terms gone, and the others' kept")
	}
	club := filepath.Dir(h.file("club/posts.csv", "id,parent,user,subject,body\n1,,pat,Toe,Sore\n2,,zed,Back,Again\n3,,ann,Patch,Red\n"))
	wantText(t, h.run("load", club, "--source", "club"), "posts of users who were forgotten (just one)")

	// Its decisions now know their meanings.
	h.run("load", "--source", "rows", h.file("rows.csv", "id,term\n1,Blue thumb\n2,Stiff wrist\n3,Chalk cough\n4,Lamp squint\n5,Stool sores\n"))
	h.expect(`MATCH (c:Concept {layName: 'sore eyes'}) RETURN c.name`, "Lamp squint")
}

func TestALaterReleasesDatabaseIsRefused(t *testing.T) {
	c := neo4jtest.Empty(t)
	h, driver := harnessOn(t, c), neo4jtest.Driver(t, c)
	vocabulary := h.goutVocabulary()
	h.run("load", vocabulary)
	h.run("query", "--curator", "c", `mutation { setLayName(id: "J:2", text: "sore toe") { id } }`)
	rewrite := func(label, from, to string) {
		neo4jtest.Query(t, driver, "MATCH (n:"+label+") SET n.json = replace(n.json, '"+from+"', '"+to+"')")
	}

	rewrite("HealthlexDecision", "set-lay-name", "set-colour")
	h.fail(`upgrade healthlex: decision 1 has an edit of the unknown kind "set-colour"`, "sources")
	rewrite("HealthlexDecision", "set-colour", "set-lay-name")

	rewrite("HealthlexState", `"Format":`, `"Format":9`)
	h.run("sources")
	h.fail("upgrade healthlex", "query", "--curator", "c", `mutation { setLayName(id: "J:2", text: "bad toe") { id } }`)
	h.fail("but not change it", "unload", h.rows(`MATCH (s:Source) WHERE s.name <> 'curators' RETURN s.name`))
	rewrite("HealthlexState", `"OldestReader":`, `"OldestReader":9`)
	h.fail("the database is newer than this program", "sources")
}

func TestNewRulesAreAppliedByTheFirstCommand(t *testing.T) {
	c := neo4jtest.Empty(t)
	h := harnessOn(t, c)
	h.run("load", h.goutVocabulary(), h.file("asked.csv", "id,subject\n1,Is it gout?\n"))
	neo4jtest.Query(t, neo4jtest.Driver(t, c), `
		MATCH (s:HealthlexState), ()-[tag:ABOUT]->() DELETE tag SET s.json = replace(s.json, '"Rules":', '"Rules":1,"Later":')`)
	if _, said, _ := h.exec("sources"); !strings.Contains(said, "1 added") {
		t.Errorf("the first command said\n%s", said)
	}
	h.expect(`MATCH ()-[:ABOUT]->(c) RETURN c.id`, "J:2")
}
