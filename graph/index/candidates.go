package index

import (
	"crypto/sha256"
	"encoding/hex"
	"iter"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/vocabulary"
)

// Candidate is a mined pair as it stands now.
type Candidate struct {
	*graph.Candidate
	// ID is the same in every run that finds the pair by the same method.
	ID string
	// Concept is the one that PairedWith names, where HasConcept is true.
	Concept    graph.ConceptNo
	HasConcept bool
	Status     graph.ReviewStatus
	// Decision gave the status. It is nil for a pending candidate.
	Decision *graph.Decision
}

// rankedCandidates is every mined candidate, best first, as the sources alone place it.
type rankedCandidates struct {
	list []Candidate
	byID map[string]int
}

// candidateID hashes what makes a candidate the same in another run.
func candidateID(c *graph.Candidate) string {
	parts := []string{c.Method, c.Lang, graph.Key(c.Term), graph.Key(c.PairedWith)}
	if c.Kind == graph.KindMerge {
		parts = []string{c.Method, c.TermCode, c.Code}
	}
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return "c" + hex.EncodeToString(sum[:8]) // the letter keeps a spreadsheet from taking it for a number
}

func compareCandidates(a, b Candidate) int {
	return Position{a.ID, a.Score}.compare(Position{b.ID, b.Score})
}

func rank(runs []*graph.Run, merges []graph.Candidate, vocab *vocabulary.Vocabulary) *rankedCandidates {
	var all []Candidate
	for _, run := range append([]*graph.Run{{Candidates: merges}}, runs...) {
		for i := range run.Candidates {
			c := Candidate{Candidate: &run.Candidates[i], ID: candidateID(&run.Candidates[i]), Status: graph.Pending}
			c.place(vocab)
			all = append(all, c)
		}
	}
	slices.SortStableFunc(all, compareCandidates)
	r := &rankedCandidates{list: all[:0], byID: make(map[string]int, len(all))}
	for _, c := range all {
		if _, repeated := r.byID[c.ID]; !repeated {
			r.byID[c.ID], r.list = len(r.list), append(r.list, c)
		}
	}
	return r
}

// place finds a candidate's concept by its code, or else by the paired term,
// which a later load or a curator may have made known, or given another code.
func (c *Candidate) place(vocab *vocabulary.Vocabulary) {
	if c.Kind == graph.KindMissing {
		return
	}
	if c.Code != "" {
		if c.Concept, c.HasConcept = vocab.Find(c.Code); c.HasConcept && (c.Kind == graph.KindMerge || vocab.StillNames(c.Code, c.PairedWith)) {
			return
		}
	}
	c.Concept, c.HasConcept = vocab.Bearer(c.PairedWith, c.Lang)
}

// Candidates yields every candidate, best first and then by id.
func (ix *Index) Candidates() iter.Seq[Candidate] {
	return func(yield func(Candidate) bool) {
		l := ix.candidates()
		for mined, unmined := l.list, l.unmined; len(mined)+len(unmined) > 0; {
			from := &mined
			if len(mined) == 0 || len(unmined) > 0 && compareCandidates(unmined[0], mined[0]) < 0 {
				from = &unmined
			}
			c, stands := l.now((*from)[0])
			if *from = (*from)[1:]; stands && !yield(c) {
				return
			}
		}
	}
}

// Candidate finds a candidate by id.
func (ix *Index) Candidate(id string) (Candidate, bool) {
	l := ix.candidates()
	if i, found := l.byID[id]; found {
		return l.now(l.list[i])
	}
	if c, found := l.unminedByID[id]; found {
		return l.now(c)
	}
	return Candidate{}, false
}
