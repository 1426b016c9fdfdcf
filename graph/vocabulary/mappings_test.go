package vocabulary_test

import (
	"fmt"
	"testing"

	"healthlex/graph"
	"healthlex/graph/vocabulary"
)

func ids(v *vocabulary.Vocabulary, concepts ...graph.ConceptNo) string {
	var all []string
	for _, no := range concepts {
		all = append(all, v.ID(no))
	}
	return fmt.Sprint(all)
}

func find(t *testing.T, v *vocabulary.Vocabulary, id string) graph.ConceptNo {
	t.Helper()
	no, found := v.Find(id)
	if !found {
		t.Fatalf("%s finds nothing", id)
	}
	return no
}

func citing() *vocabulary.Vocabulary {
	return vocabulary.Resolve([]*graph.Facts{
		obo("a", "A:1 Diabetes; >ICD10CM:E11; >RXNORM:1 related", "A:2 Brittle diabetes; <A:1; >ICD10CM:E11; >ICD10CM:Q87.8; >MESH:D000001 broad",
			"A:3 Dwarfism; >ICD10CM:Q87.8"),
		mesh("MESH:D000001 Metabolic Diseases"),
		mappings(graph.Mapping{Subject: "A:3", Object: "C0000001"}, graph.Mapping{Subject: "A:3", Object: "C0000002"},
			graph.Mapping{Subject: "C0000003", Object: "A:3", Relation: graph.Cited}, graph.Mapping{Subject: "NCIT:C1", Object: "A:3", Relation: graph.BroadMatch}),
	})
}

func TestMappingsShowFromBothSidesWithTheirSources(t *testing.T) {
	v := citing()
	for id, want := range map[string]string{
		"A:2":          "[{{A:2 exact} [a]} {{MESH:D000001 broad} [a]} {{ICD10CM:E11 xref} [a]} {{ICD10CM:Q87.8 xref} [a]}] [MESH:D000001]",
		"MESH:D000001": "[{{MESH:D000001 exact} [mesh]} {{A:2 narrow} [a]}] [A:2]",
		"A:3": "[{{A:3 exact} [a]} {{UMLS:C0000001 exact} [mappings]} {{NCIT:C1 narrow} [mappings]} {{ICD10CM:Q87.8 xref} [a]} " +
			"{{UMLS:C0000002 xref} [mappings]} {{UMLS:C0000003 xref} [mappings]}] []",
	} {
		if no := find(t, v, id); fmt.Sprint(v.Mappings(no), " ", ids(v, v.MapsWith(no)...)) != want {
			t.Errorf("%s: got %v and %s, want %s", id, v.Mappings(no), ids(v, v.MapsWith(no)...), want)
		}
	}
}

func TestACitedCodeFindsAConceptOnlyWhereThatIsClear(t *testing.T) {
	v := citing()
	for _, c := range []struct{ id, citers, found string }{
		{"icd10cm:e11", "[A:1 A:2]", "[A:1]"},
		{"Q878", "[A:2 C0000001]", "[]"},
		{"RXCUI:1", "[A:1]", "[]"},
		{"1", "[A:1]", "[]"},
		{"D000001", "[MESH:D000001 A:2]", "[MESH:D000001]"},
		{"A:2", "[A:2 MESH:D000001]", "[A:2]"},
		{"UMLS:C0000002", "[C0000001]", "[C0000001]"},
		{"", "[]", "[]"},
	} {
		found := "[]"
		if no, ok := v.Find(c.id); ok {
			found = ids(v, no)
		}
		if citers := ids(v, v.Citers(c.id)...); citers != c.citers || found != c.found {
			t.Errorf("%q is cited by %s and finds %s, want %s and %s", c.id, citers, found, c.citers, c.found)
		}
	}
}

