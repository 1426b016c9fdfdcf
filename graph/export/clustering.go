package export

import (
	"context"
	"fmt"
	"io"
	"iter"
	"strconv"

	"healthlex/graph/clustering"
	"healthlex/graph/index"
	"healthlex/internal/sheet"
)

// WriteClustering writes a clustering with its curators' edits, and returns how
// many terms it wrote: the whole tree in Newick, or as a table its cut into k
// clusters. A k of zero means the chosen cut.
func WriteClustering(ctx context.Context, w io.Writer, ix *index.Index, format Format, name string, k int) (int, error) {
	view, found := ix.Clustering(name)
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
		err = sheet.Write(out, sheet.Kind(format), clusterRows(ix, view.Clusters()))
	default:
		err = sheet.Write(out, sheet.Kind(format), clusterRows(ix, view.Cut(k)))
	}
	if err != nil {
		return 0, err
	}
	return view.Root().Size(), out.Flush()
}

func clusterRows(ix *index.Index, clusters []clustering.Cluster) iter.Seq[[]string] {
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
					c := ix.Vocabulary().Concept(no)
					conceptID, conceptName = c.ID, c.Name
				}
				if !yield([]string{id, label, cohesion, t.Text, strconv.Itoa(t.Frequency), decimal(t.CValue), conceptID, conceptName}) {
					return
				}
			}
		}
	}
}
