package search

import (
	"cmp"
	"slices"

	"healthlex/graph"
)

// leastRest is the chance that is left for other matches, however sure the first are.
const leastRest = 0.05

// blend joins two rankings. The second shares the chance that none of the first is meant.
func blend(first, second []graph.Match) []graph.Match {
	rest := 1.0
	for _, m := range first[:min(len(first), rivals)] {
		rest -= m.Score
	}
	rest = max(rest, leastRest)
	for _, m := range second {
		if len(first) > 0 {
			m = rescored(m, max(leastScore, rest*m.Score), "its part of what matches of another kind leave")
		}
		if at := slices.IndexFunc(first, func(old graph.Match) bool { return old.Concept == m.Concept }); at >= 0 {
			first[at] = rescored(first[at], min(1, first[at].Score+m.Score), "both its terms and the phrase lead to it")
		} else {
			first = append(first, m)
		}
	}
	slices.SortStableFunc(first, func(a, b graph.Match) int { return cmp.Compare(b.Score, a.Score) })
	return first
}

func rescored(m graph.Match, score float64, why string) graph.Match {
	if m.Reasons != nil {
		m.Reasons = append(m.Reasons, graph.Reason{Name: "blend", Factor: score / m.Score, Detail: why})
	}
	m.Score = score
	return m
}
