package main

import "testing"

func TestAnAnalystsEdgesFollowTheirConcept(t *testing.T) {
	h := newHarness(t)
	h.run("load", h.file("own.tsv", "id\tterm\nS:1\tXerostomia\nS:2\tAptyalism\nS:3\tGout\n"))
	h.run("cypher", "--write", `MATCH (a:Concept {id: 'S:1'}), (b:Concept {id: 'S:2'})
		CREATE (note:Note)-[:ON {by: 'ann'}]->(a), (b)-[:SEE {by: 'bo'}]->(note), (a)-[:LIKE {by: 'cy'}]->(b)`)
	const attached = `MATCH (a)-[e:ON|SEE|LIKE]->(b) RETURN e.by, a.id, b.id, e.formerStart, e.formerEnd ORDER BY e.by`

	h.run("load", h.file("cuis.tsv", "id\tterm\nC0043352\tXerostomia\n"))
	withCUI := []string{"ann,,C0043352,,S:1", "bo,S:2,,,", "cy,C0043352,S:2,S:1,"}
	h.expect(attached, withCUI...)

	h.ask(`mutation { mergeConcepts(id: "C0043352", other: "S:2") { id } }`)
	h.expect(attached, "ann,,C0043352,,S:1", "bo,C0043352,,S:2,", "cy,C0043352,C0043352,S:1,S:2")
	h.ask(`mutation { undoDecision(id: 1) { id } }`)
	h.expect(attached, withCUI...)

	h.run("unload", "cuis")
	h.expect(attached, "ann,,S:1,,", "bo,S:2,,,", "cy,S:1,S:2,,")
}
