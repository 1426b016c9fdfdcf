package graphql

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"
	"sync"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/review"
	"healthlex/graphql/engine"
)

type (
	candidate = index.Candidate
	method    = *index.CandidateMethod
)

func bindCandidates(f fields) {
	root(f, "Query.candidate", 0, func(c call) (nullable, error) { return present(c.ix.Candidate(c.String("id"))), nil })
	root(f, "Query.candidates", costScan, candidates)
	bindConnection[candidate](f, "Candidate")

	plain(f, "Candidate.id", func(x candidate) string { return x.ID })
	plain(f, "Candidate.term", func(x candidate) string { return x.Term })
	plain(f, "Candidate.pairedWith", func(x candidate) string { return x.PairedWith })
	plain(f, "Candidate.lang", func(x candidate) string { return x.Lang })
	field(f, "Candidate.concept", 0, func(c call, x candidate) concept {
		claim := c.ix.Claim(x)
		return c.conceptIf(claim.Concept, claim.HasConcept)
	})
	field(f, "Candidate.termConcept", 0, func(c call, x candidate) concept {
		if x.TermCode != "" {
			return c.findConcept(x.TermCode)
		}
		return c.conceptIf(c.ix.Vocabulary().Bearer(x.Term, x.Lang))
	})
	field(f, "Candidate.register", 0, func(c call, x candidate) string { return enumName(c.ix.Claim(x).Register.String()) })
	field(f, "Candidate.kind", 0, func(c call, x candidate) string { return enumName(string(c.ix.Claim(x).Kind)) })
	field(f, "Candidate.scope", 0, func(c call, x candidate) string { return enumName(c.ix.Claim(x).Scope.String()) })
	field(f, "Candidate.confidence", 0, func(c call, x candidate) nullable {
		return present(graph.Rounded(x.Confidence), x.Confidence > 0 && c.ix.Claim(x).Register == x.Register)
	})
	plain(f, "Candidate.method", func(x candidate) string { return x.Method })
	plain(f, "Candidate.methods", func(x candidate) []string { return x.Methods })
	plain(f, "Candidate.reach", func(x candidate) int { return x.Reach })
	plain(f, "Candidate.people", func(x candidate) int { return x.People })
	plain(f, "Candidate.priority", func(x candidate) float64 { return graph.Rounded(x.Priority()) })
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

	field(f, "Candidate.version", 5, func(c call, x candidate) string { return review.CandidateVersion(c.ix, x) })
	field(f, "CandidateConnection.selection", costScan, func(_ call, page *candidatePage) string { return page.selection() })

	root(f, "Query.candidateMethods", costScan, func(c call) ([]method, error) { return c.ix.CandidateMethods(), nil })
	plain(f, "CandidateMethod.name", func(m method) string { return m.Name })
	plain(f, "CandidateMethod.pending", func(m method) int { return m.Pending })
	plain(f, "CandidateMethod.total", func(m method) int { return m.Total })
}

type candidatePage struct {
	*connection[candidate]
	selection func() string
}

// seenList is a list of candidates as a curator saw it.
type seenList struct {
	// Filter holds the arguments of Query.candidates that select.
	Filter  engine.Args `json:"f"`
	Version string      `json:"v"`
}

func (c call) candidateFilter() (index.CandidateFilter, error) {
	group, errGroup := c.group()
	of, errConcept := c.optionalConcept("concept")
	under, errUnder := c.optionalConcept("under")
	filter := index.CandidateFilter{
		Method: strings.ToLower(c.String("method")), Kind: graph.CandidateKind(c.enum("kind")), Status: graph.ReviewStatus(c.enum("status")),
		MinScore: c.Float("minScore"), Register: c.register(), Group: group, Concept: of, Under: under,
	}
	if c.Has("maxScore") {
		filter.MaxScore = new(c.Float("maxScore"))
	}
	if c.Has("known") {
		filter.Known = new(c.Bool("known"))
	}
	if err := c.ix.CheckFilter(filter); err != nil {
		return filter, engine.Errorf(engine.BadInput, "%v", err)
	}
	return filter, cmp.Or(errGroup, errConcept, errUnder)
}

func candidates(c call) (*candidatePage, error) {
	filter, err := c.candidateFilter()
	if err != nil {
		return nil, err
	}
	selecting := c.without("first", "after")
	total := sync.OnceValue(func() int { return c.ix.CandidateCount(filter) })
	page, err := newConnection(c, []string{"candidates", fmt.Sprint(selecting)}, total, func(after *cursor) ([]edge[candidate], bool) {
		page, more := c.ix.CandidatePage(filter, c.first(), after.position())
		return each(page, func(x candidate) edge[candidate] {
			return edge[candidate]{x, cursor{ID: x.ID, Score: x.Priority(), Learnt: x.Position.Learnt}}
		}), more
	})
	return &candidatePage{page, func() string {
		encoded, _ := json.Marshal(seenList{selecting, review.SelectionVersion(c.ix, filter)}) // the arguments came as JSON or text
		return base64.RawURLEncoding.EncodeToString(encoded)
	}}, err
}
