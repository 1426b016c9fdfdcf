package projection

import (
	"slices"

	"healthlex/graph"
	"healthlex/graph/index"
)

// extent is how much of two indexes must be projected to find their difference.
type extent struct {
	before, after reach
	// terms are the Term nodes in reach, or nil for all.
	terms map[term]bool
	// delta, unless nil, has the only candidates and users in reach, and says whether the clusters are.
	delta *index.Delta
	// outside is the share of the fingerprint that lies outside the extent, where that was hashed to find out.
	outside uint64
}

// reach is the concepts and the tagged questions that are projected of one index.
type reach struct {
	concepts  []graph.ConceptNo
	questions []index.QuestionNo
}

func wholeExtent(before, after *index.Index) *extent {
	whole := func(ix *index.Index) reach {
		return reach{upTo[graph.ConceptNo](ix.Vocabulary().Len()), upTo[index.QuestionNo](ix.QuestionTotal())}
	}
	return &extent{before: whole(before), after: whole(after)}
}

func upTo[N ~uint32](n int) []N {
	numbers := make([]N, n)
	for i := range numbers {
		numbers[i] = N(i)
	}
	return numbers
}

// comparedExtent leaves out the concepts and questions that are alike in
// both indexes, which it tells by one hash of each.
func comparedExtent(before, after Graph) *extent {
	e := wholeExtent(before.Index, after.Index)
	if len(e.before.concepts) == 0 {
		return e
	}
	was, is := before.digests(), after.digests()
	e.outside = dropCommon(&e.before.questions, &e.after.questions, was.questions, is.questions)

	narrow := *e
	narrow.outside += dropCommon(&narrow.before.concepts, &narrow.after.concepts, was.concepts, is.concepts)
	if 4*len(narrow.after.concepts) > len(e.after.concepts) { // looking up each term's other uses would cost more than it saves
		return e
	}
	narrow.limitTerms(before.Index, after.Index)
	return &narrow
}

// dropCommon keeps in each list the items whose digest the other lacks, and
// returns the sum of the common digests. An item with no facts has the digest zero.
func dropCommon[N any](before, after *[]N, was, is []uint64) (sum uint64) {
	common := make(map[uint64]bool, len(was))
	for _, digest := range was {
		common[digest] = false
	}
	for _, digest := range is {
		if _, had := common[digest]; had {
			common[digest], sum = true, sum+digest
		}
	}
	keep := func(items []N, digests []uint64) (kept []N) {
		for i, digest := range digests {
			if digest != 0 && !common[digest] {
				kept = append(kept, items[i])
			}
		}
		return kept
	}
	*before, *after = keep(*before, was), keep(*after, is)
	return sum
}

// deltaExtent is what a small change can have reached.
func deltaExtent(before, after *index.Index, delta index.Delta) *extent {
	e := &extent{before: reach{concepts: delta.Concepts}, after: reach{concepts: delta.Concepts}, delta: &delta}
	e.limitTerms(before, after) // other counts leave a concept's terms alone
	concepts := slices.Compact(slices.Sorted(slices.Values(slices.Concat(delta.Concepts, delta.Counted))))
	known, _ := slices.BinarySearch(delta.Questions, index.QuestionNo(before.QuestionTotal()))
	e.before, e.after = reach{concepts, delta.Questions[:known]}, reach{concepts, delta.Questions}
	return e
}

// limitTerms puts in reach only the terms that the rest of the extent uses.
func (e *extent) limitTerms(before, after *index.Index) {
	e.terms = map[term]bool{}
	note := func(t term, _ termUse) { e.terms[t] = true }
	(&view{ix: before, extent: e, reach: e.before}).termUses(note)
	(&view{ix: after, extent: e, reach: e.after}).termUses(note)
}
