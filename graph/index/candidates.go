package index

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"iter"
	"math"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/vocabulary"
	"healthlex/internal/text"
)

// SharedCUI is the method of the candidates that propose a merge.
const SharedCUI = "shared-cui"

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
// which a later load or a curator may have made known.
func (c *Candidate) place(vocab *vocabulary.Vocabulary) {
	if c.Kind == graph.KindMissing {
		return
	}
	if c.Code != "" {
		if c.Concept, c.HasConcept = vocab.Find(c.Code); c.HasConcept {
			return
		}
	}
	c.Concept, c.HasConcept = vocab.Bearer(c.PairedWith, c.Lang)
}

// mergeCandidates proposes the concepts that share a CUI and nothing more. The
// score grows with the share of words that their names have in common.
func mergeCandidates(vocab *vocabulary.Vocabulary) []graph.Candidate {
	var candidates []graph.Candidate
	for from, to := range vocab.Mapped() {
		a, b := vocab.Concept(from), vocab.Concept(to)
		wordsA, wordsB := sortedSet(text.NormalWords(a.Name)), sortedSet(text.NormalWords(b.Name))
		dice := 2 * float64(len(intersect([][]string{wordsA, wordsB}))) / float64(max(1, len(wordsA)+len(wordsB)))
		why := "An exact mapping joins " + a.Codes[0].ID + " and " + b.Codes[0].ID + "."
		if shared := intersect([][]string{sortedSet(a.CUIs), sortedSet(b.CUIs)}); len(shared) > 0 {
			why = a.Codes[0].ID + " and " + b.Codes[0].ID + " share " + strings.Join(shared, ", ") + "."
		}
		candidates = append(candidates, graph.Candidate{
			Method: SharedCUI, Kind: graph.KindMerge, Term: a.Name, PairedWith: b.Name, Lang: vocabulary.NameLang(a),
			TermCode: vocab.Ref(from).Codes[0], Code: vocab.Ref(to).Codes[0],
			Score: math.Round(20+40*dice) / 100, Evidence: []graph.Evidence{{Text: why}},
		})
	}
	return candidates
}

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
	unmined  []Candidate
	verdicts map[question]*graph.Decision
	// reviewed holds the keys of the terms in verdicts, and the ids of reviewed merges.
	reviewed map[string]bool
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
	listed := map[string]bool{}
	for _, d := range graph.Standing(ix.log) {
		if d.Review == nil {
			continue
		}
		c := Candidate{Candidate: &d.Review.Candidate, ID: candidateID(&d.Review.Candidate)}
		c.place(ix.vocab)
		l.reviewed[graph.Key(c.Term)], l.reviewed[graph.Key(c.PairedWith)] = true, true
		for _, q := range c.questions() {
			l.verdicts[q] = &d
		}
		if _, isMined := l.byID[c.ID]; !isMined && !listed[c.ID] {
			listed[c.ID], l.unmined = true, append(l.unmined, c)
		}
	}
	slices.SortFunc(l.unmined, compareCandidates)
	return l
}

// now brings a candidate up to date with the decisions. It reports false for a
// merge that curators have made in another way.
func (l *candidateList) now(c Candidate) (Candidate, bool) {
	if len(l.touched) > 0 && (!c.HasConcept || l.touched[c.Concept]) {
		c.place(l.vocab)
	}
	if len(l.reviewed) > 0 && (c.Kind == graph.KindMerge || l.reviewed[graph.Key(c.Term)]) {
		for _, q := range c.questions() {
			if d := l.verdicts[q]; d != nil && (c.Decision == nil || d.Seq > c.Decision.Seq) {
				c.Status, c.Decision = d.Review.Status, d
			}
		}
	}
	if c.Kind == graph.KindMerge && c.Decision == nil && l.touched[c.Concept] {
		other, _ := l.vocab.Find(c.TermCode)
		return c, other != c.Concept
	}
	return c, true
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
	if i := slices.IndexFunc(l.unmined, func(c Candidate) bool { return c.ID == id }); i >= 0 {
		return l.now(l.unmined[i])
	}
	return Candidate{}, false
}

// Known reports whether the vocabulary already has what a candidate proposes:
// its term as a synonym of its concept.
func (ix *Index) Known(c Candidate) bool {
	pairsTerms := c.Kind != graph.KindRegister && c.Kind != graph.KindMerge
	return pairsTerms && c.HasConcept && slices.Contains(ix.vocab.Named(c.Term), c.Concept)
}

// CandidateFilter selects candidates. A zero field selects all.
type CandidateFilter struct {
	Concept  *graph.ConceptNo
	Method   string
	Kind     graph.CandidateKind
	Status   graph.ReviewStatus
	MinScore float64
	// Known selects by Index.Known.
	Known *bool
}

// Selects reports whether a candidate passes a filter.
func (ix *Index) Selects(f CandidateFilter, c Candidate) bool {
	return (f.Concept == nil || c.HasConcept && c.Concept == *f.Concept) &&
		c.Method == cmp.Or(f.Method, c.Method) && c.Kind == cmp.Or(f.Kind, c.Kind) && c.Status == cmp.Or(f.Status, c.Status) &&
		c.Score >= f.MinScore && (f.Known == nil || ix.Known(c) == *f.Known)
}

// CandidateCount is how many candidates a filter selects.
func (ix *Index) CandidateCount(f CandidateFilter) (n int) {
	for c := range ix.Candidates() {
		if ix.Selects(f, c) {
			n++
		}
	}
	return n
}

// CandidatePage returns the first selected candidates after a position, which
// may be nil, and whether more follow.
func (ix *Index) CandidatePage(f CandidateFilter, first int, after *Position) (page []Candidate, more bool) {
	for c := range ix.Candidates() {
		if after != nil && after.compare(Position{c.ID, c.Score}) >= 0 || !ix.Selects(f, c) {
			continue
		}
		if len(page) == first {
			return page, true
		}
		page = append(page, c)
	}
	return page, false
}
