package export

import (
	"context"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"

	"healthlex/graph"
	"healthlex/graph/clustering"
	"healthlex/internal/sheet"
)

var termHeader = []string{
	"id", "term", "register", "scope", "lang", "preferred", "abbreviation", "hidden", "sources",
	"parent", "type", "cui", "matches", "definition",
	"lay definition", "group", "xrefs", "close matches", "broad matches", "narrow matches", "related matches",
}

// termRows has a row for each term. A concept's first row also says the rest of it.
func termRows(concepts []*concept) iter.Seq[[]string] {
	yes := map[bool]string{true: "yes"}
	list := func(values []string) string { return strings.Join(values, "|") }
	return func(yield func([]string) bool) {
		if !yield(termHeader) {
			return
		}
		for _, c := range concepts {
			var parents []string
			for _, p := range c.parents {
				parents = append(parents, cellID(p.id))
			}
			rest := []string{list(parents), list(c.types), list(c.cited), list(append(each(c.matchCodes(), cellID), each(c.xrefCodes(graph.ExactMatch), plainID)...)), c.definition, c.layDefinition, c.group}
			for _, relation := range []graph.Relation{graph.Cited, graph.CloseMatch, graph.BroadMatch, graph.NarrowMatch, graph.RelatedMatch} {
				rest = append(rest, list(each(c.xrefCodes(relation), plainID)))
			}
			for _, t := range c.terms {
				if !yield(append([]string{
					cellID(c.id), strings.ReplaceAll(t.Text, "|", `\|`), t.Register.String(), t.Scope.String(), t.Lang,
					yes[t.Preferred], yes[t.Abbreviation], yes[t.Hidden], list(t.sources),
				}, rest...)) {
					return
				}
				clear(rest)
			}
		}
	}
}

// WriteClustering writes a clustering with its curators' edits, and returns how
// many terms it wrote: the whole tree in Newick, or as a table its cut into k
// clusters. A k of zero means the chosen cut.
func (e *Export) WriteClustering(ctx context.Context, w io.Writer, format Format, name string, k int) (int, error) {
	view, found := e.index.Clustering(name)
	if !found {
		return 0, fmt.Errorf("no clustering is named %q: see `healthlex mine list`", name)
	}
	out := buffered(ctx, w)
	var err error
	switch {
	case format == Newick:
		err = view.WriteNewick(out)
	case !format.isTable():
		err = fmt.Errorf("found format %s, want table or newick for a clustering", format)
	case k == 0:
		err = sheet.Write(out, sheet.Kind(format), e.clusterRows(view.Clusters()))
	default:
		err = sheet.Write(out, sheet.Kind(format), e.clusterRows(view.Cut(k)))
	}
	if err != nil {
		return 0, err
	}
	return view.Root().Size(), out.Flush()
}

func (e *Export) clusterRows(clusters []clustering.Cluster) iter.Seq[[]string] {
	decimal := func(x float64) string { return strconv.FormatFloat(x, 'f', 3, 64) }
	return func(yield func([]string) bool) {
		if !yield([]string{"cluster", "cluster label", "cohesion", "term", "frequency", "c-value", "concept", "name of concept"}) {
			return
		}
		for _, cluster := range clusters {
			id, label, cohesion := cluster.ID(), cluster.Label(), decimal(cluster.Cohesion())
			for _, t := range cluster.Members() {
				var conceptID, conceptName string
				if no, known := t.Concept(); known {
					c := e.index.Vocabulary().Concept(no)
					conceptID, conceptName = c.ID, c.Name
				}
				if !yield([]string{id, label, cohesion, t.Text, strconv.Itoa(t.Frequency), decimal(t.CValue), conceptID, conceptName}) {
					return
				}
			}
		}
	}
}
