package graphql_test

import (
	"fmt"
	"strings"
	"testing"

	"healthlex/graph"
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
		a.want(`mutation { acceptCandidates(`+all+`, key: "k") { decided skippedCount act { summary } } }`, `acceptCandidates:{decided:2,skippedCount:0,act:{summary:accepted 2 candidates}}`)
	}
	a.wantError(`mutation { rejectCandidates(`+all+`) { decided } }`, engine.Conflict, "has changed since")
	a.wantError(`mutation { rejectCandidates { decided } }`, engine.BadInput, "either")
	a.want(`mutation { undoAct(id: 1) { undone } lastDecision { act { summary } } rejectCandidates(ids: [`+id["gut rot"]+`]) { decided } }`,
		`undoAct:{undone:true},lastDecision:{act:{summary:undo: accepted 2 candidates}},rejectCandidates:{decided:1}`)
	a.want(`{ candidates(method: "first") { totalCount } }`, `candidates:{totalCount:2}`)
}

func TestPreviews(t *testing.T) {
	a := newAPI(t)
	_, err := a.loader.SaveClustering(t.Context(), &graph.Clustering{
		Name: "terms", Lang: graph.English, Cut: 1, Weights: make([]float64, graph.Coefficients),
		Terms:  []graph.ClusterTerm{{Text: "diarrhea", Frequency: 3}, {Text: "gurgles", Frequency: 2}, {Text: "tuesday", Frequency: 1}},
		Merges: []graph.ClusterMerge{{Left: 0, Right: 1, Height: 0.1}, {Left: 3, Right: 2, Height: 0.2}},
	})
	check(t, err)
	check(t, a.Refresh(t.Context()))
	id := a.quoted(`{ clustering(name: "terms") { root { id } } }`)
	promotion := `id: ` + id + `, name: "Gut trouble", noParent: true, terms: ["diarrhea", "gurgles"]`
	a.want(`{ previewPromotion(`+promotion+`) { name existing { id } parent { id } replaces { id } terms { text included concept { id } obstacle } result { conceptCount edgeCount } } }`,
		`previewPromotion:{name:Gut trouble,existing:null,parent:null,replaces:null,terms:[{text:diarrhea,included:true,concept:{id:C0011991},obstacle:null},`+
			`{text:gurgles,included:true,concept:null,obstacle:null},{text:tuesday,included:false,concept:null,obstacle:null}],result:{conceptCount:3,edgeCount:2}}`)
	seen := a.quoted(`{ previewPromotion(`+promotion+`) { result { version } } }`) + `, ` + a.quoted(`{ cluster(id: `+id+`) { version } }`)
	a.wantError(`mutation { promoteCluster(id: `+id+`, seen: [`+seen+`]) { id } }`, engine.Conflict, "preview it again")
	a.want(`mutation { promoteCluster(`+promotion+`, seen: [`+seen+`]) { suggestedName promotion { id } concept { children { totalCount } } } }`,
		`promoteCluster:{suggestedName:Gut trouble,promotion:{id:1},concept:{children:{totalCount:2}}}`)

	a.want(`{ previewMerge(id: "HLX:0000002", other: "C0017160") { concepts(first: 1) { fate name classes { code } parents childCount } } }`,
		`previewMerge:{concepts:[{fate:CHANGED,name:gurgles,classes:[{code:HLX:0000002},{code:C0017160}],parents:[Enteropathy,Gut trouble],childCount:0}]}`)
	a.want(`{ previewSplit(id: "C0033774", codes: ["O:1"]) { concepts { fate id } } }`, `previewSplit:{concepts:[{fate:CHANGED,id:C0033774},{fate:NEW,id:O:1}]}`)
	a.want(`{ totals { decisions } }`, `totals:{decisions:1}`)
}

// BenchmarkAThousandVerdicts accepts them through the API and into the database. Half of them coin a concept.
func BenchmarkAThousandVerdicts(b *testing.B) {
	a, run, table := newAPI(b), &graph.Run{Name: "mined"}, []string{"id,term"}
	for i := range 1000 {
		c := graph.Candidate{Method: "wikipedia", Kind: graph.KindSynonym, Term: fmt.Sprint("ache ", i), PairedWith: fmt.Sprint("disorder ", i), Lang: graph.English}
		if run.Candidates = append(run.Candidates, c); i%2 == 0 {
			table = append(table, fmt.Sprintf("D:%d,%s", i, c.PairedWith))
		}
	}
	a.loadText("disorders.csv", strings.Join(table, "\n"))
	_, err := a.loader.SaveRun(b.Context(), run)
	check(b, err)
	check(b, a.Refresh(b.Context()))
	for b.Loop() {
		all := a.quoted(`{ candidates(method: "wikipedia") { selection } }`)
		a.want(`mutation { acceptCandidates(selection: `+all+`) { decided } }`, `acceptCandidates:{decided:1000}`)
		b.StopTimer()
		a.want(fmt.Sprintf(`mutation { undoAct(id: %d) { undone } }`, len(a.Index().Log())), `undoAct:{undone:true}`)
		b.StartTimer()
	}
}
