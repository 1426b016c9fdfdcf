package ontology

import (
	"slices"

	"healthlex/graph"
)

// Successors maps a retired or alternative id to the id that took its place.
type Successors map[string]string

// Add notes a successor. Of several, the first in sort order holds, whatever the file's order.
func (s Successors) Add(retired, successor string) {
	if other, ok := s[retired]; !ok || successor < other {
		s[retired] = successor
	}
}

// Alias follows each chain of successors, and makes its ids aliases of the
// class where it ends. It empties s.
func (s Successors) Alias(classes []graph.Class) {
	// ends gives the class that an id leads to: nil for a dead end or a circle.
	ends := make(map[string]*graph.Class, len(classes))
	for i := range classes {
		ends[classes[i].Code] = &classes[i]
		delete(s, classes[i].Code)
	}
	for id := range s {
		var chain []string
		for next, ok := s[id]; ok; next, ok = s[id] {
			delete(s, id)
			chain, id = append(chain, id), next
		}
		if end := ends[id]; end != nil {
			end.Aliases = append(end.Aliases, chain...)
			for _, alias := range chain {
				ends[alias] = end
			}
		}
	}
	for i := range classes {
		slices.Sort(classes[i].Aliases)
	}
}
