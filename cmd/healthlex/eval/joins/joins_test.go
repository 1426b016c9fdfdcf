package joins

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/graph/vocabulary"
	"healthlex/internal/input"
	"healthlex/internal/testing/ranktest"
	"healthlex/internal/testing/realdata"
)

func source(prefix string, labels ...string) *graph.Facts {
	facts := &graph.Facts{Source: graph.Source{Name: prefix}}
	for i, label := range labels {
		name := graph.Synonym{Text: label, Lang: graph.English, Preferred: true}
		facts.Classes = append(facts.Classes, graph.Class{Code: fmt.Sprint(prefix, ":", i+1), Label: label, Synonyms: []graph.Synonym{name}})
	}
	return facts
}

func TestPairsAreCountedAmongLoadedCodes(t *testing.T) {
	a := source("A", "Gout", "Cold", "Itch", "Acne")
	a.Classes[3].Xrefs = []graph.Xref{{Code: "B:9", Relation: graph.Cited}}
	vocab := vocabulary.Resolve([]*graph.Facts{a, source("B", "Gout", "Cold", "Pruritus")})
	r, err := Score(map[string]string{
		"A:1": "gout", "B:1": "gout", "A:2": "coryza", "B:2": "chill", "A:3": "itch", "B:3": "itch", "A:4": "acne", "B:9": "acne",
	}, vocab)
	const want = "{8 7 2 2 1 0.5 0.5 0 [{[A:2 B:2] [Cold Cold] true} {[A:3 B:3] [Itch Pruritus] false}]}"
	if err != nil || fmt.Sprint(r) != want {
		t.Errorf("got %v, %v, want %s", r, err, want)
	}
	if _, err := Score(map[string]string{"A:1": "gout", "C:1": "gout"}, vocab); err == nil {
		t.Error("a file with no pair to score was scored")
	}
}

func TestACodeHasOneMeaning(t *testing.T) {
	path := filepath.Join(t.TempDir(), "gold.csv")
	if err := os.WriteFile(path, []byte("code,meaning\nMSH:D006073,a\nMESH:D006073,b\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := Read(path, input.UTF8); !strings.Contains(fmt.Sprint(err), "MESH:D006073 with the meanings a and b") {
		t.Errorf("got %v", err)
	}
}

func TestOnTheOpenVocabulary(t *testing.T) {
	vocab := ranktest.Open(t)
	meanings, err := Read(realdata.Path(t, "gold/same-concepts.tsv"), input.UTF8)
	if err != nil {
		t.Fatal(err)
	}
	r, err := Score(meanings, vocab)
	r.Misses = nil
	if t.Logf("%+v", r); err != nil || r.Recall < .90 || r.Precision < .975 {
		t.Errorf("got %v, want recall .90 at precision .975", err)
	}
	for name, codes := range map[string]string{
		"Type II diabetes mellitus": "HP:0005978 DOID:9352 MESH:D003924 MEDLINEPLUS:273 ICD10CM:E11",
		"Metformin":                 "MESH:D008687 DB00331 a696005",
		"Aspirin":                   "MESH:D001241 DB00945 a682878",
		"Portal hypertension":       "HP:0001409 MESH:D006975",
		"brain cancer":              "DOID:1319",
		"Brain neoplasm":            "MESH:D001932",
		"Nevus":                     "MEDLINEPLUS:617",
	} {
		for code := range strings.FieldsSeq(codes) {
			if no, found := vocab.Find(code); !found || vocab.Concept(no).Name != name {
				t.Errorf("%s finds %q (%t), want %q", code, vocab.Concept(no).Name, found, name)
			}
		}
	}
	if no, _ := vocab.Find("HP:0000822"); !strings.EqualFold(vocab.Concept(no).LayName, "high blood pressure") {
		t.Errorf("hypertension has the lay name %q", vocab.Concept(no).LayName)
	}
	for no := range graph.ConceptNo(vocab.Len()) {
		if vocab.GroupSet(no) == 0 {
			t.Fatalf("%s has no semantic group", vocab.ID(no))
		}
	}
}
