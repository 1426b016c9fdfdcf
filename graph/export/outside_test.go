package export

import (
	"testing"

	"healthlex/graph/release"
	"healthlex/internal/testing/pythontest"
)

// Each script prints "name: term" for every term and "name is-a name" for every edge.
const (
	readWithRDFLib = `
import json, sys, rdflib
from rdflib.namespace import RDF, SKOS
g, lines = rdflib.Graph().parse(sys.argv[1], format="turtle"), []
name = lambda c: min(g.objects(c, SKOS.prefLabel), key=lambda label: label.language)
for c in g.subjects(RDF.type, SKOS.Concept):
    labels = [l for kind in (SKOS.prefLabel, SKOS.altLabel, SKOS.hiddenLabel) for l in g.objects(c, kind)]
    assert len(labels) == len(set(labels)), "labels of different kinds must differ"
    languages = [l.language for l in g.objects(c, SKOS.prefLabel)]
    assert len(languages) == len(set(languages)), "a language has one prefLabel"
    lines += [f"{name(c)}: {l}" for l in labels] + [f"{name(c)} is-a {name(p)}" for p in g.objects(c, SKOS.broader | rdflib.URIRef("urn:healthlex:property:unchainedParent"))]
print(json.dumps(lines))`

	readWithFastobo = `
import json, sys, fastobo
from fastobo.term import IsAClause, NameClause, PropertyValueClause, SynonymClause
doc, lines = fastobo.load(sys.argv[1]), []
names = {str(f.id): c.name.strip() for f in doc for c in f if isinstance(c, NameClause)}
for f in doc:
    name = names[str(f.id)]
    lines += [f"{name}: {name}"] + [f"{name}: {c.synonym.desc.strip()}" for c in f if isinstance(c, SynonymClause)]
    lines += [f"{name} is-a {names[str(c.term)]}" for c in f if isinstance(c, IsAClause)]
    values = [c.property_value for c in f if isinstance(c, PropertyValueClause)]
    lines += [f"{name} is-a {names[str(v.value)]}" for v in values if str(v.relation) == "hl:unchainedParent"]
print(json.dumps(lines))`

	readWithFHIRClient = `
import json, re, sys
from fhirclient.models.bundle import Bundle
resources = [entry.resource for entry in Bundle(json.load(open(sys.argv[1], encoding="utf-8")), strict=True).entry]
system, values, uses, mapped = resources
assert [r.resource_type for r in resources] == ["CodeSystem", "ValueSet", "CodeSystem", "ConceptMap"]
names, declared, lines = {c.code: c.display for c in system.concept}, {p.code for p in system.property}, []
assert len(names) == len(system.concept) and values.compose.include[0].system == system.url and mapped.sourceCanonical == values.url
for c in system.concept:
    assert re.fullmatch(r"\S+( \S+)*", c.code) and {p.code for p in c.property or []} <= declared
    lines += [f"{c.display}: {c.display}"] + [f"{c.display}: {d.value}" for d in c.designation or []]
    assert all(d.use.system == uses.url and d.use.code in [u.code for u in uses.concept] for d in c.designation or [])
    for p in c.property or []:
        lines += {"otherTerm": [f"{c.display}: {p.valueString}"], "parent": [f"{c.display} is-a {names.get(p.valueCode)}"],
                  "unchainedParent": [f"{c.display} is-a {names.get(p.valueString)}"]}.get(p.code, [])
for element in [e for group in mapped.group for e in group.element]:
    assert element.code in names and all(t.comment for t in element.target if t.equivalence in ("narrower", "inexact"))
print(json.dumps(lines))`
)

func TestOutsideParsersReadTheSameTermsAndEdges(t *testing.T) {
	e := newExport(t, awkward(), asked{Info: release.Info{Name: "v1", Title: `A "title" ! {x}`, Licence: "CC0", BaseIRI: "https://example.org/v/"}})
	v, want := e.index.Vocabulary(), map[string]bool{}
	for c := range v.Concepts() {
		for _, s := range c.Synonyms {
			want[c.Name+": "+s.Text] = true
		}
		for _, parent := range c.Parents {
			want[c.Name+" is-a "+v.Concept(parent).Name] = true
		}
	}
	for format, script := range map[Format]string{SKOS: readWithRDFLib, OBO: readWithFastobo, FHIR: readWithFHIRClient} {
		got := map[string]bool{}
		for _, line := range pythontest.Lines(t, script, saved(t, e, format)) {
			got[line] = true
		}
		if lost, gained := missing(want, got), missing(got, want); lost+gained != "" {
			t.Errorf("%s lost:\n%s\nand gained:\n%s", format, lost, gained)
		}
	}
}
