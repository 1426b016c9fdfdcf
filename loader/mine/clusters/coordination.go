package clusters

import (
	"cmp"
	"slices"

	"healthlex/graph"
	"healthlex/loader/mine/clusters/tagged"
	"healthlex/loader/mine/clusters/terms"
)

// addCoordination gives two terms a feature of their own for each time that
// they stand in one sequence of terms, commas and conjunctions, in one case.
func (p *profiles) addCoordination(found []terms.Term) {
	type place struct {
		term int
		tagged.Span
	}
	var places []place
	for no, term := range found {
		for _, use := range term.Uses {
			places = append(places, place{no, use.Span})
		}
	}
	slices.SortStableFunc(places, func(a, b place) int { return cmp.Compare(a.Start, b.Start) })

	type end struct {
		at     int32
		inCase string
	}
	sequences := map[end][]int{}
	for _, here := range places {
		inCase := caseOf(p.corpus, here.Span)
		earlier := slices.Clone(sequences[end{linkStart(p.corpus, here.Start), inCase}])
		for _, other := range earlier {
			if other != here.term {
				text := found[min(other, here.term)].Text + " & " + found[max(other, here.term)].Text
				p.add(other, graph.Coordination, text)
				p.add(here.term, graph.Coordination, text)
			}
		}
		if key := (end{here.End, inCase}); p.corpus.At(here.End).Coordinates() {
			sequences[key] = slices.Compact(slices.Sorted(slices.Values(slices.Concat(sequences[key], earlier, []int{here.term}))))
		}
	}
}

// linkStart returns where the commas and conjunctions before a position begin,
// or 0, where no term ends, if there are none.
func linkStart(c *tagged.Corpus, at int32) int32 {
	if !c.At(at - 1).Coordinates() {
		return 0
	}
	for c.At(at - 1).Coordinates() {
		at--
	}
	return at
}

// caseOf is that of the first word, which is the head or agrees with it.
func caseOf(c *tagged.Corpus, s tagged.Span) string { return c.At(s.Start).Case }
