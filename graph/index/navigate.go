package index

import (
	"cmp"
	"math"
	"slices"

	"healthlex/graph"
)

// Selection is the questions that are about all of some concepts.
type Selection struct {
	ix       *Index
	concepts []graph.ConceptNo
	narrower bool
	// questions is in order. It is unused where all are selected.
	all       bool
	questions []QuestionNo
	// scores, unless nil, rank the questions in place of their tags.
	scores map[QuestionNo]float64
}

// Select returns the questions about every one of the concepts or, with
// narrower, about it or a concept below it. No concepts selects all questions.
func (ix *Index) Select(concepts []graph.ConceptNo, narrower bool) *Selection {
	s := &Selection{ix: ix, concepts: sortedSet(slices.Clone(concepts)), narrower: narrower, all: len(concepts) == 0}
	var lists [][]QuestionNo
	for _, no := range s.concepts {
		lists = append(lists, ix.tags.postings(narrower)[no])
	}
	s.questions = intersect(lists)
	return s
}

// Among keeps to the results of a text, and ranks by their scores.
func (s *Selection) Among(results []ScoredQuestion) *Selection {
	next := *s
	next.all, next.questions, next.scores = false, nil, make(map[QuestionNo]float64, len(results))
	for _, q := range results {
		if s.all || s.holds(q.No) {
			next.questions, next.scores[q.No] = append(next.questions, q.No), q.Score
		}
	}
	slices.Sort(next.questions)
	return &next
}

// Answered keeps to the questions that have an answer, or to those that have none.
func (s *Selection) Answered(answered bool) *Selection {
	next, has := *s, s.ix.answered()
	next.all, next.questions = false, slices.DeleteFunc(slices.Clone(s.questions), func(q QuestionNo) bool { return has[q] != answered })
	for q := 0; s.all && q < len(has); q++ {
		if has[q] == answered {
			next.questions = append(next.questions, QuestionNo(q))
		}
	}
	return &next
}

func (g *tagging) postings(narrower bool) postings {
	if narrower {
		return g.listed().under
	}
	return g.listed().tagged
}

// Total counts the selected questions.
func (s *Selection) Total() int {
	if s.all {
		return len(s.ix.questions)
	}
	return len(s.questions)
}

// Count is what Total would be with one more concept selected.
func (s *Selection) Count(no graph.ConceptNo) int {
	list := s.ix.tags.postings(s.narrower)[no]
	if s.all {
		return len(list)
	}
	return len(intersect([][]QuestionNo{list, s.questions}))
}

// Position is a place in a ranked list, by the item that stood there.
type Position struct {
	ID    string
	Score float64
	// Learnt is, in the queue of candidates, how many decisions its order had learnt from.
	Learnt int
}

func (p Position) compare(other Position) int {
	if p.Score != other.Score {
		return cmp.Compare(other.Score, p.Score)
	}
	return cmp.Compare(p.ID, other.ID)
}

// Page returns the first questions after a position, which may be nil, and
// whether more follow. They are ranked by weight, then by turn, then by id.
func (s *Selection) Page(first int, after *Position) (page []ScoredQuestion, more bool) {
	if s.all {
		return s.pageOfAll(first, after)
	}
	start := s.placeOf(after)
	top := best[place]{n: first + 1, compare: comparePlaces}
	last := place{score: -1} // a later question must come before it to enter the page
	for _, no := range s.questions {
		if !last.yieldsTo(s.ceiling(no)) {
			continue
		}
		p := place{no: no, score: s.score(no)}
		if !last.yieldsTo(p.score) || p.score > start.score {
			continue
		}
		if p.turn = s.ix.turn(no); comparePlaces(start, p) <= 0 {
			if top.offer(p); len(top.items) == top.n {
				last = top.items[first]
			}
		}
	}
	for _, p := range top.items[:min(first, len(top.items))] {
		page = append(page, ScoredQuestion{Question: &s.ix.questions[p.no], Score: p.score})
	}
	return page, len(top.items) > first
}

// A place is where a question stands in a selection's ranking.
type place struct {
	score float64
	turn  int
	no    QuestionNo
}

func comparePlaces(a, b place) int {
	return cmp.Or(cmp.Compare(b.score, a.score), a.turn-b.turn, cmp.Compare(a.no, b.no))
}

// yieldsTo reports whether a question with a higher number and this score could come first.
func (p place) yieldsTo(score float64) bool { return score > p.score || score == p.score && p.turn > 0 }

// placeOf returns the first place after a position.
func (s *Selection) placeOf(after *Position) place {
	if after == nil {
		return place{score: math.Inf(1)}
	}
	at, loaded := s.ix.questionAt(after.ID)
	no := QuestionNo(at)
	if !loaded {
		// Its turn is not known. The first may show a question again, but skips none.
		return place{score: after.Score, no: no}
	}
	next := place{after.Score, s.ix.turn(no), no + 1}
	if s.holds(no) {
		next.score = s.score(no) // any load shifts all weights a little
	}
	return next
}

// lastTurn bounds the search for the start of a series.
const lastTurn = 12

// turn orders questions of equal weight, of which there are many: all that have
// just one tag. A source that files questions under topics has a series of like
// ones for each, so those that stand alone come first, then the first of each
// series, then the second.
func (f *foundation) turn(no QuestionNo) (turn int) {
	q := &f.questions[no]
	for at := int(no); q.Topic != "" && turn < lastTurn && at >= 0 && f.questions[at].Topic == q.Topic && f.questions[at].Source == q.Source; at-- {
		turn++
	}
	return turn
}

func (s *Selection) pageOfAll(first int, after *Position) (page []ScoredQuestion, more bool) {
	start := 0
	if after != nil {
		var found bool
		if start, found = s.ix.questionAt(after.ID); found {
			start++
		}
	}
	end := min(start+first, len(s.ix.questions))
	for i := start; i < end; i++ {
		page = append(page, ScoredQuestion{Question: &s.ix.questions[i]})
	}
	return page, end < len(s.ix.questions)
}

func (s *Selection) holds(q QuestionNo) bool {
	_, found := slices.BinarySearch(s.questions, q)
	return found
}

// narrowerShare is what a narrower tag counts for. Rare subtypes have a high
// idf, and would otherwise bury the questions about the concept itself.
const narrowerShare = 0.5

// ceiling is what score would be if every other tag were a narrower concept, which is quick to tell.
func (s *Selection) ceiling(q QuestionNo) (score float64) {
	if s.scores != nil {
		return s.scores[q]
	}
	tags := s.ix.tags.tags[q]
	for _, selected := range s.concepts {
		heaviest := tags[0].Weight * narrowerShare
		for _, tag := range tags {
			if tag.Concept == selected {
				heaviest = max(heaviest, tag.Weight)
			}
		}
		score += float64(heaviest)
	}
	return score
}

// score sums, over the selected concepts, the heaviest tag that stands for each.
func (s *Selection) score(q QuestionNo) (score float64) {
	if s.scores != nil {
		return s.scores[q]
	}
	for _, selected := range s.concepts {
		heaviest := float32(0)
		for _, tag := range s.ix.tags.tags[q] {
			if tag.Concept == selected {
				heaviest = max(heaviest, tag.Weight)
			} else if s.narrower && tag.Weight*narrowerShare > heaviest && slices.Contains(s.ix.tags.listed().lineages[tag.Concept], selected) {
				heaviest = tag.Weight * narrowerShare
			}
		}
		score += float64(heaviest)
	}
	return score
}
