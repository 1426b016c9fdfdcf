package graphql_test

import (
	"fmt"
	"strings"
	"testing"

	"healthlex/graphql/engine"
)

func TestQueries(t *testing.T) {
	a := newAPI(t)
	for _, c := range []struct{ name, query, want string }{
		{"any code finds the one concept", `{ concepts(ids: ["O:1", "none", "C0033774"]) { id codes } }`,
			`concepts:[{id:C0033774,codes:[O:1,C0033774]},null,{id:C0033774,codes:[O:1,C0033774]}]`},
		{"a synonym lists its sources", `{ concept(id: "O:1") { name layName synonyms(register: CONSUMER) { text scope sources } } }`,
			`concept:{name:Pruritus,layName:itch,synonyms:[{text:itch,scope:EXACT,sources:[other,terms]}]}`},
		{"a missing name falls back, a missing lay name does not", `{ concept(id: "O:1") { name(lang: "zh") layName(lang: "zh") } }`,
			`concept:{name:Pruritus,layName:null}`},
		{"the hierarchy", `{ concept(id: "C0001144") { parents { id } ancestors { id } paths { id } semanticTypes { name group { id } } } }`,
			`concept:{parents:[{id:T:skin}],ancestors:[{id:T:skin},{id:T:root}],paths:[[{id:C0001144},{id:T:skin},{id:T:root}]],semanticTypes:[{name:Disease or Syndrome,group:{id:DISO}}]}`},
		{"kinds", `{ concept(id: "T:root") { descendants(first: 2) { totalCount nodes { id } } } acne: concept(id: "C0001144") { a: isA(id: "T:root") b: isA(id: "T:gut") } }`,
			`concept:{descendants:{totalCount:6,nodes:[{id:C0001144},{id:C0011991}]}},acne:{a:true,b:false}`},
		{"from a concept to its codes", `{ concept(id: "O:1") { mappings { code relation } sct: mappings(prefix: "sctid") { code prefix sources } } }`,
			`concept:{mappings:[{code:O:1,relation:EXACT},{code:UMLS:C0033774,relation:EXACT},{code:ICD10CM:L29.9,relation:XREF},{code:SNOMEDCT:418290006,relation:XREF}],` +
				`sct:[{code:SNOMEDCT:418290006,prefix:SNOMEDCT,sources:[other]}]}`},
		{"and back, in any spelling", `{ a: mapped(code: "icd-10-cm:l299") { id } b: mapped(code: "418290006") { id } c: mapped(code: "ICD10CM:L29") { id } concept(id: "L29.9") { id } }`,
			`a:[{id:C0033774}],b:[{id:C0033774}],c:[],concept:{id:C0033774}`},
		{"why classes are one concept", `{ concept(id: "O:1") { joins { classes { code } reasons objections } } }`,
			`concept:{joins:[{classes:[{code:O:1},{code:C0033774}],reasons:[their labels are the same,they share an exact synonym,one cites the CUI that the other is],objections:[]}]}`},
		{"definitions keep their register and source", `{ concept(id: "C0001144") { layDefinition definitions { text register lang source } } }`,
			`concept:{layDefinition:null,definitions:[{text:Blocked pores.,register:PROFESSIONAL,lang:en,source:terms}]}`},
		{"search shows which term matched", `{ search(text: "pimp") { term concept { name } } }`, `search:[{term:pimples,concept:{name:Acne vulgaris}}]`},
		{"search keeps to a selection and a group", `{ a: search(text: "lop", within: ["T:skin"]) { term } b: search(text: "lop", within: ["T:gut"], group: "CHEM") { term } }`,
			`a:[],b:[{term:Loperamide}]`},
		{"a scope narrows every query of text", `{ search(text: "lop", under: ["T:skin"]) { term } translate(text: "pimples", groups: ["CHEM"]) { term }
			annotate(text: "pimples and loperamide", groups: ["CHEM"]) { text } }`, `search:[],translate:[],annotate:[{text:loperamide}]`},
		{"a match gives its reasons", `{ search(text: "pimp") { reasons { name } } }`, `search:[{reasons:[{name:reading},{name:match},{name:rivals}]}]`},
		{"syntax is plain text", `{ search(text: "' OR 1=1 (x-") { term } translate(text: "") { term } annotate(text: "") { text } }`, `search:[],translate:[],annotate:[]`},
		{"offsets count code points and UTF-16 units", `{ annotate(text: "😀 it’s acne, no itch") { start end startUtf16 endUtf16 negated } }`,
			`annotate:[{start:7,end:11,startUtf16:8,endUtf16:12,negated:false},{start:16,end:20,startUtf16:17,endUtf16:21,negated:true}]`},
		{"simplify", `{ simplify(text: "😀 pruritus.") { text segments { layName startUtf16 } } }`,
			`simplify:{text:😀 pruritus (itch).,segments:[{layName:null,startUtf16:0},{layName:itch,startUtf16:3},{layName:null,startUtf16:11}]}`},
		{"facets count only the selected questions", `{ questions(concepts: ["T:skin"]) { totalCount facets { count concept { name } } } }`,
			`questions:{totalCount:2,facets:[{count:1,concept:{name:Pruritus}},{count:1,concept:{name:Acne vulgaris}}]}`},
		{"a selection is conjunctive, and may leave out narrower concepts",
			`{ a: questions(concepts: ["T:gut", "T:drug"]) { nodes { id } } b: questions(concepts: ["T:gut"], narrower: false) { nodes { id } } c: questions { totalCount } }`,
			`a:{nodes:[{id:asked:d}]},b:{nodes:[{id:asked:f}]},c:{totalCount:5}`},
		{"a question", `{ question(id: "asked:b") { date asker { id role } answers { body } } none: question(id: "b") { id } }`,
			`question:{date:2024-05-01T00:00:00Z,asker:{id:asked:u1,role:UNKNOWN},answers:[{body:Wash gently.}]},none:null`},
		{"similar questions", `{ similarQuestions(text: "will loperamide stop my diarrhea", first: 1) { question { id } } }`, `similarQuestions:[{question:{id:asked:d}}]`},
		{"a miner that has not run has no candidates", `{ candidates(method: "embeddings") { totalCount } }`, `candidates:{totalCount:0}`},
		{"sources and totals", `{ sources { name version status } totals { concepts questions } }`,
			`sources:[{name:asked,version:null,status:complete},{name:other,version:2,status:complete},{name:terms,version:null,status:complete}],totals:{concepts:8,questions:5}`},
	} {
		t.Run(c.name, func(t *testing.T) { (&api{Graph: a.Graph, t: t}).want(c.query, c.want) })
	}

	a.wantError(`{ questions(concepts: ["typo"]) { totalCount } }`, engine.NotFound, "typo")
	a.wantError(`{ concept(id: "O:1") { isA(id: "typo") } }`, engine.NotFound, "typo")
	a.wantError(`{ simplify(text: "a", under: ["T:none"]) { text } }`, engine.NotFound, "T:none")
	a.wantError(`{ translate(text: "a", sources: ["none"]) { term } }`, engine.BadInput, "want one of those loaded")
	a.wantError(`{ search(text: "a", group: "skin") { term } }`, engine.BadInput, "DISO")
	a.wantError(`{ candidates(method: "wiki") { totalCount } }`, engine.BadInput, "embeddings, gaps, likely-same, propensity, shared-cui, wikipedia, wordings")
	a.wantError(`{ candidates(minScore: 80) { totalCount } }`, engine.BadInput, "from 0 to 1")
	a.wantError(`{ experts { score } }`, engine.BadInput, "concepts, a text, or both")
	a.wantError(fmt.Sprintf(`{ annotate(text: %q) { text } }`, strings.Repeat("a", 1<<18+1)), engine.LimitExceeded, "262144")
	a.wantError(`{ concept(id: "T:root") `+strings.Repeat(`{ children(first: 100) { nodes `, 8)+`{ id }`+strings.Repeat(`} }`, 8)+`}`, engine.LimitExceeded, "could cost")
	a.wantError(`{ search(text: "a") { concept { ...A } } } fragment A on Concept { name ...A }`, engine.ValidationFailed, "spreads itself")
}
