package read

import (
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/graph/vocabulary"
)

const (
	fhirSample = `{"resourceType": "CodeSystem", "url": "urn:s", "content": "complete",
"property": [{"code": "up", "uri": "http://hl7.org/fhir/concept-properties#parent"}],
"concept": [
 {"code": "a", "display": "Oral sign", "concept": [
  {"code": "b", "display": "Xerostomia", "definition": "Too little saliva.", "designation": [
   {"language": "de", "value": "Xerostomie"}, {"value": "Asialia"}, {"use": {"code": "consumer"}, "value": "Dry mouth"},
   {"use": {"code": "900000000000003001"}, "value": "Xerostomia (finding)"}]},
  {"code": "old", "display": "Old", "property": [{"code": "inactive", "valueBoolean": true}], "concept": [{"code": "c", "display": "Ulcer"}]}]},
 {"code": "d", "display": "Drooling", "property": [{"code": "up", "valueCode": "a"}, {"code": "status", "valueCode": "deprecated"}]}]}
`
	fhirXMLSample = `<?xml version="1.0"?>
<Bundle xmlns="http://hl7.org/fhir"><entry><resource><CodeSystem><url value="http://hl7.org/fhir/sid/icd-10-cm"/>
<concept><code value="E11"/><display value="Type 2"/><property><code value="child"/><valueCode value="E119"/></property></concept>
<concept><code value="E11.9"/><display value="Uncomplicated"/></concept>
</CodeSystem></resource></entry></Bundle>
`
	babelonSample = `subject_id	predicate_id	translation_language	translation_value	translation_status	translation_precision
X:2	rdfs:label	es	Signo bucal	OFFICIAL	
X:2	IAO:0000115	es	Se ve en la boca.	OFFICIAL	
X:2	oboInOwl:hasExactSynonym	es	Signo	OFFICIAL	BROADER
X:1	rdfs:label	es	Sequía	CANDIDATE	
X:1	rdfs:label	fr	Xerostomia	NOT_TRANSLATED	
X:3	rdfs:label	es	Retirado		
X:8	rdfs:label	es	Desconocido		
`
)

func TestFHIR(t *testing.T) {
	check(t, []statement{
		{name: "nesting and properties give is-a, and designations terms", files: files{"x.json": fhirSample}, want: `
			urn:s#a: Oral sign <professional preferred>
			urn:s#b: Asialia / Dry mouth <consumer> / Xerostomia <professional preferred> / Xerostomia (finding) <hidden> / Xerostomie <professional preferred @de>; is-a urn:s#a; def Too little saliva.
			urn:s#c: Ulcer <professional preferred>; is-a urn:s#a
			urn:s#d: Drooling <professional preferred>; is-a urn:s#a
			skipped 1 obsolete classes`},
		{name: "a display is not taken for the language that it is translated into", opts: Options{Langs: []string{"de"}}, files: files{
			"x.json": `{"resourceType": "CodeSystem", "concept": [{"code": "a", "display": "Gout", "designation": [{"language": "de", "value": "Gicht"}]}]}`,
		}, want: `a: Gicht <professional preferred @de> / Gout <professional preferred>`},
		{name: "XML, in a Bundle, of a system with a prefix", files: files{"x.xml": fhirXMLSample}, want: `
			ICD10CM:E11: Type 2 <professional preferred>
			ICD10CM:E11.9: Uncomplicated <professional preferred>; is-a ICD10CM:E11`},
		{name: "parts are no kinds, and other resources in a folder are passed over", files: files{
			"x.json": `{"concept": [{"code": "a", "display": "Arm", "concept": [{"code": "h", "display": "Hand"}]}], "hierarchyMeaning": "part-of", "resourceType": "CodeSystem"}`,
			"y.json": `{"resourceType": "ValueSet"}`,
		}, want: `
			a: Arm <professional preferred>
			h: Hand <professional preferred>
			skipped 1 edges of a hierarchy that is not is-a
			skipped 1 files of other kinds`},
	})
	refuses(t, map[string]files{
		`found the FHIR resource "ValueSet", want a CodeSystem`: {"x.json": `{"resourceType": "ValueSet"}`},
		"code systems whose concepts are not in the file":       {"x.json": `{"resourceType": "CodeSystem", "content": "not-present"}`},
		"found more after the end of the resource":              {"x.ndjson": fhirSample + fhirSample},
		"the file is cut off: its JSON":                         {"x.json": fhirSample[:300]},
		"the file is cut off: its XML":                          {"x.xml": fhirXMLSample[:200]},
		"nested over 200 deep":                                  {"x.json": `{"resourceType": "CodeSystem", "concept": ` + strings.Repeat("[", 300)},
	})
}

func TestBabelon(t *testing.T) {
	check(t, []statement{{name: "only accepted translations load", files: files{"x-es.babelon.tsv": babelonSample}, want: `
		X:2: Signo <broad @es> / Signo bucal <professional preferred @es>
		X:3: Retirado <professional preferred @es>
		X:8: Desconocido <professional preferred @es>
		skipped 1 rows without a subject or a translation
		skipped 1 translations whose status is not OFFICIAL`}})
	refuses(t, map[string]files{`x.tsv:2: found language "Klingonese"`: {"x.tsv": strings.Replace(babelonSample, "\tes\t", "\tKlingonese\t", 1)}})
}

func TestASupplementAddsToConceptsAndMakesNone(t *testing.T) {
	const supplement = `{"resourceType": "CodeSystem", "content": "supplement", "supplements": "http://purl.obolibrary.org/obo/x.owl|2026", "language": "es",
		"concept": [{"code": "X:2", "definition": "Se ve en la boca.", "designation": [{"value": "Signo bucal"}]}, {"code": "X:3", "display": "Retirado"}]}`
	ontology := readOne(t, files{"x.obo": releaseOBO}.save(t), Options{}).Facts
	for name, content := range map[string]string{"a.babelon.tsv": babelonSample, "a.json": supplement} {
		v := vocabulary.Resolve([]*graph.Facts{readOne(t, files{name: content}.save(t), Options{}).Facts, ontology})
		no, _ := v.Find("X:2")
		c := v.Concept(no)
		if v.Count() != 2 || c.ID != "X:2" || c.Name != "Oral sign" || c.Definition != "" || vocabulary.Name(c, "es") != "Signo bucal" {
			t.Errorf("%s: got %d concepts, and %+v", name, v.Count(), c)
		}
		if got := v.Definitions(no); len(got) != 1 || got[0].Lang != "es" || got[0].Text != "Se ve en la boca." {
			t.Errorf("%s: got the definitions %v", name, got)
		}
		if no, _ := v.Find("X:3"); v.Concept(no).Name != "Xerostomia" {
			t.Errorf("%s: a retired id finds %q, want its successor", name, v.Concept(no).Name)
		}
	}
}
