package read

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"healthlex/graph"
)

const (
	owlPrefixes = `@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix oio: <http://www.geneontology.org/formats/oboInOwl#> .
@prefix obo: <http://purl.obolibrary.org/obo/> .
@prefix umls: <http://bioportal.bioontology.org/ontologies/umls/> .
@prefix : <urn:x#> .
`
	// These three are one release.
	releaseOWL = owlPrefixes + `obo:x.owl a owl:Ontology ; owl:versionIRI <http://purl.obolibrary.org/obo/x/releases/2026-01-02/x.owl> .
obo:X_1 a owl:Class ; rdfs:label "Xerostomia" ; obo:IAO_0000115 "Too little saliva." ; oio:hasAlternativeId "X:0" ;
  oio:hasExactSynonym "Dry mouth", "DM" ; oio:hasBroadSynonym "Dryness" ;
  oio:hasDbXref "MSH:D014987", "SNOMEDCT_US:87715008", "ICD10CM:R68", "UMLS:C0043352", "UMLS:C0026636", "nonsense" ;
  skos:closeMatch <http://purl.obolibrary.org/obo/NCIT_C26917> ; skos:broadMatch "UMLS:C0026636" ;
  rdfs:subClassOf obo:X_2, [ a owl:Restriction ; owl:onProperty obo:BFO_0000050 ; owl:someValuesFrom obo:Y_1 ] ;
  owl:equivalentClass obo:Z_9, [ owl:intersectionOf ( obo:X_7 [ a owl:Restriction ] ) ] .
[] a owl:Axiom ; owl:annotatedSource obo:X_1 ; owl:annotatedProperty oio:hasExactSynonym ; owl:annotatedTarget "Dry mouth" ; oio:hasSynonymType :T1 .
[] a owl:Axiom ; owl:annotatedSource obo:X_1 ; owl:annotatedProperty oio:hasExactSynonym ; owl:annotatedTarget "DM" ; oio:hasSynonymType obo:OMO_0003000 .
[] a owl:Axiom ; owl:annotatedSource obo:X_1 ; owl:annotatedProperty oio:hasDbXref ; owl:annotatedTarget "MSH:D014987" ; oio:source "Y:3", "MONDO:equivalentTo" .
[] a owl:Axiom ; owl:annotatedSource obo:X_1 ; owl:annotatedProperty oio:hasDbXref ; owl:annotatedTarget "ICD10CM:R68" ; oio:source "MONDO:mondoIsNarrowerThanSource" .
:T1 a owl:AnnotationProperty ; rdfs:label "layperson term" .
obo:X_2 a owl:Class ; rdfs:label "Oral sign" ; rdfs:subClassOf owl:Thing .
obo:X_3 a owl:Class ; owl:deprecated true ; obo:IAO_0100001 obo:X_1 .
obo:Y_1 a owl:Class ; rdfs:label "mouth" .
`
	releaseOBO = `data-version: x/releases/2026-01-02
synonymtypedef: T1 "layperson term"
ontology: x
[Term]
id: X:1
name: Xerostomia
def: "Too little saliva." []
alt_id: X:0
synonym: "Dry mouth" EXACT T1 []
synonym: "DM" EXACT OMO:0003000 []
synonym: "Dryness" BROAD []
xref: MSH:D014987 {source="Y:3", source="MONDO:equivalentTo"}
xref: SNOMEDCT_US:87715008 "Xerostomia"
xref: ICD10CM:R68 {source="MONDO:mondoIsNarrowerThanSource"}
xref: UMLS:C0043352
xref: UMLS:C0026636
xref: nonsense
property_value: skos:closeMatch NCIT:C26917
property_value: skos:broadMatch "UMLS:C0026636" xsd:string
is_a: X:2
equivalent_to: Z:9
intersection_of: X:7
[Term]
id: X:2
name: Oral sign
[Term]
id: X:3
is_obsolete: true
replaced_by: X:1
[Term]
id: Y:1
name: mouth
`
	releaseJSON = `{"graphs": [{"id": "x", "meta": {"version": "x/2026-01-02"}, "nodes": [
{"id": "X:1", "type": "CLASS", "lbl": "Xerostomia", "meta": {"definition": {"val": "Too little saliva."},
 "synonyms": [{"pred": "hasExactSynonym", "val": "Dry mouth", "synonymType": "T1"}, {"pred": "hasBroadSynonym", "val": "Dryness"},
  {"pred": "hasExactSynonym", "val": "DM", "synonymType": "OMO:0003000"}],
 "xrefs": [{"val": "MSH:D014987", "meta": {"basicPropertyValues": [{"pred": "oio:source", "val": "MONDO:equivalentTo"}]}},
  {"val": "SNOMEDCT_US:87715008"}, {"val": "UMLS:C0043352"}, {"val": "UMLS:C0026636"}, {"val": "nonsense"}],
 "basicPropertyValues": [{"pred": "oio:hasAlternativeId", "val": "X:0"}, {"pred": "skos:closeMatch", "val": "NCIT:C26917"},
  {"pred": "skos:broadMatch", "val": "UMLS:C0026636"}, {"pred": "skos:broadMatch", "val": "ICD10CM:R68"}]}},
{"id": "X:2", "type": "CLASS", "lbl": "Oral sign"}, {"id": "Y:1", "type": "CLASS", "lbl": "mouth"}, {"id": "T1", "type": "PROPERTY", "lbl": "layperson term"},
{"id": "X:3", "type": "CLASS", "meta": {"deprecated": true, "basicPropertyValues": [{"pred": "IAO:0100001", "val": "X:1"}]}}],
"equivalentNodesSets": [{"nodeIds": ["Z:9", "X:1"]}], "edges": [{"sub": "X:1", "pred": "is_a", "obj": "X:2"}]}]}
`
)

