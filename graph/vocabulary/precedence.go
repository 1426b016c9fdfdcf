package vocabulary

import (
	"cmp"
	"slices"

	"healthlex/graph"
	"healthlex/internal/order"
)

// precedence is the order in which formats give a concept its name, definition
// and first code. Ontologies write names as people say them, where MeSH and
// ICD-10-CM write them for an index. A supplement is last, so that it never
// renames a concept or gives it an id. A format that is not listed stands with the tables.
var precedence = [][]graph.Format{
	{graph.FormatRRF},
	{graph.FormatOBO, graph.FormatOBOGraphs, graph.FormatOWL},
	{graph.FormatSNOMED, graph.FormatOMOP},
	{graph.FormatMeSH},
	{graph.FormatRxNorm},
	{graph.FormatSKOS, graph.FormatBioPortal},
	{graph.FormatICD10CM, graph.FormatFHIR},
	{graph.FormatTable},
	{graph.FormatMedlinePlus},
	{graph.FormatCHV},
}

// firstOntologies come before the others.
var firstOntologies = []string{"hp", "mondo", "doid"}

func compareSources(a, b graph.Source) int {
	return cmp.Or(order.TrueFirst(!a.Supplement, !b.Supplement),
		cmp.Compare(formatRank(a.Format), formatRank(b.Format)), cmp.Compare(ontologyRank(a), ontologyRank(b)), cmp.Compare(a.Name, b.Name))
}

func formatRank(format graph.Format) int {
	if i := slices.IndexFunc(precedence, func(formats []graph.Format) bool { return slices.Contains(formats, format) }); i >= 0 {
		return i
	}
	return formatRank(graph.FormatTable)
}

func ontologyRank(s graph.Source) int {
	if i := slices.Index(firstOntologies, s.Name); i >= 0 && formatRank(s.Format) == formatRank(graph.FormatOBO) {
		return i
	}
	return len(firstOntologies)
}

// belonging tells which codes of a source may be classes: all, or of a supplement those that an earlier source has.
func belonging(s graph.Source, earlier []entry) func(code string) bool {
	if !s.Supplement {
		return func(string) bool { return true }
	}
	held := make(map[string]bool, len(earlier))
	for i := range earlier {
		held[earlier[i].Code] = isGlobal(earlier[i].Code)
	}
	return func(code string) bool { return held[code] }
}
