package graphql

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"sync"

	"healthlex/graph"
	"healthlex/graph/index"
)

type (
	candidate = index.Candidate
	decision  = *graph.Decision
)

func bindCandidates(f fields) {
	root(f, "Query.candidate", 0, func(c call) (nullable, error) { return present(c.ix.Candidate(c.String("id"))), nil })
	root(f, "Query.candidates", costScan, candidates)
	bindConnection[candidate](f, "Candidate")

	plain(f, "Candidate.id", func(x candidate) string { return x.ID })
	plain(f, "Candidate.term", func(x candidate) string { return x.Term })
	plain(f, "Candidate.pairedWith", func(x candidate) string { return x.PairedWith })
	plain(f, "Candidate.lang", func(x candidate) string { return x.Lang })
	field(f, "Candidate.concept", 0, func(c call, x candidate) concept { return c.conceptIf(x.Concept, x.HasConcept) })
	field(f, "Candidate.termConcept", 0, func(c call, x candidate) concept { return c.findConcept(x.TermCode) })
	plain(f, "Candidate.register", func(x candidate) string { return enumName(x.Register.String()) })
	plain(f, "Candidate.confidence", func(x candidate) nullable { return present(graph.Rounded(x.Confidence), x.Confidence > 0) })
	plain(f, "Candidate.kind", func(x candidate) string { return enumName(string(x.Kind)) })
	plain(f, "Candidate.method", func(x candidate) string { return x.Method })
	plain(f, "Candidate.score", func(x candidate) float64 { return graph.Rounded(x.Score) })
	field(f, "Candidate.known", 0, func(c call, x candidate) bool { return c.ix.Known(x) })
	plain(f, "Candidate.status", func(x candidate) string { return enumName(string(x.Status)) })
	plain(f, "Candidate.decision", func(x candidate) decision { return x.Decision })
	plain(f, "Candidate.evidence", func(x candidate) []graph.Evidence { return x.Evidence })
	plain(f, "Candidate.counts", func(x candidate) *graph.PairCounts { return x.Counts })

	plain(f, "Evidence.text", func(e graph.Evidence) string { return e.Text })
	plain(f, "Evidence.document", func(e graph.Evidence) nullable { return unlessEmpty(e.Document) })
	plain(f, "Evidence.revision", func(e graph.Evidence) nullable { return unlessEmpty(e.Revision) })
	plain(f, "Evidence.pattern", func(e graph.Evidence) nullable { return unlessEmpty(e.Pattern) })

	plain(f, "PairCounts.termConsumer", func(n *graph.PairCounts) int { return n.TermConsumer })
	plain(f, "PairCounts.termProfessional", func(n *graph.PairCounts) int { return n.TermProfessional })
	plain(f, "PairCounts.pairedConsumer", func(n *graph.PairCounts) int { return n.PairedConsumer })
	plain(f, "PairCounts.pairedProfessional", func(n *graph.PairCounts) int { return n.PairedProfessional })

	root(f, "Query.candidateMethods", costScan, methods)
	plain(f, "CandidateMethod.name", func(m *method) string { return m.name })
	plain(f, "CandidateMethod.pending", func(m *method) int { return m.pending })
	plain(f, "CandidateMethod.total", func(m *method) int { return m.total })

	bindDecisions(f)
}

func candidates(c call) (*connection[candidate], error) {
	filter := index.CandidateFilter{
		Method: c.String("method"), Kind: graph.CandidateKind(c.enum("kind")),
		Status: graph.ReviewStatus(c.enum("status")), MinScore: c.Float("minScore"),
	}
	selectors := []string{"candidates", fmt.Sprint(filter, c.Args["known"]), c.String("concept")}
	if c.Has("known") {
		filter.Known = new(c.Bool("known"))
	}
	if c.Has("concept") {
		no, err := c.conceptNo(c.String("concept"))
		if err != nil {
			return nil, err
		}
		filter.Concept = &no
	}
	total := sync.OnceValue(func() int { return c.ix.CandidateCount(filter) })
	return newConnection(c, selectors, total, func(after *cursor) ([]edge[candidate], bool) {
		page, more := c.ix.CandidatePage(filter, c.first(), after.position())
		return each(page, func(x candidate) edge[candidate] { return edge[candidate]{x, cursor{ID: x.ID, Score: x.Score}} }), more
	})
}

type method struct {
	name           string
	pending, total int
}

func methods(c call) ([]*method, error) {
	byName := map[string]*method{}
	for x := range c.ix.Candidates() {
		if byName[x.Method] == nil {
			byName[x.Method] = &method{name: x.Method}
		}
		if byName[x.Method].total++; x.Status == graph.Pending {
			byName[x.Method].pending++
		}
	}
	return slices.SortedFunc(maps.Values(byName), func(a, b *method) int { return cmp.Compare(a.name, b.name) }), nil
}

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
