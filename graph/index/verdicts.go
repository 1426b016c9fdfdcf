package index

// Curators' verdicts are laid over the candidates as these are read, so that a
// decision never ranks them again.

import (
	"slices"

	"healthlex/graph"
	"healthlex/graph/vocabulary"
)

// question is what a review answers. It leaves out the method, so that a pair
// that was rejected does not come back through another miner.
type question struct {
	kind        graph.CandidateKind // empty for all the kinds that pair two terms
	term, other string
	concept     graph.ConceptNo
}

// questions returns what a candidate asks: of its two terms, either way round,
// and of its term and its concept.
func (c *Candidate) questions() []question {
	q := question{term: graph.Key(c.Term), other: graph.Key(c.PairedWith)}
	switch c.Kind {
	case graph.KindMerge:
		return []question{{kind: c.Kind, term: min(c.TermCode, c.Code), other: max(c.TermCode, c.Code)}}
	case graph.KindMissing:
		return []question{{kind: c.Kind, term: q.term}}
	case graph.KindRegister:
		q.kind = c.Kind
	}
	asked := []question{{kind: q.kind, term: min(q.term, q.other), other: max(q.term, q.other)}}
	if c.HasConcept {
		asked = append(asked, question{kind: q.kind, term: q.term, concept: c.Concept})
	}
	return asked
}

// candidateList is the ranked candidates with the decisions laid over them.
type candidateList struct {
	*rankedCandidates
	// unmined are the reviewed candidates that no current run has, best first.
	unmined     []Candidate
	unminedByID map[string]Candidate
	verdicts    map[question]*graph.Decision
	// reviewed holds the keys of the terms in verdicts.
	reviewed map[string]bool
	// redacted says that some of those are graph.Redacted.
	redacted bool
	touched  map[graph.ConceptNo]bool
	vocab    *vocabulary.Vocabulary
}

func (ix *Index) listCandidates() *candidateList {
	l := &candidateList{
		rankedCandidates: ix.mined.ranked(), vocab: ix.vocab,
		verdicts: map[question]*graph.Decision{}, reviewed: map[string]bool{}, touched: map[graph.ConceptNo]bool{},
	}
	for _, no := range ix.vocab.Touched() {
		l.touched[no] = true
	}
	l.unminedByID = map[string]Candidate{}
	for _, d := range graph.Standing(ix.log) {
		if d.Review == nil {
			continue
		}
		reviewed := &d.Review.Candidate
		if reviewed.Kind == graph.KindMerge {
			reviewed = recoded(*reviewed, ix.baseVocab)
		}
		c := newCandidate(reviewed)
		c.place(ix.vocab)
		l.reviewed[graph.Key(c.Term)], l.reviewed[graph.Key(c.PairedWith)] = true, true
		for _, q := range c.questions() {
			l.verdicts[q] = &d
		}
		if graph.IsRedacted(c.Term) {
			l.redacted = true
		} else if _, isMined := l.byID[c.ID]; !isMined && l.unminedByID[c.ID].Candidate == nil {
			l.unminedByID[c.ID], l.unmined = c, append(l.unmined, c)
		}
	}
	slices.SortFunc(l.unmined, compareCandidates)
	return l
}

// now brings a candidate up to date with the decisions. It reports false for a
// merge that curators have made in another way, and for what was proposed for a concept that they retired.
func (l *candidateList) now(c Candidate) (Candidate, bool) {
	hadConcept := c.HasConcept
	if len(l.touched) > 0 && (!c.HasConcept || l.touched[c.Concept]) {
		c.place(l.vocab)
	}
	if len(l.reviewed) > 0 && (c.Kind == graph.KindMerge || l.reviewed[graph.Key(c.Term)]) {
		l.judge(&c, c.questions())
	}
	if l.redacted {
		if term := graph.Redacted(c.Term); l.reviewed[term] {
			hidden := c
			hidden.Candidate = &graph.Candidate{Term: term, PairedWith: c.PairedWith, Kind: c.Kind}
			l.judge(&c, hidden.questions())
		}
	}
	switch {
	case c.Decision != nil || len(l.touched) == 0:
		return c, true
	case c.Kind == graph.KindMerge && (l.touched[c.Concept] || len(l.vocab.Retirements()) > 0):
		other, found := l.vocab.Find(c.TermCode)
		return c, found && c.HasConcept && other != c.Concept
	}
	return c, c.HasConcept || !hadConcept
}

// FirstOnSamePair gives, for each of some candidates, the place of the first whose verdict would settle it.
func FirstOnSamePair(candidates []Candidate) []int {
	first, askedBy := make([]int, len(candidates)), map[question]int{}
	for i := range candidates {
		first[i] = i
		for _, q := range candidates[i].questions() {
			if earlier, asked := askedBy[q]; asked {
				first[i] = min(first[i], earlier)
			} else {
				askedBy[q] = i
			}
		}
	}
	return first
}

// judge gives a candidate the latest verdict on any of some questions.
func (l *candidateList) judge(c *Candidate, questions []question) {
	for _, q := range questions {
		if d := l.verdicts[q]; d != nil && (c.Decision == nil || d.Seq > c.Decision.Seq) {
			c.Status, c.Decision = d.Review.Status, d
		}
	}
}
