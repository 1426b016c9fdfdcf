package export

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/graph/release"
	"healthlex/graph/vocabulary"
)

// authored has a new concept with definitions, a mapping and a child, which replaces a retired one.
func authored() *graph.Records {
	records := &graph.Records{Sources: []*graph.Facts{source("a", graph.FormatOBO,
		child("A:1", "Disease"), child("A:2", "Sugar sickness", "A:1"), child("A:3", "Ketosis", "A:2"), child("A:4", "Vapours", "A:1"), child("A:5", "Gout", "A:1"))}}
	coined := graph.Ref{ID: "DM:0000001", Name: "Brittle diabetes", Lang: graph.English}
	for i, edit := range []graph.Edit{
		{Op: graph.AddParent, Concept: coined, Other: ref("A:1")},
		{Op: graph.SetDefinition, Concept: coined, Definition: graph.Definition{Text: "Labile.", Lang: graph.English, Register: graph.Professional}},
		{Op: graph.SetDefinition, Concept: coined, Definition: graph.Definition{Text: "Hard to steer.", Lang: graph.English, Register: graph.Consumer}},
		{Op: graph.AddMapping, Concept: coined, Mapping: graph.Xref{Code: "ICD10CM:E10", Relation: graph.BroadMatch}},
		{Op: graph.Retire, Concept: ref("A:2"), Other: coined},
		{Op: graph.Retire, Concept: ref("A:4")},
	} {
		records.Decisions = append(records.Decisions, graph.Decision{Seq: i + 1, Edits: []graph.Edit{edit}})
	}
	return records
}

func TestWhatCuratorsAuthorComesBackUnderABase(t *testing.T) {
	a := asked{Info: release.Info{Name: "v1", BaseIRI: "https://example.org/dm/"}}
	e := newExport(t, authored(), a)
	checkRoundTrips(t, e, SKOS, OBO, FHIR, CSV)
	if text := written(t, e, SKOS); !strings.Contains(text, "skos:broader <https://example.org/dm/DM_0000001>") {
		t.Errorf("the new concept is not under the base:\n%s", text)
	}
	a.Curated = true
	for _, format := range []Format{SKOS, OBO, FHIR, CSV} {
		v := vocabulary.Resolve([]*graph.Facts{reloaded(t, newExport(t, authored(), a), format)})
		no, found := v.Find("A:2")
		c := v.Concept(no)
		cites := slices.ContainsFunc(v.Mappings(no), func(m vocabulary.Mapping) bool { return m.Code == "ICD10CM:E10" })
		if got := fmt.Sprint(found, cites, v.Count(), []string{c.ID, c.Definition, c.LayDefinition}); got != "true true 3 [DM:0000001 Labile. Hard to steer.]" {
			t.Errorf("%s: the retired id finds %s", format, got)
		}
	}
}
