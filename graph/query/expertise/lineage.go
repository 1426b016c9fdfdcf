package expertise

import (
	"sync"

	"healthlex/graph"
)

// broaderShare is the most that a concept inherits from a narrower one.
const broaderShare = 0.5

// share is the part of a tag's weight that goes to a concept.
type share struct {
	concept graph.ConceptNo
	part    float64
}

// lineage works out the shares of each tag once, when it is first met.
type lineage struct {
	ancestors func(graph.ConceptNo) []graph.ConceptNo

	mu     sync.RWMutex
	known  map[graph.ConceptNo][]share
	depths map[graph.ConceptNo]int
}

func newLineage(ancestors func(graph.ConceptNo) []graph.ConceptNo) *lineage {
	return &lineage{ancestors: ancestors, known: map[graph.ConceptNo][]share{}, depths: map[graph.ConceptNo]int{}}
}

// shares gives the concept itself all, and each ancestor less the nearer it is
// to a root: answering on gout says much about arthritis and little about disease.
// The fall is steep since every answer adds to the roots, which would else be
// the strongest topics of anyone who answers much.
func (l *lineage) shares(concept graph.ConceptNo) []share {
	l.mu.RLock()
	shares, found := l.known[concept]
	l.mu.RUnlock()
	if found {
		return shares
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	ancestors := l.ancestors(concept)
	shares = []share{{concept, 1}}
	for _, ancestor := range ancestors {
		if l.depths[ancestor] == 0 {
			l.depths[ancestor] = len(l.ancestors(ancestor)) + 1
		}
		nearness := min(float64(l.depths[ancestor])/float64(len(ancestors)), 1)
		shares = append(shares, share{ancestor, broaderShare * nearness * nearness})
	}
	l.known[concept] = shares
	return shares
}
