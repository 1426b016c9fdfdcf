package index

import (
	"cmp"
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
	// Methods are those of all the miners that found it, the surest first.
	Methods []string
	// Score has learnt from the verdicts, and Position is its place in the queue.
	// Index.Candidates gives neither: there Score is the mined one.
	Score    float64
	Position Position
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
	// byID has the id that each of a candidate's miners gave it.
	byID map[string]int
	// parts are the candidates that another took in, as each was mined, by id.
	parts map[string]*graph.Candidate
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

func newCandidate(mined *graph.Candidate) Candidate {
	return Candidate{Candidate: mined, ID: candidateID(mined), Methods: []string{mined.Method}, Score: mined.Score, Status: graph.Pending}
}

func compareCandidates(a, b Candidate) int {
	return Position{ID: a.ID, Score: a.Score}.compare(Position{ID: b.ID, Score: b.Score})
}

func rank(runs []*graph.Run, merges []graph.Candidate, vocab *vocabulary.Vocabulary) *rankedCandidates {
	var all []Candidate
	for _, run := range append([]*graph.Run{{Candidates: merges}}, runs...) {
		for i := range run.Candidates {
			c := newCandidate(&run.Candidates[i])
			c.place(vocab)
			all = append(all, c)
		}
	}
	slices.SortStableFunc(all, compareCandidates)
	r := &rankedCandidates{byID: make(map[string]int, len(all)), parts: map[string]*graph.Candidate{}}
	at, leaders := map[proposal]int{}, make(map[string]string, len(all))
	for _, c := range all {
		if _, repeated := leaders[c.ID]; repeated {
			continue
		}
		p := c.proposal()
		if i, made := at[p]; made {
			r.parts[c.ID] = c.Candidate
			r.list[i].absorb(c)
		} else {
			at[p], r.list = len(r.list), append(r.list, c)
		}
		leaders[c.ID] = r.list[at[p]].ID
	}
	slices.SortFunc(r.list, compareCandidates)
	for i, c := range r.list {
		r.byID[c.ID] = i
	}
	for id, leader := range leaders {
		r.byID[id] = r.byID[leader]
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

// Candidates yields every candidate, by its mined score and then by id. Queue has the order for curators.
func (ix *Index) Candidates() iter.Seq[Candidate] {
	return func(yield func(Candidate) bool) {
		l := ix.candidates()
		for mined, unmined := l.list, l.unmined(); len(mined)+len(unmined) > 0; {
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

// AsMinedBy returns a candidate that was found by an id as the miner that gave that id had it.
func (ix *Index) AsMinedBy(id string, c Candidate) Candidate {
	c.Candidate = cmp.Or(ix.candidates().parts[id], c.Candidate)
	return c
}

// Candidate finds a candidate by the id that any of its miners gave it.
func (ix *Index) Candidate(id string) (Candidate, bool) {
	c, found := ix.candidates().find(id)
	if !found {
		return c, false
	}
	return ix.lesson().apply(c), true
}

func (l *candidateList) find(id string) (Candidate, bool) {
	if i, found := l.byID[id]; found {
		return l.now(l.list[i])
	}
	if c, found := l.unminedWith(id); found {
		return l.now(c)
	}
	return Candidate{}, false
}
