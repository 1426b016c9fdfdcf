package read

import "testing"

const (
	oboSample = `format-version: 1.2
! a comment
ontology: x

[Term]
id: X:1
name: Paresthesia ! a note
creation_date: soon
def: "Tingling,\nor \"pins\"." [PMID:1]
synonym: "ouch! \"zap\"" EXACT [] ! note
xref: UMLS:C0030554
xref: UMLS_ICD9CM_2005_AUI:A0000001
xref: UMLS:C12
is_a: X:2 {source="y"} ! Pain

[Term]
id: X:2
name: Pain

[Typedef]
id: part_of
name: part of
`
	oboGraphsSample = `{"graphs": [{"id": "http://purl.obolibrary.org/obo/x.json",
"nodes": [
 {"id": "http://purl.obolibrary.org/obo/X_1", "type": "CLASS", "lbl": "Xerostomia", "meta": {
  "synonyms": [{"pred": "hasExactSynonym", "val": "Dry mouth", "synonymType": "http://purl.obolibrary.org/obo/x#layperson"}],
  "xrefs": [{"val": "UMLS_CUI:C0043352"}]}},
 {"id": "http://purl.obolibrary.org/obo/X_2", "type": "CLASS", "lbl": "Oral sign"},
 {"id": "http://purl.obolibrary.org/obo/X_3", "type": "CLASS", "meta": {"deprecated": true,
  "basicPropertyValues": [{"pred": "http://purl.obolibrary.org/obo/IAO_0100001", "val": "X:1"}]}}],
"domainRangeAxioms": [{"ids": [1, {"a": null}]}],
"edges": [{"sub": "http://purl.obolibrary.org/obo/X_1", "pred": "is_a", "obj": "http://purl.obolibrary.org/obo/X_2"},
 {"sub": "http://purl.obolibrary.org/obo/X_2", "pred": "part_of", "obj": "http://purl.obolibrary.org/obo/X_1"}]},
{"nodes": [{"id": "Y:1", "type": "CLASS", "lbl": "Imported"}]}]}
`
	turtleSample = `@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix : <http://example.org/> .
:a a skos:Concept ; skos:prefLabel "Gout"@en-GB, "Gicht"@de ; skos:altLabel "podagra" ; skos:hiddenLabel "gowt" ;
  skos:exactMatch <http://linkedlifedata.com/resource/umls/id/C0018099> .
:b skos:prefLabel "Arthritis" ; skos:narrower :a .
`
	rdfXMLSample = `<?xml version="1.0"?>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:skos="http://www.w3.org/2004/02/skos/core#" xml:base="http://example.org/">
<skos:Concept rdf:about="a">
 <skos:prefLabel xml:lang="en-GB">Gout</skos:prefLabel><skos:prefLabel xml:lang="de">Gicht</skos:prefLabel>
 <skos:altLabel>podagra</skos:altLabel><skos:hiddenLabel>gowt</skos:hiddenLabel>
 <skos:exactMatch rdf:resource="http://linkedlifedata.com/resource/umls/id/C0018099"/>
 <skos:broader><skos:Concept rdf:about="b" skos:prefLabel="Arthritis"/></skos:broader>
</skos:Concept>
</rdf:RDF>
`
	sssomSample = `#curie_map:
#  ex: http://example.org/
#license: CC0
subject_id	predicate_id	object_id	predicate_modifier
MONDO:1	skos:exactMatch	UMLS:C0018099	
ex:a	skos:exactMatch	HP:1	
MONDO:2	skos:broadMatch	HP:2	
MONDO:3	skos:exactMatch	HP:3	Not
MONDO:4	skos:exactMatch	sssom:NoTermFound	
`
)

func TestAPublicationIsNoMapping(t *testing.T) {
	holds(t, files{"x.obo": "[Term]\nid: X:1\nname: Gout\nxref: PMID:1\nxref: doi:10.1/a\nxref: MESH:D006073\n"}, Options{}, "X:1; xref MESH:D006073")
}

