package index

import (
	"cmp"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/query/relevance"
	"healthlex/internal/english"
)

// Gaps returns the pending health phrases that get no mention, by how many people wrote them.
// It reports false if none were ever looked for.
func (ix *Index) Gaps() (gaps []Candidate, mined bool) {
	for c := range ix.Queue(nil) {
		if c.Status == graph.Pending && slices.Contains(c.Methods, graph.MethodGaps) && len(ix.vocab.Named(c.Term)) == 0 {
			gaps = append(gaps, c)
		}
	}
	slices.SortStableFunc(gaps, func(a, b Candidate) int { return cmp.Compare(b.People, a.People) })
	return gaps, slices.ContainsFunc(ix.mined.Runs, func(r *graph.Run) bool { return strings.HasPrefix(r.Name, graph.MethodGaps+":") })
}

// Jargon is a concept that patients meet, and that has a hard name and no lay one.
type Jargon struct {
	Concept   graph.ConceptNo
	Questions int
	// Wording is the best plain words for it, or empty. Candidate proposes them, or is nil.
	Wording   string
	Candidate *Candidate
}

// likelyWording is the least score of a candidate that is offered as a lay name.
const likelyWording = 0.6

// Jargon returns the first of those in a scope, by how many questions mention them.
func (ix *Index) Jargon(first int, scope Scope) (jargon []Jargon) {
	var met []graph.ConceptNo
	for no := range graph.ConceptNo(ix.vocab.Len()) {
		if ix.Mentions(no) > 0 && ix.vocab.Has(no) && scope.has(no) {
			met = append(met, no)
		}
	}
	slices.SortStableFunc(met, func(a, b graph.ConceptNo) int { return cmp.Compare(ix.Mentions(b), ix.Mentions(a)) })
	proposed := map[graph.ConceptNo]*Candidate{}
	for c := range ix.Queue(nil) {
		isLay := c.Register == graph.Consumer && c.Lang == graph.English && c.Kind != graph.KindIsA && c.Kind != graph.KindMerge
		if isLay && c.Status == graph.Pending && c.HasConcept && c.Score >= likelyWording && proposed[c.Concept] == nil {
			proposed[c.Concept] = &c
		}
	}
	for _, no := range met {
		if len(jargon) == first {
			break
		}
		if c := ix.vocab.Concept(no); isJargon(c) {
			j := Jargon{Concept: no, Questions: ix.Mentions(no), Candidate: proposed[no]}
			if j.Wording = plainWording(c); j.Candidate != nil {
				j.Wording = j.Candidate.Term
			}
			jargon = append(jargon, j)
		}
	}
	return jargon
}

// isJargon leaves out substances and initials, whose names are hard and have no plainer ones.
func isJargon(c *graph.Concept) bool {
	return c.LayName == "" && !english.IsPlain(c.Name) && !english.HasInitials(c.Name) &&
		relevance.Of(c) == relevance.Topic && !slices.Contains(c.Groups, "CHEM")
}

// plainWording prefers a plain synonym that a source gives to the glossary's words, which may only describe.
func plainWording(c *graph.Concept) string {
	for _, s := range c.Synonyms {
		if s.Lang == graph.English && s.Scope == graph.Exact && !s.Hidden && !strings.Contains(s.Text, ",") && english.IsPlain(s.Text) {
			return s.Text
		}
	}
	return english.PlainWords(c.Name)
}
