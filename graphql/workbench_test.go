package graphql_test

import (
	"strings"
	"testing"

	"healthlex/graph/live"
	"healthlex/graphql"
	"healthlex/graphql/engine"
)

// quoted returns the one string that a query asks for, in its quotes.
func (a *api) quoted(query string) string {
	a.t.Helper()
	response := strings.TrimRight(a.ask(query, nil), "}]")
	if !strings.HasPrefix(response, `{"data":`) {
		a.t.Fatalf("%s\ngave %s", query, response)
	}
	return response[strings.LastIndex(response, `":"`)+2:]
}

func TestTwoCuratorsOnTwoServers(t *testing.T) {
	a := newAPI(t)
	a.mine("first")
	second, err := live.Open(t.Context(), a.loader.Store)
	check(t, err)
	want := func(curator, query, want string) {
		t.Helper()
		response := graphql.Execute(t.Context(), second, graphql.Viewer{Name: curator, Curator: true}, engine.Request{Query: query})
		if got := strings.ReplaceAll(string(response.Append(nil)), `"`, ""); !strings.Contains(got, want) {
			t.Errorf("%s\ngave %s\nwant %s", query, got, want)
		}
	}
	id := a.candidateIDs()["tummy bug"]
	seen := a.quoted(`{ candidate(id: ` + id + `) { version } }`)
	accept := `mutation { acceptCandidate(id: ` + id + `, seen: [` + seen + `], key: "k") { status } lastDecision { id } }`
	const accepted = `acceptCandidate:{status:ACCEPTED},lastDecision:{id:1}`
	a.want(accept, accepted)
	want("editor", accept, accepted)
	want("other", accept, `code:CONFLICT,standing:{at:`)
	want("other", `mutation { undoReview(id: `+id+`) { status } }`, `curator:editor,decision:1,summary:accepted`)
	want("other", `mutation { rejectCandidate(id: `+id+`, overrule: true) { decision { act { id decisions { totalCount } } } } }`, `act:{id:2,decisions:{totalCount:2}}`)
	a.wantError(`mutation { undoAct(id: 1) { undone } }`, engine.Conflict, `"curator":"other"`)
	want("other", `mutation { undoAct(id: 3) { id undone } }`, `undoAct:{id:2,undone:true}`)
	want("other", `{ candidate(id: `+id+`) { decision { curator } } curators acts(curator: "other") { nodes { id isUndo } } }`,
		`candidate:{decision:{curator:editor}},curators:[editor,other],acts:{nodes:[{id:4,isUndo:true},{id:2,isUndo:false}]}`)
}

