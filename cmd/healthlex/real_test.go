package main

import (
	"encoding/json"
	"strings"
	"testing"

	"healthlex/internal/testing/neo4jtest"
	"healthlex/internal/testing/realdata"
)

func TestTheReferenceFiles(t *testing.T) {
	args := []string{"load"}
	for _, name := range []string{
		"vocabulary/hp-2024.json.gz", "vocabulary/doid-2018.json.gz", "vocabulary/medquad-topics.tsv.gz",
		"questions/MedQuAD.tar.gz", "questions/lay-questions.jsonl.gz",
	} {
		args = append(args, realdata.Path(t, name))
	}
	h := newHarness(t)
	h.run(args...)

	var got struct {
		Translate []struct {
			Concept struct {
				ID, LayName   string
				Codes         []string
				QuestionCount int
			}
		}
		Neoplasm, Cancer struct{ ID string }
		Colon            json.RawMessage
	}
	if err := json.Unmarshal([]byte(h.ask(`{
		translate(text: "heart attack") { concept { id layName codes questionCount } }
		neoplasm: concept(id: "HP:0030692") { id }
		cancer: concept(id: "DOID:1319") { id }
		colon: concept(id: "DOID:219") { ancestors { name } }
	}`)), &got); err != nil {
		t.Fatal(err)
	}
	if c := got.Translate[0].Concept; c.ID != "C0027051" || c.LayName != "Heart attack" || len(c.Codes) != 3 || c.QuestionCount == 0 {
		t.Errorf("heart attack gave %+v", c)
	}
	if got.Neoplasm.ID == got.Cancer.ID {
		t.Error("brain neoplasm and brain cancer are one concept")
	}
	if ancestors := string(got.Colon); strings.Contains(ancestors, "benign") || !strings.Contains(ancestors, `"cancer"`) {
		t.Errorf("colon cancer is under %s", ancestors)
	}
	h.expect(`MATCH (t:ConsumerTerm {key: 'dry mouth'})-[:SYNONYM_OF]->(c:Concept {cui: "C0043352"}) RETURN DISTINCT t.text, c.name`, "Dry mouth,Xerostomia")
	h.expect(`MATCH (k:Code)-[:DENOTES]->(c) WHERE toLower(k.label) IN ['gout', 'migraine', 'asthma']
		RETURN toLower(k.label) AS label, count(k), count(DISTINCT c) ORDER BY label`, "asthma,3,1", "gout,3,1", "migraine,3,1")
}

func TestAnUpgradeEqualsAFreshLoad(t *testing.T) {
	old, current := realdata.Path(t, "vocabulary/hp-2017.obo.gz"), realdata.Path(t, "vocabulary/hp-2024.json.gz")
	h := newHarness(t)
	h.run("load", current)
	fresh := h.projection()

	h = newHarness(t)
	h.run("load", old)
	h.run("load", current)
	neo4jtest.SameProjection(t, h.projection(), fresh)
}
