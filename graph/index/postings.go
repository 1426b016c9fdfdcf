package index

import (
	"maps"
	"slices"

	"healthlex/graph"
	"healthlex/internal/packed"
)

// postings lists questions by concept, each list in order.
type postings map[graph.ConceptNo][]QuestionNo

// listing appends the concepts under which a question is listed, perhaps more than once.
type listing func([]graph.ConceptNo, QuestionNo) []graph.ConceptNo

// invert lists all of a tagging's questions. The lists share one array.
func invert(g *tagging, list listing) postings {
	lists := packed.Group(len(g.frequency), func(add func(uint32, QuestionNo)) {
		var concepts []graph.ConceptNo
		last := make([]QuestionNo, len(g.frequency)) // plus one
		for q := range QuestionNo(len(g.tags)) {
			concepts = list(concepts[:0], q)
			for _, no := range concepts {
				if last[no] != q+1 {
					last[no] = q + 1
					add(uint32(no), q)
				}
			}
		}
	})
	p := postings{}
	for no := range uint32(lists.Len()) {
		if questions := lists.At(no); len(questions) > 0 {
			p[graph.ConceptNo(no)] = questions
		}
	}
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
