package export

import (
	"iter"
	"strings"

	"healthlex/graph"
	"healthlex/graph/release"
)

var termHeader = []string{
	"id", "term", "register", "scope", "lang", "preferred", "abbreviation", "hidden", "sources",
	"parent", "type", "cui", "matches", "definition",
	"lay definition", "group", "xrefs", "close matches", "broad matches", "narrow matches", "related matches",
	"unchained parents", "other ancestors", "obsolete", "replaced by",
}

// termRows has a row for each term. A concept's first row also says the rest of it. A retired concept has one row.
func termRows(concepts []*concept, retired []release.Retired) iter.Seq[[]string] {
	yes := map[bool]string{true: "yes"}
	list := func(values []string) string { return strings.Join(values, "|") }
	return func(yield func([]string) bool) {
		if !yield(termHeader) {
			return
		}
		for _, c := range concepts {
			var parents []string
			for _, p := range c.chained {
				parents = append(parents, cellID(p.ID))
			}
			rest := []string{list(parents), list(c.Types), list(c.Cited), list(append(each(c.matchCodes(), cellID), each(c.xrefCodes(graph.ExactMatch), plainID)...)), c.Definition(graph.Professional), c.Definition(graph.Consumer), c.group()}
			for _, relation := range []graph.Relation{graph.Cited, graph.CloseMatch, graph.BroadMatch, graph.NarrowMatch, graph.RelatedMatch} {
				rest = append(rest, list(each(c.xrefCodes(relation), plainID)))
			}
			rest = append(rest, list(each(c.unchained, cellID)), list(each(c.remote, cellID)), "", "")
			for _, t := range c.Terms {
				if !yield(append([]string{
					cellID(c.ID), strings.ReplaceAll(t.Text, "|", `\|`), t.Register.String(), t.Scope.String(), t.Lang,
					yes[t.Preferred], yes[t.Abbreviation], yes[t.Hidden], list(t.Sources),
				}, rest...)) {
					return
				}
				clear(rest)
			}
		}
		for _, r := range retired {
			row := make([]string, len(termHeader))
			row[0], row[1], row[len(row)-2] = cellID(r.ID), strings.ReplaceAll(r.Name, "|", `\|`), yes[true]
			if r.ReplacedBy != "" {
				row[len(row)-1] = cellID(r.ReplacedBy)
			}
			if !yield(row) {
				return
			}
		}
	}
}