func TestOBO(t *testing.T) {
	check(t, []statement{
		{name: "comments, escapes and a bad date lose nothing", files: files{"x.obo": oboSample}, want: `
			X:1: Paresthesia <professional preferred> / ouch! "zap"; is-a X:2; cui C0030554; def Tingling,\nor "pins".
			X:2: Pain <professional preferred>
			skipped 1 malformed CUIs`},
		{name: "synonyms keep their scope and type, old spellings too", files: files{"x.obo": `synonymtypedef: T1 "layperson term"
[Term]
id: X:1
name: N
synonym: "a" BROAD T1 []
synonym: "b" EXACT [] {comment="layperson"}
synonym: "c" NARROW abbreviation []
synonym: "d" EXACT obsolete_synonym []
synonym: "e" []
exact_synonym: "f" []
`}, want: `X:1: N <professional preferred> / a <consumer broad> / b <consumer> / c <narrow abbreviation> / d <hidden> / e <related> / f`},
		{name: "tags and scopes are read in any case", files: files{"x.obo": "[Term]\nID: X:1\nName: N\nSynonym: \"a\" Exact layperson []\n"},
			want: `X:1: N <professional preferred> / a <consumer>`},
		{name: "a node of OBO Graphs that is not known to be a class is counted", files: files{
			"x.json": `{"graphs": [{"nodes": [{"id": "X:1", "lbl": "N", "type": "class"}, {"id": "X:2", "lbl": "M"}, {"id": "p", "lbl": "p", "type": "PROPERTY"}]}]}`,
		}, want: `
			X:1: N <professional preferred>
			skipped 1 named nodes whose "type" is not CLASS, PROPERTY or INDIVIDUAL`},
		{name: "a chain of replacements ends at the live class, and a circle nowhere", files: files{"x.obo": `[Term]
id: X:1
is_obsolete: true
replaced_by: X:2
[Term]
id: X:2
is_obsolete: true
replaced_by: X:3
[Term]
id: X:3
name: Live
alt_id: X:0
[Term]
id: X:4
is_obsolete: true
replaced_by: X:4
`}, want: `
			X:3: Live <professional preferred>; alias X:0 X:1 X:2
			skipped 3 obsolete classes`},
		{name: "cycles are kept for the load to report", files: files{"x.obo": "[Term]\nid: D:1\nname: D\nis_a: D:1\n"},
			want: `D:1: D <professional preferred>; is-a D:1`},
		{name: "OBO Graphs gives its first graph, and only is-a edges", files: files{"x.json": oboGraphsSample}, want: `
			X:1: Dry mouth <consumer> / Xerostomia <professional preferred>; is-a X:2; cui C0043352; alias X:3
			X:2: Oral sign <professional preferred>
			skipped 1 classes imported from other ontologies
			skipped 1 obsolete classes`},
	})
}

func TestSKOS(t *testing.T) {
	const gout = `
		http://example.org/a: Gicht <professional preferred @de> / Gout <professional preferred> / gowt <hidden> / podagra; is-a http://example.org/b; cui C0018099
		http://example.org/b: Arthritis <professional preferred>
		http://example.org/a = C0018099`
	check(t, []statement{
		{name: "Turtle", files: files{"x.ttl": turtleSample}, want: gout},
		{name: "RDF/XML", files: files{"x.rdf": rdfXMLSample}, want: gout},
		{name: "the content tells the format", files: files{"download": turtleSample}, want: gout},
		{name: "SKOS-XL labels, of the chosen language", opts: Options{Langs: []string{"German"}}, files: files{"x.ttl": `
PREFIX xl: <http://www.w3.org/2008/05/skos-xl#>
<http://id.nlm.nih.gov/mesh/D006073> xl:prefLabel [ xl:literalForm "Gicht"@de ], [ xl:literalForm "Gout"@en ] .
`}, want: `
			MESH:D006073: Gicht <professional preferred @de>
			skipped 1 terms in other languages`},
	})
}

func TestSSSOM(t *testing.T) {
	check(t, []statement{{name: "affirmed matches load, an unknown prefix also as an IRI", files: files{"x.tsv": sssomSample}, want: `
		MONDO:1 = C0018099
		MONDO:2 broad HP:2
		ex:a = HP:1
		http://example.org/a = HP:1
		skipped 1 mappings without a subject or object
		skipped 1 negated or rejected mappings`},
		{name: "doubtful rows join nothing", files: files{"x.tsv": `subject_id	predicate_id	object_id	confidence	reviewer_agreement
A:1	skos:exactMatch	B:1	0.05	
A:2	skos:exactMatch	B:2	0,6	
A:3	skos:exactMatch	B:3	0.95	1
A:4	skos:exactMatch	B:4		
B:4	skos:exactMatch	A:4		-0.9
A:5	oboInOwl:hasDbXref	B:5	NaN	
A:6	RO:0002162	B:6		
`}, want: `
			A:2 close B:2
			A:3 = B:3
			A:5 xref B:5
			skipped 1 doubtful exact matches, kept as close ones
			skipped 1 mappings whose predicate is no match or xref
			skipped 1 mappings with a confidence below 0.5
			skipped 1 negated or rejected mappings`},
	})

	const rows = "subject_id\tpredicate_id\tobject_id\nA:1\tskos:exactMatch\tHP:1\n"
	for name, header := range map[string]string{
		"flow and folded YAML":      "#curie_map: {A: \"urn:a:\", B: \"urn:b:\"}\n#license: >-\n#  CC\n#  BY\n",
		"as a spreadsheet saves it": "# curie_map:\t\t\n\"#   A: \"\"urn:a:\"\"\"\t\t\n# license: CC BY\t\t\n",
	} {
		if f := readOne(t, files{"x.tsv": header + rows}.save(t), Options{}).Facts; f.Source.Licence != "CC BY" || len(f.Mappings) != 2 || f.Mappings[1].Subject != "urn:a:1" {
			t.Errorf("%s: got %+v", name, f)
		}
	}
	refuses(t, map[string]files{
		"found metadata that is not SSSOM's YAML": {"x.tsv": "#curie_map: {A: \n" + rows},
		`x.tsv:2: found the confidence "95"`:      {"x.tsv": "subject_id\tpredicate_id\tobject_id\tconfidence\nA:1\tskos:exactMatch\tB:1\t95\n"},
	})

	set := files{"x.sssom.tsv": "subject_id\tpredicate_id\tobject_id\nA:1\tskos:exactMatch\tB:1\n", "x.sssom.yml": "license: CC0\n"}
	if got := readOne(t, set.save(t), Options{}).Facts.Source.Licence; got != "CC0" {
		t.Errorf("got the licence %q, want that of the metadata file beside the table", got)
	}
}
