package fetch

import (
	"slices"

	"healthlex/graph"
)

// settleChained judges a set of mappings that was derived from the codes which
// share a CUI, and not curated. Whether it says exact match or xref, a CUI means
// the one code that it has. Two other codes are the same only if it says so and
// neither has another partner, since MeSH gives one code to many meanings. The
// rest are xrefs, which join classes only where their names agree.
func settleChained(mappings []graph.Mapping) []graph.Mapping {
	partners := map[string]int{}
	for i, m := range mappings {
		if i == 0 || m.Subject != mappings[i-1].Subject || m.Object != mappings[i-1].Object {
			partners[m.Subject]++
			partners[m.Object]++
		}
	}
	for i, m := range mappings {
		onlySubject, onlyObject := partners[m.Object] == 1, partners[m.Subject] == 1
		switch exact := m.Relation == ""; {
		case !exact && m.Relation != graph.Cited:
		case graph.IsCUI(m.Subject) && onlyObject, graph.IsCUI(m.Object) && onlySubject, exact && onlySubject && onlyObject:
			mappings[i].Relation = ""
		default:
			mappings[i].Relation = graph.Cited
		}
	}
	return slices.Compact(mappings)
}
