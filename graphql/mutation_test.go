package graphql_test

import (
	"testing"

	"healthlex/graphql/engine"
)

func (a *api) candidateIDs() map[string]string {
	var data struct {
		Candidates struct{ Nodes []struct{ ID, Term string } }
	}
	a.decode(&data, `{ candidates(status: null) { nodes { id term } } }`, nil)
	ids := map[string]string{}
	for _, c := range data.Candidates.Nodes {
		ids[c.Term] = `"` + c.ID + `"`
	}
	return ids
}

func TestReview(t *testing.T) {
	a := newAPI(t)
	a.mine("first")
	id := a.candidateIDs()
	const found = `{ search(text: "tummy") { term } concept(id: "C0017160") { layName questionCount } }`
	a.want(found, `search:[],concept:{layName:null,questionCount:1}`)

	a.want(`mutation { acceptCandidate(id: `+id["tummy bug"]+`) { status known decision { curator } } rejectCandidate(id: `+id["gut rot"]+`) { status } }`,
		`acceptCandidate:{status:ACCEPTED,known:true,decision:{curator:editor}},rejectCandidate:{status:REJECTED}`)
	const accepted = `search:[{term:tummy bug}],concept:{layName:tummy bug,questionCount:2}`
	a.want(found, accepted)

	a.loadText("more.csv", "id,term\nC0017160,Gastro-enteritis\n")
	a.mine("second")
	a.want(found, accepted)
	a.want(`{ candidates { nodes { term method concept { id } } } }`, `candidates:{nodes:[{term:hiccups,method:second,concept:null}]}`)

	a.want(`mutation { undoReview(id: `+a.candidateIDs()["hiccups"]+`) { status } undoDecision(id: 1) { undone } }`,
		`undoReview:{status:PENDING},undoDecision:{undone:true}`)
	a.want(found, `search:[],concept:{layName:null,questionCount:1}`)
}

func TestAcceptingCanChangeWhatWasProposed(t *testing.T) {
	a := newAPI(t)
	a.mine("first")
	id := a.candidateIDs()
	a.want(`mutation { acceptCandidate(id: `+id["hiccups"]+`) { concept { name layName } } }`, `acceptCandidate:{concept:{name:Singultus,layName:hiccups}}`)
	a.want(`mutation { acceptCandidate(id: `+id["hiccups"]+`, register: PROFESSIONAL) { concept { name layName } } }`,
		`acceptCandidate:{concept:{name:hiccups,layName:Singultus}}`)
	a.want(`mutation {
		a: acceptCandidate(id: `+id["tummy bug"]+`, relation: IS_A) { kind }
		b: acceptCandidate(id: `+id["gut rot"]+`, concept: "T:gut", register: PROFESSIONAL, scope: BROAD) { concept { id } register scope known }
	}`, `a:{kind:IS_A},b:{concept:{id:T:gut},register:PROFESSIONAL,scope:BROAD,known:true}`)
	a.want(`{ candidates(concept: "T:gut", status: ACCEPTED, method: "First") { nodes { term } } }`, `candidates:{nodes:[{term:gut rot}]}`)
	a.wantError(`mutation { rejectCandidate(id: `+id["gut rot"]+`, ifPending: true) { status } }`, engine.BadInput, "editor has already accepted")
	a.want(`{ a: concept(id: "C0017160") { children { nodes { name } } } b: concept(id: "T:gut") { name synonyms(register: PROFESSIONAL) { text } } }`,
		`a:{children:{nodes:[{name:tummy bug}]}},b:{name:Enteropathy,synonyms:[{text:Enteropathy},{text:gut rot}]}`)
}

func TestEditingConcepts(t *testing.T) {
	a := newAPI(t)
	for _, step := range [][2]string{
		{`addSynonym(id: "C0001144", text: " zits ") { synonyms(register: CONSUMER) { text } }`, `{synonyms:[{text:acne},{text:pimples},{text:zits}]}`},
		{`removeSynonym(id: "C0001144", text: "ACNE") { synonyms(register: CONSUMER) { text } }`, `{synonyms:[{text:pimples},{text:zits}]}`},
		{`setLayName(id: "C0001144", text: "spots") { layName }`, `{layName:spots}`},
		{`addParent(id: "T:drug", parent: "T:skin") { ancestors { id } }`, `{ancestors:[{id:T:skin},{id:T:root}]}`},
		{`removeParent(id: "C0033774", parent: "T:skin") { parents { id } }`, `{parents:[]}`},
		{`mergeConcepts(id: "C0011991", other: "C0017160") { id name codes }`, `{id:C0011991,name:Diarrhea,codes:[C0011991,C0017160]}`},
		{`splitConcept(id: "C0033774", codes: ["C0033774"]) { id codes }`, `{id:O:1,codes:[O:1]}`},
	} {
		a.want(`mutation { x: `+step[0]+` }`, `x:`+step[1])
	}
	a.wantError(`mutation { addParent(id: "T:root", parent: "C0001144") { id } }`, engine.BadInput, "cannot be a kind of")
	a.wantError(`mutation { mergeConcepts(id: "T:root", other: "C0001144") { id } }`, engine.BadInput, "a kind of itself")
	a.wantError(`mutation { setLayName(id: "typo", text: "x") { id } }`, engine.NotFound, "typo")
	a.wantError(`mutation { addSynonym(id: "T:root", text: " ") { id } }`, engine.BadInput, "empty")
	a.want(`{ decisions { totalCount } }`, `decisions:{totalCount:7}`)
}

func TestDecisionsStayWithTheirConcept(t *testing.T) {
	a := newAPI(t)
	a.mine("first")
	a.loadText("cited.csv", "id,term\nC0000001,Lung neoplasm\n")
	a.want(`mutation {
		a: setLayName(id: "C0000001", text: "lung growth") { id }
		b: addSynonym(id: "C0011991", text: "tummy bug") { id }
		c: acceptCandidate(id: `+a.candidateIDs()["tummy bug"]+`, relation: IS_A) { status }
	}`, `a:{id:C0000001},b:{id:C0011991},c:{status:ACCEPTED}`)

	a.loadText("citing.csv", "id,term,lay,cui\nL:1,Benign lung tumour,,C0000001\nL:2,Norovirus,tummy bug,\n")
	outcome, err := a.loader.Unload(t.Context(), "cited", false)
	check(t, err)
	check(t, a.Refresh(t.Context()))
	if len(outcome.Lost) != 1 {
		t.Errorf("the unload lost %v, want the lay name", outcome.Lost)
	}
	a.want(`{ a: concept(id: "L:1") { layName } b: concept(id: "C0017160") { children { nodes { id } } } }`,
		`a:{layName:null},b:{children:{nodes:[{id:C0011991}]}}`)
}
