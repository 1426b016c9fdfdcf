package main

import (
	"path/filepath"
	"testing"
)

func TestAnalystsSeeWhichTermsAskersUse(t *testing.T) {
	h := newHarness(t)
	h.run("load", h.file("ours.csv", "id,term,lay\nX:1,Myocardial infarction,heart attack\n"),
		h.file("asked.csv", "id,subject,body\n1,Heart attacks,Was it a heart attack or a myocardial infarction?\n2,A heart attack?,\n3,My ticker trouble,\n"))
	const used = `MATCH (t:Term)-[s:SYNONYM_OF]->() WHERE s.mentions > 0 RETURN t.key + ' ' + s.mentions AS used ORDER BY used`
	h.expect(used, "heart attack 2", "myocardial infarction 1")
	h.expect(`MATCH (q)-[a:ABOUT]->() RETURN a.text + '/' + a.term ORDER BY q.id`, "Heart attacks/heart attack", "heart attack/heart attack")
	h.ask(`mutation { addSynonym(id: "X:1", text: "ticker trouble") { id } }`)
	h.expect(used, "heart attack 2", "myocardial infarction 1", "ticker trouble 1")
	h.expect(`CALL db.index.fulltext.queryNodes('healthlex_terms', 'infraction~ OR ticker') YIELD node RETURN node.key ORDER BY node.key`,
		"myocardial infarction", "ticker trouble")
}

func TestABranchStaysInsideOneVocabularyOfUMLS(t *testing.T) {
	h := newHarness(t)
	h.file("umls/MRREL.RRF", "C0000002|A2|AUI|PAR|C0000001|A1|AUI|inverse_isa|R1||NCI|NCI|||N||\nC0000003|A3|AUI|PAR|C0000002|A2|AUI|inverse_isa|R2||HPO|HPO|||N||\n")
	h.run("load", filepath.Dir(h.file("umls/MRCONSO.RRF", "C0000001|ENG|P|L1|PF|S1|Y|A1||||NCI|PT|1|Benign neoplasm|0|N||\n"+
		"C0000002|ENG|P|L2|PF|S2|Y|A2||||NCI|PT|2|Bone neoplasm|0|N||\nC0000003|ENG|P|L3|PF|S3|Y|A3||||HPO|PT|3|Bone cancer|0|N||\n")))
	const branch = `MATCH (c:Concept) WHERE 'C0000001' IN c.ancestors RETURN c.name ORDER BY c.name`
	h.expect(branch, "Bone neoplasm")
	h.expect(`MATCH (c)-[e:IS_A]->() RETURN e.vocabularies[0] ORDER BY c.id`, "NCI", "HPO")
	h.ask(`mutation { removeParent(id: "C0000002", parent: "C0000001") { id } }`)
	h.expect(`MATCH (c:Concept) RETURN size(c.ancestors) ORDER BY c.id`, "0", "0", "1")
}

func TestCypherWritesInTransactions(t *testing.T) {
	h := newHarness(t)
	const batched = `UNWIND [1, 2, 0] AS n CALL (n) { CREATE (:Mine {share: 6 / n}) } IN TRANSACTIONS OF 1 ROW`
	h.fail("read-only without --write", "cypher", batched)
	h.fail("by zero", "cypher", "--write", batched)
	h.fail("by zero", "cypher", "--write", `UNWIND [3, 0] AS n CREATE (:Mine {share: 6 / n})`)
	h.expect(`MATCH (m:Mine) RETURN m.share ORDER BY m.share`, "3", "6")
}
