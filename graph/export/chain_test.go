package export

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/graph/release"
	"healthlex/graph/vocabulary"
)

func child(code, label string, parents ...string) graph.Class {
	c := class(code, label)
	c.Parents = parents
	return c
}

func source(name string, format graph.Format, classes ...graph.Class) *graph.Facts {
	return &graph.Facts{Source: graph.Source{Name: name, Format: format}, Classes: classes}
}

// checkChains follows every stated is-a edge, as another tool would.
func checkChains(t *testing.T, e exported, format Format) {
	t.Helper()
	parents := map[string][]string{}
	for _, c := range reloaded(t, e, format).Classes {
		parents[c.Code] = c.Parents
	}
	for code := range parents {
		reached := slices.Clone(parents[code])
		for i := 0; i < len(reached); i++ {
			if !slices.Contains(e.from.Concept(code).Ancestors, reached[i]) {
				t.Fatalf("%s: a chain puts %s under %s", format, code, reached[i])
			}
			reached = append(reached, only(parents[reached[i]], func(id string) bool { return !slices.Contains(reached, id) })...)
		}
	}
}

// tumours has one neoplasm, which is benign in one source and has a cancer below it in the other.
func tumours() *graph.Records {
	a := source("a", graph.FormatOBO, child("A:1", "Disease"), child("A:2", "Benign neoplasm", "A:1"), child("A:3", "Bone neoplasm", "A:2"), child("A:4", "Osteoma", "A:3"))
	b := source("b", graph.FormatOBO, child("B:1", "Finding"), child("B:2", "Bone neoplasm", "B:1"), child("B:3", "Bone cancer", "B:2"))
	b.Mappings = []graph.Mapping{{Subject: "B:2", Object: "A:3"}}
	return &graph.Records{Sources: []*graph.Facts{a, b}}
}

func edgesOf(e exported) string {
	var edges []string
	for _, c := range e.arranged(true) {
		edges = append(edges, fmt.Sprint(c.ID, each(c.chained, func(p release.Parent) string { return p.ID }), c.unchained, c.remote))
	}
	return strings.Join(edges, " ")
}

