package translate

import (
	"fmt"
	"strings"

	"healthlex/graph"
)

// reasons takes a calibrated match's score apart.
func (m match) reasons() []graph.Reason {
	if m.whole {
		return []graph.Reason{{Name: "match", Factor: m.score, Detail: "the phrase is a term; a name comes before a synonym, and a well-known concept before others"}}
	}
	var words []string
	for _, w := range m.reading.words {
		words = append(words, w.folded)
	}
	reasons := []graph.Reason{
		{Name: "reading", Factor: m.reading.trust, Detail: fmt.Sprintf("read as %q", strings.Join(words, " "))},
		{Name: "phrase", Factor: m.phrase, Detail: fmt.Sprintf("the term explains %.0f%% of the phrase", 100*m.phrase)},
		{Name: "term", Factor: termFactor(m.term), Detail: fmt.Sprintf("the phrase explains %.0f%% of the term", 100*m.term)},
		{Name: "standing", Factor: m.standing, Detail: "less for a loose synonym, initials typed as a word, or a concept outside health"},
		{Name: "doubt", Factor: m.doubt.factor * m.doubt.inRanking(), Detail: m.doubt.why},
		{Name: "renown", Factor: priorFactor(m.prior), Detail: "more for a concept that many questions, sources and lay terms have"},
	}
	return graph.Explained(m.score, "rivals", "from a likeness to a chance, which the best matches share", reasons...)
}
