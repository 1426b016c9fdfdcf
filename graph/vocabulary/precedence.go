package vocabulary

import (
	"cmp"
	"slices"

	"healthlex/graph"
)

// precedence is the order in which formats give a concept its name, definition
// and first code. Ontologies write names as people say them, where MeSH and
// ICD-10-CM write them for an index. A translation is last, so that it never
// renames a concept or gives it an id. A format that is not listed stands with the tables.
var precedence = [][]graph.Format{
	{graph.FormatRRF},
	{graph.FormatOBO, graph.FormatOBOGraphs, "owl"},
	{graph.FormatSNOMED, graph.FormatOMOP},
	{graph.FormatMeSH},
	{graph.FormatRxNorm},
	{graph.FormatSKOS, graph.FormatBioPortal},
	{graph.FormatICD10CM, "fhir"},
	{graph.FormatTable},
	{graph.FormatMedlinePlus},
	{graph.FormatCHV},
	{"babelon"},
}

// firstOntologies come before the others.
var firstOntologies = []string{"hp", "mondo", "doid"}

func compareSources(a, b graph.Source) int {
	return cmp.Or(cmp.Compare(formatRank(a.Format), formatRank(b.Format)), cmp.Compare(ontologyRank(a), ontologyRank(b)), cmp.Compare(a.Name, b.Name))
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
