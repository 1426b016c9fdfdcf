package index

import (
	"maps"
	"slices"

	"healthlex/graph"
)

// postings lists questions by concept, each list in order.
type postings map[graph.ConceptNo][]QuestionNo

// listing appends the concepts under which a question is listed, perhaps more than once.
type listing func([]graph.ConceptNo, QuestionNo) []graph.ConceptNo

// invert lists all of a tagging's questions. It counts first, so that the lists share one array with no room to spare.
func invert(g *tagging, list listing) postings {
	eachPair := func(visit func(graph.ConceptNo, QuestionNo)) {
		var concepts []graph.ConceptNo
		last := make([]QuestionNo, len(g.frequency)) // plus one
		for q := range QuestionNo(len(g.tags)) {
			concepts = list(concepts[:0], q)
			for _, no := range concepts {
				if last[no] != q+1 {
					last[no] = q + 1
					visit(no, q)
				}
			}
		}
	}
	ends, total := make([]int, len(g.frequency)), 0
	eachPair(func(no graph.ConceptNo, _ QuestionNo) { ends[no]++; total++ })
	p, all, start := postings{}, make([]QuestionNo, total), 0
	for no, n := range ends {
		if ends[no] = start; n > 0 {
			p[graph.ConceptNo(no)], start = all[start:start+n:start+n], start+n
		}
	}
	eachPair(func(no graph.ConceptNo, q QuestionNo) { all[ends[no]] = q; ends[no]++ })
	return p
}

// moved returns the postings with some questions, given in order, listed anew. Lists that stay the same are shared.
func (p postings) moved(questions []QuestionNo, from, to listing) postings {
	gather := func(list listing) postings {
		gathered := postings{}
		for _, q := range questions {
			for _, no := range sortedSet(list(nil, q)) {
				gathered[no] = append(gathered[no], q)
			}
		}
		return gathered
	}
	removed, added, after := gather(from), gather(to), maps.Clone(p)
	for no, gone := range removed {
		if slices.Equal(gone, added[no]) {
			delete(added, no)
			continue
		}
		after[no] = slices.DeleteFunc(slices.Clone(p[no]), func(q QuestionNo) bool {
			_, found := slices.BinarySearch(gone, q)
			return found
		})
	}
	for no, come := range added {
		after[no] = sortedSet(slices.Concat(after[no], come))
	}
	return after
}
