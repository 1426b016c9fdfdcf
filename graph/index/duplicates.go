package index

import (
	"cmp"
	"slices"

	"healthlex/graph"
)

// The scores of the concepts that do not have the very name lie between these.
const remotely, nearly = 0.05, 0.99

// NearDuplicates returns the concepts that a new one with a name might repeat, the likeliest first:
// with the score 1 those that have the name exactly, and then those that it may mean or begin.
func (ix *Index) NearDuplicates(name string, first int) []graph.Match {
	var all []graph.Match
	for _, no := range ix.vocab.Named(name) {
		for _, a := range ix.vocab.Assertions(no) {
			if m := (graph.Match{Concept: no, Term: a.Text, Scope: a.Scope, Score: nearly}); graph.Key(a.Text) == graph.Key(name) {
				if a.Scope == graph.Exact {
					m.Score = 1
				}
				all = append(all, m)
			}
		}
	}
	options := MatchOptions{First: first}
	for _, m := range slices.Concat(ix.Translate(name, options), ix.Search(name, options)) {
		if m.Score = min(m.Score, nearly); m.Score >= remotely {
			all = append(all, m)
		}
	}
	slices.SortStableFunc(all, func(a, b graph.Match) int { return cmp.Compare(b.Score, a.Score) })
	listed := map[graph.ConceptNo]bool{}
	all = slices.DeleteFunc(all, func(m graph.Match) (repeated bool) {
		repeated, listed[m.Concept] = listed[m.Concept], true
		return repeated
	})
	return all[:min(first, len(all))]
}