func TestAReleaseReadsAlikeInOWLOBOAndJSON(t *testing.T) {
	for name, content := range map[string]string{"a.ttl": releaseOWL, "b.obo": releaseOBO, "c.json": releaseJSON} {
		file := files{name: content}
		check(t, []statement{{name: name, files: file, want: `
			X:1: DM <abbreviation> / Dry mouth <consumer> / Dryness <broad> / Xerostomia <professional preferred>; is-a X:2; cui C0043352; alias X:0 X:3; def Too little saliva.
			X:2: Oral sign <professional preferred>
			X:1 = MESH:D014987
			X:1 = Z:9
			skipped 1 classes imported from other ontologies
			skipped 1 obsolete classes
			skipped 1 xrefs without a prefix`}})
		holds(t, file, Options{Langs: []string{"es"}}, `
			X:1; broad C0026636; broad ICD10CM:R68; exact MESH:D014987; close NCIT:C26917; xref SNOMEDCT:87715008; exact Z:9
			X:2`)
		if s := readOne(t, file.save(t), Options{}).Facts.Source; s.Name != "x" || s.Version != "2026-01-02" {
			t.Errorf("%s: got the source %+v", name, s)
		}
	}
}

func TestOWL(t *testing.T) {
	check(t, []statement{
		{name: "Protégé's classes are named by their IRI, and a defined one is below what it intersects", files: files{"x.owl": owlPrefixes + `
<urn:x> a owl:Ontology ; owl:imports <urn:other> .
:Disease a owl:Class . :sore_throat a owl:Class . :C1042 a owl:Class . <urn:other#Person> a owl:Class .
:Type2Diabetes a owl:Class ; owl:equivalentClass [ owl:intersectionOf ( :Disease [ owl:someValuesFrom :sore_throat ] ) ] .
:HIVInfection a owl:Class ; rdfs:subClassOf [ owl:unionOf ( :Disease :sore_throat ) ] .
:case7 a owl:NamedIndividual, :Disease ; rdfs:label "a case" .
`}, want: `
			urn:x#Disease: Disease <professional preferred>
			urn:x#HIVInfection: HIV Infection <professional preferred>
			urn:x#Type2Diabetes: Type 2 Diabetes <professional preferred>; is-a urn:x#Disease
			urn:x#sore_throat: sore throat <professional preferred>
			skipped 2 classes without a name
			skipped 1 imported ontologies, which must be loaded by themselves
			skipped 1 individuals`},
		{name: "BioPortal's UMLS files give parents, CUIs and types, and their types are no classes", files: files{"x.ttl": owlPrefixes + `
<http://purl.bioontology.org/ontology/RXNORM/161> a owl:Class ; skos:prefLabel "acetaminophen"@en ; skos:altLabel "APAP"@en ;
  rdfs:subClassOf :drug ; umls:cui "C0000970" ; umls:tui "T121" ; umls:hasSTY <http://purl.bioontology.org/ontology/STY/T109> .
<http://purl.bioontology.org/ontology/STY/T109> a owl:Class ; skos:prefLabel "Organic Chemical"@en .
`}, want: `RXNORM:161: APAP / acetaminophen <professional preferred>; is-a urn:x#drug; cui C0000970; type T109 T121`},
		{name: "the NCI Thesaurus has numbered properties", files: files{"x.ttl": owlPrefixes + `
@prefix n: <http://ncicb.nci.nih.gov/xml/owl/EVS/Thesaurus.owl#> .
n:C3038 a owl:Class ; rdfs:label "Fever" ; n:P90 "Pyrexia" ; n:P97 "Heat." ; n:P106 "Sign or Symptom" ; n:P207 "C0015967" .
`}, want: `NCIT:C3038: Fever <professional preferred> / Pyrexia; cui C0015967; type T184; def Heat.`},
		{name: "the classes of a concept scheme only describe its form", files: files{"x.ttl": owlPrefixes + `
skos:Concept a owl:Class ; rdfs:label "Concept" . :Topic a owl:Class ; rdfs:label "Topic" ; rdfs:subClassOf skos:Concept .
:a a :Topic, owl:NamedIndividual ; skos:prefLabel "Gout" .
`}, want: `urn:x#a: Gout <professional preferred>`},
		{name: "a list that runs in a circle ends", files: files{"x.ttl": owlPrefixes + `@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
:Gout a owl:Class ; rdfs:subClassOf [ owl:intersectionOf _:l ] . _:l rdf:first :b ; rdf:rest _:l .
`}, want: `urn:x#Gout: Gout <professional preferred>; is-a urn:x#b`},
		{name: "a file of alignments gives mappings", files: files{"x.ttl": owlPrefixes + ":a skos:broadMatch obo:X_1 ; owl:equivalentClass obo:X_2 ."},
			want: "urn:x#a broad X:1\nurn:x#a = X:2"},
	})
}

