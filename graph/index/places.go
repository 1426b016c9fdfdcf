package index

// Candidates by term and by concept, so that a decision looks only at those that it can bear on.

import (
	"slices"

	"healthlex/graph"
	"healthlex/graph/vocabulary"
)

// candidatePlaces has the ids of the ranked candidates.
type candidatePlaces struct {
	byKey     map[string][]string
	byConcept map[graph.ConceptNo][]string
}

// allKeysOf returns, once each, all by which a candidate is judged or placed.
func allKeysOf(c *graph.Candidate) []string {
	own := keysOf(c)
	return sortedSet([]string{own[0], own[1], graph.Key(c.Term), graph.Key(c.PairedWith)})
}

func placesOf(list []Candidate, vocab *vocabulary.Vocabulary) *candidatePlaces {
	p := &candidatePlaces{map[string][]string{}, map[graph.ConceptNo][]string{}}
	for _, c := range list {
		keys := allKeysOf(c.Candidate)
		if c.HasConcept {
			p.byConcept[c.Concept] = append(p.byConcept[c.Concept], c.ID)
		}
		if c.Code != "" && (!c.HasConcept || !vocab.StillNames(c.Code, c.PairedWith)) { // its code may yet come to place it
			if no, found := vocab.Find(c.Code); found {
				p.byConcept[no] = append(p.byConcept[no], c.ID)
			}
			keys = append(keys, graph.Key(c.Code))
		}
		for _, key := range keys {
			p.byKey[key] = append(p.byKey[key], c.ID)
		}
	}
	return p
}

// withKey returns the ids of the mined and the reviewed candidates that have a key.
func (l *candidateList) withKey(key string) []string {
	ids := slices.Clip(l.places().byKey[key])
	for _, r := range l.reviews.byKey.Get(key) {
		ids = append(ids, r.ID)
	}
	return ids
}

// mayFeel returns the ids of the candidates that a step may place or judge otherwise, some more than once.
func (l *candidateList) mayFeel(s step) (ids []string) {
	var keys []string
	whole := !s.amended
	for _, d := range s.all() {
		whole = whole || d.Review != nil && graph.IsRedacted(d.Review.Candidate.Term)
		if d.Review != nil {
			keys = append(keys, allKeysOf(&d.Review.Candidate)...)
		}
	}
	if whole {
		for _, c := range slices.Concat(l.list, l.unmined()) {
			ids = append(ids, c.ID)
		}
		return ids
	}
	for _, no := range s.suspects {
		ids, keys = append(ids, l.places().byConcept[no]...), append(keys, graph.Key(l.vocab.ID(no)))
		for _, a := range l.vocab.Assertions(no) {
			keys = append(keys, graph.Key(a.Text))
		}
	}
	for _, key := range sortedSet(slices.Clone(keys)) { // a verdict that is placed otherwise judges others with its term
		for _, r := range l.reviews.byKey.Get(key) {
			keys = append(keys, keysOf(r.Candidate.Candidate)[0])
		}
	}
	for _, key := range sortedSet(keys) {
		ids = append(ids, l.withKey(key)...)
	}
	return ids
}
