package index

import (
	"slices"

	"healthlex/graph"
)

// Claim is what a candidate says of its term. A curator may change it in accepting.
type Claim struct {
	// Concept is the one that the term belongs to, or under, where HasConcept is true.
	Concept    graph.ConceptNo
	HasConcept bool
	Register   graph.Register
	Kind       graph.CandidateKind
	Scope      graph.Scope
}

// MinedClaim returns what a candidate proposes. A known synonym that only lacks
// a register keeps the scope that its source gives it.
func (ix *Index) MinedClaim(c Candidate) Claim {
	claim := Claim{Concept: c.Concept, HasConcept: c.HasConcept, Register: c.Register, Kind: c.Kind}
	if c.Kind == graph.KindRegister && c.HasConcept {
		synonyms := ix.vocab.Assertions(c.Concept)
		if i := slices.IndexFunc(synonyms, func(a graph.Assertion) bool { return a.Text == c.Term }); i >= 0 {
			claim.Scope = synonyms[i].Scope
		}
	}
	return claim
}

// Claim returns a candidate as it was accepted, or else as it was mined.
func (ix *Index) Claim(c Candidate) Claim {
	claim := ix.MinedClaim(c)
	if c.Status != graph.Accepted || len(c.Decision.Edits) == 0 || graph.Key(c.Decision.Review.Candidate.Term) != graph.Key(c.Term) {
		return claim
	}
	edit := c.Decision.Edits[0]
	claim.Kind = c.Decision.Review.Kind
	if edit.Op == graph.AddSynonym {
		claim.Register, claim.Scope = edit.Synonym.Register, edit.Synonym.Scope
	}
	if edit.Op == graph.AddParent {
		edit.Concept = edit.Other
	}
	claim.Concept, claim.HasConcept = ix.vocab.Follow(edit.Concept)
	return claim
}

// Known reports whether the vocabulary already has what a candidate claims:
// its term as a synonym of its concept.
func (ix *Index) Known(c Candidate) bool {
	if c.Kind == graph.KindRegister || c.Kind == graph.KindMerge {
		return false
	}
	claim := ix.Claim(c)
	return claim.HasConcept && slices.Contains(ix.vocab.Named(c.Term), claim.Concept)
}
