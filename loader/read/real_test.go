package read

import (
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/internal/testing/realdata"
)

func TestRealFilesGiveTheirPublishedCounts(t *testing.T) {
	type counts struct{ classes, obsolete, edges, mappings, exclusions, questions, answers int }
	for _, c := range []struct {
		path    string
		columns map[string]string
		want    counts
	}{
		{"vocabulary/hp-2024.json.gz", nil, counts{classes: 19434 - 446, obsolete: 446, edges: 23409}},
		{"vocabulary/hp-2017.obo.gz", nil, counts{classes: 12358 - 132, obsolete: 132, edges: 16044}},
		{"vocabulary/doid-2018.json.gz", nil, counts{classes: 11305 - 2399, obsolete: 2399, edges: 10173}},
		{"vocabulary/doid-rare-2026.obo.gz", nil, counts{classes: 3460 - 2, obsolete: 2, edges: 1609, mappings: 1096}},
		{"vocabulary/symp.obo.gz", nil, counts{classes: 1020 - 125, obsolete: 125, edges: 898}},
		{"vocabulary/hp-es.babelon.tsv.gz", nil, counts{classes: 19932}},
		{"formats/fhir", nil, counts{classes: 8}},
		{"vocabulary/medquad-topics.tsv.gz", nil, counts{classes: 493}},
		{"vocabulary/mesh2024.skos.nt.gz", nil, counts{classes: 30780, edges: 42131}},
		{"vocabulary/mesh-2025.xml.gz", nil, counts{classes: 30764, edges: 42021}},
		{"vocabulary/medlineplus-topics.xml.gz", nil, counts{classes: 981}},
		{"formats/medlineplus", nil, counts{classes: 1}},
		{"vocabulary/mondo-umls.sssom.tsv.gz", nil, counts{mappings: 21660}},
		{"vocabulary/drugbank_vocabulary.csv.gz", map[string]string{"id": "DrugBank ID", "term": "Common name"}, counts{classes: 16581}},
		{"vocabulary/icd10-zh.csv.gz", map[string]string{"term": "disease"}, counts{classes: 40474}},
		{"vocabulary/thuocl-medical-zh.txt.gz", map[string]string{"term": "#1"}, counts{classes: 18749}},
		{"vocabulary/icd10cm-order-2021.txt.gz", nil, counts{classes: 95358, edges: 95358 - 1911}},
		{"vocabulary/umls-rrf", nil, counts{classes: 634, edges: 1177}},
		{"vocabulary/chv", nil, counts{classes: 26, exclusions: 7050}},
		{"questions/MedQuAD.tar.gz", nil, counts{questions: 47457, answers: 16423}},
		{"questions/lay-questions.jsonl.gz", nil, counts{questions: 4382}},
		{"forums/beer", nil, counts{questions: 591, answers: 1398}},
		{"formats/obo/mslite.obo", nil, counts{classes: 64, obsolete: 5, edges: 60}},
		{"formats/skos/dctype.out.rdf", nil, counts{classes: 12, edges: 2}},
		{"formats/skos/milk.in.ttl", nil, counts{classes: 3, edges: 1}},
	} {
		t.Run(c.path, func(t *testing.T) {
			r := readOne(t, realdata.Path(t, c.path), Options{Columns: c.columns})
			f := r.Facts
			got := counts{len(f.Classes), r.Skips["obsolete classes"], 0, len(f.Mappings), len(f.Exclusions), len(f.Questions), len(f.Answers)}
			for _, class := range f.Classes {
				got.edges += len(class.Parents)
			}
			if got != c.want {
				t.Errorf("got %+v, want %+v (skipped %v)", got, c.want, r.Skips)
			}
		})
	}
}

func TestBothFormatsOfAnOntologyAgree(t *testing.T) {
	twins, err := filepath.Glob(filepath.Join(realdata.Path(t, "formats/obographs"), "*.obo"))
	if err != nil || len(twins) == 0 {
		t.Fatalf("found no OBO files: %v", err)
	}
	for _, path := range append(twins, realdata.Path(t, "vocabulary/symp.obo.gz")) {
		twin := filepath.Join(filepath.Dir(path), strings.Replace(filepath.Base(path), ".obo", ".json", 1))
		obo, json := readOne(t, path, Options{}).Facts, readOne(t, twin, Options{}).Facts
		json.Source.Format, json.Source.Origin = graph.FormatOBO, obo.Source.Origin
		if a, b := describeFacts(obo), describeFacts(json); obo.Source != json.Source || !slices.Equal(a, b) {
			t.Errorf("%s gave %v\n%.2000s\nand its twin %v\n%.2000s", path, obo.Source, strings.Join(a, "\n"), json.Source, strings.Join(b, "\n"))
		}
	}
}

func TestTheSymptomOntologyIsTheSameInOWLAndOBO(t *testing.T) {
	obo := readOne(t, realdata.Path(t, "vocabulary/symp.obo.gz"), Options{})
	owl := readOne(t, realdata.Path(t, "vocabulary/symp.owl.gz"), Options{})
	owl.Facts.Source.Format, owl.Facts.Source.Origin = graph.FormatOBO, obo.Facts.Source.Origin
	if !reflect.DeepEqual(obo, owl) {
		t.Errorf("OBO gave %v\n%.2000s\nand OWL %v\n%.2000s", obo.Facts.Source, describe(obo), owl.Facts.Source, describe(owl))
	}
}
