package vocabulary_test

import (
	"testing"

	"healthlex/graph"
	"healthlex/internal/testing/ranktest"
)

func TestANameOrASynonymReadAloneIsThatOfTheWholeConcept(t *testing.T) {
	v := ranktest.Open(t)
	own := graph.Synonym{Text: "a name of our own", Lang: graph.English, Register: graph.Professional, Preferred: true}
	v = v.Curate([]graph.Decision{{Seq: 1, Edits: []graph.Edit{
		{Op: graph.SetName, Concept: v.Ref(1), Synonym: own},
		{Op: graph.RemoveSynonym, Concept: v.Ref(2), Synonym: v.Assertions(2)[0].Synonym},
		{Op: graph.Merge, Concept: v.Ref(3), Other: v.Ref(4)},
	}}})
	if v.Name(1) != own.Text {
		t.Errorf("found the name %q, want the curators'", v.Name(1))
	}
	for no := range graph.ConceptNo(v.Len()) {
		c := v.Concept(no)
		if v.Name(no) != c.Name {
			t.Fatalf("%s: found the name %q, want %q", c.ID, v.Name(no), c.Name)
		}
		for place, a := range c.Synonyms {
			if got := v.Synonym(no, place); got != a.Synonym {
				t.Fatalf("%s: found %v in place %d, want %v", c.ID, got, place, a.Synonym)
			}
		}
	}
}
