package index

import (
	"cmp"
	"math"
	"slices"
	"sort"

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
		lists = append(lists, ix.postings(narrower).At(no))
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
	next := *s
	if next.all, next.questions = false, slices.Clone(s.questions); s.all {
		next.questions = upTo[QuestionNo](s.ix.total)
	}
	next.questions = slices.DeleteFunc(next.questions, func(q QuestionNo) bool { return s.ix.isAnswered(q) != answered })
	return &next
}

func (ix *Index) postings(narrower bool) *postings {
	if narrower {
		return &ix.listed.get().under
	}
	return &ix.tags.tagged
}

// Total counts the selected questions.
func (s *Selection) Total() int {
	if s.all {
		return s.ix.total
	}
	return len(s.questions)
}

// Count is what Total would be with one more concept selected.
func (s *Selection) Count(no graph.ConceptNo) int {
	list := s.ix.postings(s.narrower).At(no)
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
		inOrder := int(no) < len(s.ix.stored)
		if !last.yieldsTo(s.ceiling(no), inOrder) {
			continue
		}
		p := place{no: no, score: s.score(no)}
		if !last.yieldsTo(p.score, inOrder) || p.score > start.score {
			continue
		}
		q := s.ix.QuestionAt(no)
		if p.turn, p.id = s.ix.turn(q), q.ID; comparePlaces(start, p) < 0 {
			if top.offer(p); len(top.items) == top.n {
				last = top.items[first]
			}
		}
	}
	for _, p := range top.items[:min(first, len(top.items))] {
		page = append(page, ScoredQuestion{Question: s.ix.QuestionAt(p.no), Score: p.score})
	}
	return page, len(top.items) > first
}

// A place is where a question stands in a selection's ranking.
type place struct {
	score float64
	turn  int
	id    string
	no    QuestionNo
}

func comparePlaces(a, b place) int {
	if order := cmp.Or(cmp.Compare(b.score, a.score), a.turn-b.turn); order != 0 {
		return order
	}
	return cmp.Compare(a.id, b.id)
}

// yieldsTo reports whether a question with a higher number and this score could come first. In order, it has a later id.
func (p place) yieldsTo(score float64, inOrder bool) bool {
	return score > p.score || score == p.score && (p.turn > 0 || !inOrder)
}

// placeOf returns the place of a position.
func (s *Selection) placeOf(after *Position) place {
	if after == nil {
		return place{score: math.Inf(1)}
	}
	at := place{score: after.Score, id: after.ID}
	if q, loaded := s.ix.Question(after.ID); loaded { // else the first turn may show a question again, but skips none
		if at.turn = s.ix.turn(q); s.holds(q.No) {
			at.score = s.score(q.No) // a load can shift all weights a little
		}
	}
	return at
}

// lastTurn bounds the search for the start of a series.
const lastTurn = 12

// turn orders questions of equal weight, of which there are many: all that have
// just one tag. A source that files questions under topics has a series of like
// ones for each, so those that stand alone come first, then the first of each
// series, then the second.
func (p *posts) turn(q *Question) int {
	if q.Topic == "" {
		return 0
	}
	at, turn := int(q.No), 1
	if at >= len(p.stored) {
		at, _ = p.storedPlace(q.ID)
	}
	for at--; turn < lastTurn && at >= 0 && p.stored[at].Topic == q.Topic && p.stored[at].Source == q.Source; at-- {
		turn++
	}
	return turn
}

func (s *Selection) pageOfAll(first int, after *Position) (page []ScoredQuestion, more bool) {
	stored, added := s.ix.stored, s.ix.added()
	if after != nil {
		stored = stored[sort.Search(len(stored), func(i int) bool { return stored[i].ID > after.ID }):]
		added = added[sort.Search(len(added), func(i int) bool { return added[i].ID > after.ID }):]
	}
	for len(page) < first && len(stored)+len(added) > 0 {
		if len(stored) == 0 || len(added) > 0 && added[0].ID < stored[0].ID {
			page, added = append(page, ScoredQuestion{Question: added[0]}), added[1:]
		} else {
			page, stored = append(page, ScoredQuestion{Question: s.ix.QuestionAt(stored[0].No)}), stored[1:]
		}
	}
	return page, len(stored)+len(added) > 0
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
	tags := s.ix.Tags(q)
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
		for _, tag := range s.ix.Tags(q) {
			if tag.Concept == selected {
				heaviest = max(heaviest, tag.Weight)
			} else if s.narrower && tag.Weight*narrowerShare > heaviest && slices.Contains(s.ix.listed.get().lineages.At(tag.Concept), selected) {
				heaviest = tag.Weight * narrowerShare
			}
		}
		score += float64(heaviest)
	}
	return score
}