func TestACancerDoesNotChainIntoBenignNeoplasm(t *testing.T) {
	const want = "A:1[] [] [] A:2[A:1] [] [] A:3[A:2] [B:1] [] A:4[A:3] [] [] B:1[] [] [] B:3[B:1] [A:3] [B:1]"
	if got := edgesOf(newExport(t, tumours(), asked{})); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestABranchKeepsItsOwnEdgesAndItsLinksOutward(t *testing.T) {
	for _, c := range []struct{ top, want string }{
		{"b:2", "A:3[] [A:2 B:1] [] A:4[A:3] [] [A:2] B:3[A:3] [] [B:1]"},
		{"A:2", "A:2[A:1] [] [] A:3[A:2] [B:1] [] A:4[A:3] [] []"},
	} {
		if got := edgesOf(newExport(t, tumours(), under(c.top))); got != c.want {
			t.Errorf("under %s:\ngot  %s\nwant %s", c.top, got, c.want)
		}
	}
}

// tangle has ontologies, a table and a source of several vocabularies over the same meanings, and curators' edges.
func tangle(random *rand.Rand) *graph.Records {
	const meanings = 14
	records := &graph.Records{}
	for s, format := range []graph.Format{graph.FormatOBO, graph.FormatOBO, graph.FormatTable, graph.FormatRRF} {
		facts := source(fmt.Sprint("s", s), format)
		code := func(meaning int) string { return fmt.Sprintf("S%d:%d", s, meaning) }
		for _, meaning := range random.Perm(meanings)[:9] {
			c := child(code(meaning), fmt.Sprint("Meaning ", meaning))
			for range min(2, len(facts.Classes)) {
				parent := facts.Classes[random.IntN(len(facts.Classes))].Code
				if c.Parents = append(c.Parents, parent); format == graph.FormatRRF {
					c.Lineages = append(c.Lineages, graph.Lineage{Parent: parent, Vocabulary: fmt.Sprint("V", random.IntN(2))})
				}
			}
			c.CUIs = []string{fmt.Sprintf("C%07d", meaning+1)}
			facts.Classes = append(facts.Classes, c)
		}
		records.Sources = append(records.Sources, facts)
	}
	for seq := 1; seq <= 3; seq++ {
		c := records.Sources[0].Classes[random.IntN(9)]
		edit := graph.Edit{Op: graph.AddParent, Concept: graph.Ref{Name: fmt.Sprint("Coined ", seq), Lang: graph.English}, Other: ref(c.Code)}
		records.Decisions = append(records.Decisions, graph.Decision{Seq: seq, Edits: []graph.Edit{edit}})
	}
	return records
}

func TestAnyHierarchyComesBackAndChainsTruly(t *testing.T) {
	for seed := range uint64(25) {
		e := newExport(t, tangle(rand.New(rand.NewPCG(seed, 1))), asked{})
		format := []Format{SKOS, OBO, FHIR, CSV}[seed%4]
		checkRoundTrips(t, e, format)
		checkChains(t, e, format)
		back := vocabulary.Resolve([]*graph.Facts{reloaded(t, e, format)})
		for c := range back.Concepts() {
			for other := range back.Concepts() {
				if below := slices.Contains(back.Descendants(other.No), c.No); below != slices.Contains(back.Ancestors(c.No), other.No) {
					t.Fatalf("seed %d: the descendants of %s and the ancestors of %s disagree", seed, other.ID, c.ID)
				}
			}
		}
	}
}

func TestOneSourceKeepsItsLinksToTheOthers(t *testing.T) {
	records := tumours()
	ours := source("ours", graph.FormatTable, child("X:1", "Skull lump", "A:3"), child("X:2", "Jaw lump", "X:1", "NOT:1"), child("X:3", "Rib lump", "A:1"))
	ours.Mappings = []graph.Mapping{{Subject: "X:1", Object: "B:3"}}
	records.Sources = append(records.Sources, ours)
	for i, edit := range []graph.Edit{
		{Op: graph.AddParent, Concept: ref("X:2"), Other: ref("B:1")},
		{Op: graph.RemoveParent, Concept: ref("X:3"), Other: ref("A:1")},
		{Op: graph.Merge, Concept: ref("X:3"), Other: ref("A:4")},
	} {
		records.Decisions = append(records.Decisions, graph.Decision{Seq: i + 1, Edits: []graph.Edit{edit}})
	}
	e := newExport(t, records, from("ours"))
	for _, format := range []Format{SKOS, OBO, CSV} {
		facts := reloaded(t, e, format)
		got := each(facts.Classes, func(c graph.Class) string { return fmt.Sprint(c.Code, c.Parents) })
		if got, want := fmt.Sprint(got, facts.Mappings), "[X:1[A:3] X:2[B:1 NOT:1 X:1] X:3[]] [{X:1 B:3 } {X:3 A:4 }]"; got != want {
			t.Errorf("%s gave %s, want %s", format, got, want)
		}
		if text := written(t, e, format); strings.Contains(text, "Bone") || strings.Contains(text, "Finding") {
			t.Errorf("%s has another source's name:\n%s", format, text)
		}
	}
}

func TestEveryFormatWithAHeadStatesItsRelease(t *testing.T) {
	e := newExport(t, sample(), asked{Info: release.Info{Name: "v1.2", Title: "Mouths", Licence: "CC BY 4.0", BaseIRI: "https://example.org/m/"}})
	for _, format := range []Format{SKOS, OBO, FHIR} {
		if s := reloaded(t, e, format).Source; s.Version != "v1.2" || s.Title != "Mouths" || !strings.Contains(s.Licence, "CC BY 4.0") || !strings.Contains(s.Licence, "CC0") {
			t.Errorf("%s loaded as %+v", format, s)
		}
	}
	for _, format := range []Format{SSSOM, Solr, Credits} {
		if text := written(t, e, format); !strings.Contains(text, "v1.2") || !strings.Contains(text, "CC BY 4.0") {
			t.Errorf("%s gave\n%s", format, text)
		}
	}
	edited := sample()
	edited.Decisions = edited.Decisions[:5]
	if a, b := newExport(t, sample(), asked{}).Version, newExport(t, edited, asked{}).Version; a == b {
		t.Errorf("two vocabularies have the version %s", a)
	}
}
