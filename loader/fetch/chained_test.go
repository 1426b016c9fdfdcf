package fetch

import (
	"strings"
	"testing"

	"healthlex/graph"
)

func TestADerivedMappingIsExactOnlyWhereItIsUnambiguous(t *testing.T) {
	relations := map[string]graph.Relation{"=": "", "~": graph.Cited, ">": graph.NarrowMatch}
	rows := [][2]string{
		{"C0000001 ~ HP:1", "="}, {"C0000002 = HP:1", "="}, {"C0000003 = HP:2", "~"}, {"C0000003 = HP:3", "~"},
		{"HP:4 = MESH:D1", "="}, {"HP:5 = MESH:D2", "~"}, {"HP:6 = MESH:D2", "~"}, {"HP:7 ~ MESH:D3", "~"}, {"HP:8 > C0000004", ">"},
	}
	var mappings []graph.Mapping
	for _, row := range rows {
		f := strings.Fields(row[0])
		mappings = append(mappings, graph.Mapping{Subject: f[0], Relation: relations[f[1]], Object: f[2]})
	}
	settled := settleChained(mappings)
	for i, row := range rows {
		if got := settled[i].Relation; got != relations[row[1]] {
			t.Errorf("%s became %q, want %s", row[0], got, row[1])
		}
	}
}
