package graphql

import (
	"slices"
	"strconv"

	"healthlex/graph"
)

type decision = *graph.Decision

// findDecision returns the decision with a Seq, or nil.
func (r *request) findDecision(seq int) decision {
	if seq < 1 || seq > len(r.ix.Log()) {
		return nil
	}
	return &r.ix.Log()[seq-1]
}

func bindDecisions(f fields) {
	root(f, "Query.decisions", 0, decisions)
	bindConnection[decision](f, "Decision")
	plain(f, "Decision.id", func(d decision) string { return strconv.Itoa(d.Seq) })
	plain(f, "Decision.curator", func(d decision) string { return d.Curator })
	plain(f, "Decision.at", func(d decision) nullable { return timestamp(d.At) })
	plain(f, "Decision.summary", func(d decision) string { return d.Summary })
	field(f, "Decision.undoes", 0, func(c call, d decision) decision { return c.findDecision(d.Undoes) })
	field(f, "Decision.undone", costWalk, func(c call, d decision) bool {
		return slices.ContainsFunc(c.ix.Log()[d.Seq:], func(later graph.Decision) bool { return later.Undoes == d.Seq })
	})
}

func decisions(c call) (*connection[decision], error) {
	total := len(c.ix.Log())
	return newConnection(c, []string{"decisions"}, func() int { return total }, func(after *cursor) (edges []edge[decision], more bool) {
		seq := total
		if after != nil {
			last, _ := strconv.Atoi(after.ID)
			seq = min(last-1, total)
		}
		for ; seq > 0 && len(edges) < c.first(); seq-- {
			edges = append(edges, edge[decision]{c.findDecision(seq), cursor{ID: strconv.Itoa(seq)}})
		}
		return edges, seq > 0
	})
}
