package export

import (
	"testing"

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
    lines += [f"{name(c)}: {l}" for l in labels] + [f"{name(c)} is-a {name(p)}" for p in g.objects(c, SKOS.broader)]
print(json.dumps(lines))`

	readWithFastobo = `
import json, sys, fastobo
from fastobo.term import IsAClause, NameClause, SynonymClause
doc, lines = fastobo.load(sys.argv[1]), []
names = {str(f.id): c.name.strip() for f in doc for c in f if isinstance(c, NameClause)}
for f in doc:
    name = names[str(f.id)]
    lines += [f"{name}: {name}"] + [f"{name}: {c.synonym.desc.strip()}" for c in f if isinstance(c, SynonymClause)]
    lines += [f"{name} is-a {names[str(c.term)]}" for c in f if isinstance(c, IsAClause)]
print(json.dumps(lines))`
)

func TestOutsideParsersReadTheSameTermsAndEdges(t *testing.T) {
	e := newExport(t, awkward(), Options{})
	v, want := e.index.Vocabulary(), map[string]bool{}
	for c := range v.Concepts() {
		for _, s := range c.Synonyms {
			want[c.Name+": "+s.Text] = true
		}
		for _, parent := range c.Parents {
			want[c.Name+" is-a "+v.Concept(parent).Name] = true
		}
	}
	for format, script := range map[Format]string{SKOS: readWithRDFLib, OBO: readWithFastobo} {
		got := map[string]bool{}
		for _, line := range pythontest.Lines(t, script, saved(t, e, format)) {
			got[line] = true
		}
		if lost, gained := missing(want, got), missing(got, want); lost+gained != "" {
			t.Errorf("%s lost:\n%s\nand gained:\n%s", format, lost, gained)
		}
	}
}