func TestAConceptSaysWhyItIsOneAndADoubtWhyItIsNot(t *testing.T) {
	v := vocabulary.Resolve([]*graph.Facts{obo("a", "A:1 Hiccup", "A:2 Cellulitis; =Erysipelas"), mesh("M:1 Hiccups", "M:2 Erysipelas")})
	say := func(v vocabulary.Verdict) string {
		return fmt.Sprint(v.First.ID, " ", v.Second.ID, " ", v.For, v.Against)
	}
	if joins := v.Joins(0); len(joins) != 1 || say(joins[0]) != "A:1 M:1 [their labels have the same words] []" {
		t.Errorf("got the joins %v", joins)
	}
	if d := v.Doubts(); len(d) != 1 || say(d[0].Verdict) != "A:2 M:2 [the second's label is an exact synonym of the first] []" || d[0].Score >= .5 {
		t.Errorf("got the doubts %v", d)
	}
	merge := graph.Edit{Op: graph.Merge, Concept: graph.Ref{Codes: []string{"A:2"}}, Other: graph.Ref{Codes: []string{"M:2"}}}
	merged := v.Curate([]graph.Decision{{Seq: 1, Edits: []graph.Edit{merge}}})
	if joins := merged.Joins(1); len(joins) != 1 || say(joins[0]) != "A:2 M:2 [a curator merged them] []" || len(merged.Doubts()) > 0 {
		t.Errorf("got the joins %v and the doubts %v after a merge", joins, merged.Doubts())
	}
}

func TestGroupsComeFromTypesSourcesAndBranches(t *testing.T) {
	headings := mesh("MESH:D1 Pain", "MESH:D2 Stents", "MESH:D3 Anxiety")
	for i, branches := range [][]string{{"G11.561.790", "C23.888.592"}, {"E07.695.750"}, {"F01.470.132"}} {
		headings.Classes[i].Branches = branches
	}
	typed := table("DB00001 Lepirudin", "T:1 Jaw ache; <MESH:D1", "T:2 Knee; #ANAT", "T:3 Biopsy; #ANAT")
	typed.Classes[3].SemanticTypes = []string{"T060"}
	titles := topics("P:1 Knee Surgery in Children", "P:2 Rural Health", "P:3 Angina")
	titles.Classes[2].Definitions = []graph.Definition{{Text: "Angina is chest pain.", Lang: graph.English, Register: graph.Consumer}}
	v := vocabulary.Resolve([]*graph.Facts{
		headings, typed, titles,
		obo("hp", "HP:0000118 Phenotypic abnormality", "HP:1 Anxiety; <HP:0000118", "HP:0012823 Clinical modifier", "HP:2 Mild; <HP:0012823"),
	})
	for id, want := range map[string]string{
		"MESH:D1": "[DISO PHYS]", "MESH:D2": "[DEVI]", "HP:1": "[DISO PHYS]", "HP:2": "[CONC]", "DB00001": "[CHEM]",
		"T:1": "[DISO PHYS]", "T:2": "[ANAT]", "T:3": "[PROC]", "P:1": "[PROC]", "P:2": "[CONC]", "P:3": "[DISO]",
	} {
		if got := fmt.Sprint(v.Concept(find(t, v, id)).Groups); got != want {
			t.Errorf("%s is in %s, want %s", id, got, want)
		}
	}
}

func TestANameIsInNaturalOrderWhereASourceHasOne(t *testing.T) {
	v := vocabulary.Resolve([]*graph.Facts{
		mesh("M:1 Pregnancy, Tubal; =Tubal Pregnancy", "M:2 Leprosy, Multibacillary", "M:3 Hypertension, Portal"), table("T:1 Portal hypertension"),
	})
	for id, want := range map[string]string{"M:1": "Tubal Pregnancy", "M:2": "Leprosy, Multibacillary", "M:3": "Portal hypertension"} {
		if got := v.Concept(find(t, v, id)).Name; got != want {
			t.Errorf("%s is named %q, want %q", id, got, want)
		}
	}
}

// BenchmarkJoinGrowth should take ten times as long at ten times the size.
func BenchmarkJoinGrowth(b *testing.B) {
	for name, row := range map[string]string{
		"own labels": "%s:%d Finding %[2]d", "one label": "%s:%d Finding", "one CUI": "%s:%d Finding %[1]s%[2]d; C0000001", "one xref": "%s:%d Finding %[1]s%[2]d; >A:0",
	} {
		for _, n := range []int{10_000, 100_000} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				var first, second []string
				for i := range n {
					first, second = append(first, fmt.Sprintf(row, "A", i)), append(second, fmt.Sprintf(row, "B", i))
				}
				sources := []*graph.Facts{obo("a", first...), obo("b", second...)}
				for b.Loop() {
					v := vocabulary.Resolve(sources)
					v.Doubts()
					for c := range v.Concepts() {
						v.OtherMappings(c)
					}
				}
			})
		}
	}
}