func TestAuthoring(t *testing.T) {
	a := newAPI(t)
	a.wantError(`mutation { createConcept(name: "diarrhea") { id } }`, engine.Duplicate, `"concepts":[{"id":"C0011991","name":"Diarrhea"}]`)
	a.want(`{ nearDuplicates(name: "diarrhea", first: 1) { score concept { id } } idPrefix }`, `nearDuplicates:[{score:1,concept:{id:C0011991}}],idPrefix:HLX`)
	const id = `id: "GUT:0000001"`
	for _, step := range [][2]string{
		{`setIdPrefix(prefix: "GUT")`, `GUT`},
		{`createConcept(name: "Leaky gut", layName: "leaks", definition: "A notion.", parent: "T:gut") { id layName definition parents { id } }`,
			`{id:GUT:0000001,layName:leaks,definition:A notion.,parents:[{id:T:gut}]}`},
		{`setName(` + id + `, text: "Permeable gut") { name }`, `{name:Permeable gut}`},
		{`setDefinition(` + id + `, text: "An idea.", register: CONSUMER) { layDefinition }`, `{layDefinition:An idea.}`},
		{`editSynonym(` + id + `, text: "Leaky gut", toRegister: CONSUMER, toScope: BROAD) { synonyms(register: CONSUMER) { text scope } }`,
			`{synonyms:[{text:leaks,scope:EXACT},{text:Leaky gut,scope:BROAD}]}`},
		{`removeSynonym(` + id + `, text: "leaks", register: CONSUMER) { layName }`, `{layName:null}`},
		{`addMapping(` + id + `, code: "ICD10CM:K90", relation: BROAD) { mappings { code relation sources } }`, `{mappings:[{code:ICD10CM:K90,relation:BROAD,sources:[curators]}]}`},
		{`removeMapping(` + id + `, code: "ICD10CM:K90") { mappings { code } parts }`, `{mappings:[],parts:[[GUT:0000001]]}`},
	} {
		a.want(`mutation { x: `+step[0]+` }`, `x:`+step[1])
	}
	a.want(`{ concept(`+id+`) { history(first: 2) { totalCount nodes { changes { kind text relation conceptName } } } } }`, `concept:{history:{totalCount:7,nodes:[`+
		`{changes:[{kind:REMOVE_MAPPING,text:ICD10CM:K90,relation:BROAD,conceptName:Permeable gut}]},{changes:[{kind:ADD_MAPPING,text:ICD10CM:K90,relation:BROAD,conceptName:Permeable gut}]}]}}`)
	a.want(`{ a: decisions(concept: "T:gut", since: "2020-01-01") { nodes { id } } b: decisions(until: "2020-01-01T00:00:00Z") { totalCount } }`, `a:{nodes:[{id:2}]},b:{totalCount:0}`)
	a.wantError(`{ acts(since: "last week") { totalCount } }`, engine.BadInput, "2026-03-01")

	const retirement = id + `, replacement: "T:gut"`
	a.want(`{ previewRetirement(`+retirement+`) { concepts { fate name } edges { fate child parent } } }`,
		`previewRetirement:{concepts:[{fate:GONE,name:Permeable gut},{fate:CHANGED,name:Enteropathy}],edges:[{fate:GONE,child:Permeable gut,parent:Enteropathy}]}`)
	a.want(`mutation { retireConcept(`+retirement+`, seen: [`+a.quoted(`{ previewRetirement(`+retirement+`) { version } }`)+`]) {
		name replacement { id } decision { changes { concept { id } conceptName otherName } } } }`,
		`retireConcept:{name:Permeable gut,replacement:{id:T:gut},decision:{changes:[{concept:null,conceptName:Permeable gut,otherName:Enteropathy}]}}`)
	a.want(`{ concept(`+id+`) { id } retirement(`+id+`) { id } }`, `concept:{id:T:gut},retirement:{id:GUT:0000001}`)
}

func TestReviewingInBulk(t *testing.T) {
	a := newAPI(t)
	a.mine("first")
	id := a.candidateIDs()
	a.want(`{ candidate(id: `+id["hiccups"]+`) { outcome { coins adds refusal } } }`, `candidate:{outcome:{coins:[Singultus],adds:[hiccups],refusal:null}}`)
	a.want(`{ candidates(under: "T:root", maxScore: 0.85, register: CONSUMER) { nodes { term } } }`, `candidates:{nodes:[{term:gut rot}]}`)
	all := `selection: ` + a.quoted(`{ candidates(method: "first", minScore: 0.5, first: 1) { selection } }`) + `, except: [` + id["gut rot"] + `]`
	a.want(`{ previewAcceptance(`+all+`) { decided coins act { id } } }`, `previewAcceptance:{decided:2,coins:[Singultus],act:null}`)
	for range 2 {
		a.want(`mutation { acceptCandidates(`+all+`, key: "k") { decided skippedCount act { summary } } }`, `acceptCandidates:{decided:2,skippedCount:0,act:{summary:accepted 2}}`)
	}
	a.wantError(`mutation { rejectCandidates(`+all+`) { decided } }`, engine.Conflict, "has changed since")
	a.wantError(`mutation { rejectCandidates { decided } }`, engine.BadInput, "either")
	a.want(`mutation { undoAct(id: 1) { undone } lastDecision { act { summary } } rejectCandidates(ids: [`+id["gut rot"]+`]) { decided } }`,
		`undoAct:{undone:true},lastDecision:{act:{summary:undo: accepted 2}},rejectCandidates:{decided:1}`)
	a.want(`{ candidates(method: "first") { totalCount } }`, `candidates:{totalCount:2}`)
}
