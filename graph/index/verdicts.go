package index

// Curators' verdicts are laid over the candidates as these are read, so that a
// decision never ranks them again.

import (
	"slices"
	"sync"

	"healthlex/graph"
	"healthlex/graph/vocabulary"
	"healthlex/internal/persistent"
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

// reviews are all the verdicts in a log, whether or not they stand.
type reviews struct {
	// byKey has each under both of its keys.
	byKey, byID persistent.Map[string, []*review]
	// redacted says that some of the keys are graph.Redacted.
	redacted bool
}

type review struct {
	seq int
	// Candidate is not placed, and pair is the first of its questions.
	Candidate
	pair question
}

// keysOf returns those of a candidate's term and of what it is paired with. A merge goes by its codes.
func keysOf(c *graph.Candidate) [2]string {
	if c.Kind == graph.KindMerge {
		return [2]string{min(c.TermCode, c.Code), max(c.TermCode, c.Code)}
	}
	return [2]string{graph.Key(c.Term), graph.Key(c.PairedWith)}
}

func (r reviews) with(decisions []graph.Decision, base *vocabulary.Vocabulary) *reviews {
	byKey := map[string][]*review{}
	for _, d := range decisions {
		if d.Review == nil {
			continue
		}
		reviewed := &d.Review.Candidate
		if reviewed.Kind == graph.KindMerge {
			reviewed = recoded(*reviewed, base)
		}
		added := &review{seq: d.Seq, Candidate: newCandidate(reviewed)}
		added.pair = added.questions()[0]
		for _, key := range allKeysOf(reviewed) {
			byKey[key] = append(byKey[key], added)
		}
		if graph.IsRedacted(reviewed.Term) {
			r.redacted = true
		} else {
			persistent.Append(&r.byID, added.ID, added)
		}
	}
	for key, added := range byKey {
		persistent.Append(&r.byKey, key, added...)
	}
	return &r
}

// candidateList is the ranked candidates with the decisions laid over them.
type candidateList struct {
	*rankedCandidates
	places  func() *candidatePlaces
	reviews *reviews
	ledger  *ledger
	vocab   *vocabulary.Vocabulary
	// unmined are the reviewed candidates that no current run has, best first.
	unmined func() []Candidate
}

func (ix *Index) listCandidates() *candidateList {
	l := &candidateList{rankedCandidates: ix.mined.ranked(), places: ix.mined.places, reviews: ix.reviews.get(), ledger: ix.ledger, vocab: ix.vocab}
	l.unmined = sync.OnceValue(func() (unmined []Candidate) {
		for id := range l.reviews.byID.Keys() {
			if c, found := l.unminedWith(id); found {
				unmined = append(unmined, c)
			}
		}
		slices.SortFunc(unmined, compareCandidates)
		return unmined
	})
	return l
}

// unminedWith returns a candidate as its first standing verdict has it.
func (l *candidateList) unminedWith(id string) (Candidate, bool) {
	if _, isMined := l.byID[id]; !isMined {
		for _, r := range l.reviews.byID.Get(id) {
			if l.ledger.stands(r.seq) {
				return l.placed(r), true
			}
		}
	}
	return Candidate{}, false
}

func (l *candidateList) placed(r *review) Candidate {
	c := r.Candidate
	c.place(l.vocab)
	return c
}

// now brings a candidate up to date with the decisions. It reports false for a
// merge that curators have made in another way, and for what was proposed for a concept that they retired.
func (l *candidateList) now(c Candidate) (Candidate, bool) {
	hadConcept, curated := c.HasConcept, l.vocab.AnyTouched()
	if curated && (!c.HasConcept || l.vocab.IsTouched(c.Concept)) {
		c.place(l.vocab)
	}
	if l.reviews.byKey.Len() > 0 {
		l.judge(&c, c)
	}
	if l.reviews.redacted {
		hidden := c
		hidden.Candidate = &graph.Candidate{Term: graph.Redacted(c.Term), PairedWith: c.PairedWith, Kind: c.Kind}
		l.judge(&c, hidden)
	}
	switch {
	case c.Decision != nil || !curated:
		return c, true
	case c.Kind == graph.KindMerge && (l.vocab.IsTouched(c.Concept) || len(l.vocab.Retirements()) > 0):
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

// judge gives a candidate the latest verdict on any of the questions that it, or a stand-in, asks.
func (l *candidateList) judge(c *Candidate, asking Candidate) {
	key := keysOf(asking.Candidate)[0]
	all := l.reviews.byKey.Get(key)
	if len(all) == 0 {
		return
	}
	asked := asking.questions()
	answers := func(r *review) bool {
		if r.pair == asked[0] || len(asked) == 1 || keysOf(r.Candidate.Candidate)[0] != key {
			return r.pair == asked[0]
		}
		placed := l.placed(r)
		return slices.Contains(placed.questions(), asked[1])
	}
	for _, r := range slices.Backward(all) {
		if (c.Decision == nil || r.seq > c.Decision.Seq) && l.ledger.stands(r.seq) && answers(r) {
			c.Decision = &l.ledger.log[r.seq-1]
			c.Status = c.Decision.Review.Status
			return
		}
	}
}