func TestLicensedVocabulariesInOWLAreRestricted(t *testing.T) {
	const notice = `<urn:x> a owl:Ontology ; <http://creativecommons.org/ns#useGuidelines> "UMLS source restriction level %d: ..." . :Gout a owl:Class .`
	for content, want := range map[string]bool{
		fmt.Sprintf(notice, 0): false,
		fmt.Sprintf(notice, 3): true,
		`<http://purl.bioontology.org/ontology/SNOMEDCT/90560007> a owl:Class ; skos:prefLabel "Gout" .`: true,
	} {
		if got := readOne(t, files{"x.ttl": owlPrefixes + content}.save(t), Options{}).Facts.Source; got.Restricted != want || got.Format != graph.FormatOWL {
			t.Errorf("%s: got %+v", content, got)
		}
	}
}

func TestOtherSyntaxesOfOWLAreToldHowToConvert(t *testing.T) {
	const advice = ", want RDF/XML or Turtle: convert it with `robot convert"
	refuses(t, map[string]files{
		"functional syntax" + advice: {"x.owl": "Prefix(:=<urn:x#>)\nOntology(<urn:x>)\n"},
		"Manchester syntax" + advice: {"x.omn": "Prefix: : <urn:x#>\nOntology: <urn:x>\n"},
		"OWL/XML" + advice:           {"x.owx": "<?xml version=\"1.0\"?>\n<Ontology xmlns=\"http://www.w3.org/2002/07/owl#\"/>"},
		"JSON-LD" + advice:           {"x.jsonld": `[{"@id": "urn:x#a", "@type": ["http://www.w3.org/2002/07/owl#Class"]}]`},
	})
}

func TestOfSeveralNamesAllAreKeptAndTheAskedVariantIsPreferred(t *testing.T) {
	check(t, []statement{{name: "OBO", files: files{"x.obo": "[Term]\nid: X:1\nname: toe ache\nname: digit ache\n"},
		want: `X:1: digit ache <professional preferred> / toe ache <professional>`}})
	path := files{"x.ttl": owlPrefixes + `:a skos:prefLabel "anaemia"@en-GB, "anemia"@en-US, "貧血"@zh-Hant, "贫血"@zh-Hans .`}.save(t)
	for langs, want := range map[string][]string{
		"":            {"anemia", "anemia", "贫血"},
		"en-US":       {"anemia", "anemia"},
		"en_gb":       {"anaemia", "anaemia"},
		"zh-TW en-GB": {"貧血", "anaemia", "貧血"},
		"Chinese":     {"贫血", "贫血"},
	} {
		class := readOne(t, path, Options{Langs: strings.Fields(langs)}).Facts.Classes[0]
		got := []string{class.Label}
		for _, s := range class.Synonyms {
			if s.Preferred {
				got = append(got, s.Text)
			}
		}
		if !reflect.DeepEqual(got, want) || len(class.Synonyms) != 2*(len(want)-1) {
			t.Errorf("%q: got the label and preferred names %v of %d, want %v", langs, got, len(class.Synonyms), want)
		}
	}
}
