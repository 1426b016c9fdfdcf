package review

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"healthlex/graph"
	"healthlex/graph/index"
)

// Acceptance changes what a candidate proposes. A zero field leaves that as mined.
type Acceptance struct {
	// Concept is the id of the concept that the term belongs to, or under.
	Concept  string
	Register *graph.Register
	// Kind is the relation: KindIsA puts the term under the concept, KindMerge
	// joins the term's concept to it, and any other makes the term a synonym.
	Kind  graph.CandidateKind
	Scope graph.Scope
}

// Accept makes a candidate part of the vocabulary. One without a concept coins one.
func Accept(id string, as Acceptance) Act {
	return onCandidate(id, func(ix *index.Index, c index.Candidate) (*graph.Decision, error) {
		if as.Concept != "" {
			concept, err := findConcept(ix, as.Concept)
			if err != nil {
				return nil, err
			}
			c.Concept, c.HasConcept = concept.No, true
		}
		kind := cmp.Or(as.Kind, c.Kind)
		edit, err := acceptedEdit(ix, c, kind, as)
		d := verdict(c, graph.Accepted)
		d.Edits, d.Review.Kind = []graph.Edit{edit}, kind
		return d, err
	})
}

// Reject turns a candidate down, and with it the same pair from any miner.
func Reject(id string) Act {
	return onCandidate(id, func(_ *index.Index, c index.Candidate) (*graph.Decision, error) {
		return verdict(c, graph.Rejected), nil
	})
}

// Reopen takes back a candidate's review.
func Reopen(id string) Act {
	return onCandidate(id, func(*index.Index, index.Candidate) (*graph.Decision, error) { return nil, nil })
}

// onCandidate makes an act that puts a new verdict, or none, in place of any earlier one.
func onCandidate(id string, judge func(*index.Index, index.Candidate) (*graph.Decision, error)) Act {
	return func(ix *index.Index) ([]graph.Decision, error) {
		c, found := ix.Candidate(id)
		if !found {
			return nil, notFound("candidate", id)
		}
		d, err := judge(ix, c)
		if err != nil || d != nil && repeats(ix, d, c.Decision) {
			return nil, err
		}
		var decisions []graph.Decision
		if c.Decision != nil {
			decisions = append(decisions, undoing(c.Decision))
		}
		if d != nil {
			decisions = append(decisions, *d)
		}
		return decisions, nil
	}
}

// repeats reports whether a verdict says what the earlier one, which may be nil, does.
func repeats(ix *index.Index, d, earlier *graph.Decision) bool {
	if earlier == nil || d.Review.Status != earlier.Review.Status || d.Review.Kind != earlier.Review.Kind {
		return false
	}
	same := func(a, b graph.Ref) bool {
		x, foundX := ix.Vocabulary().Follow(a)
		y, foundY := ix.Vocabulary().Follow(b)
		return reflect.DeepEqual(a, b) || foundX && foundY && x == y
	}
	return slices.EqualFunc(d.Edits, earlier.Edits, func(a, b graph.Edit) bool {
		return a.Op == b.Op && a.Synonym == b.Synonym && same(a.Concept, b.Concept) && same(a.Other, b.Other)
	})
}

// verdict leaves the evidence out of the log, which is for ever: it may quote
// someone who will ask to be forgotten.
func verdict(c index.Candidate, status graph.ReviewStatus) *graph.Decision {
	kept := *c.Candidate
	kept.Evidence = nil
	return &graph.Decision{
		Summary: fmt.Sprintf("%s %q for %q", status, c.Term, c.PairedWith),
		Review:  &graph.Review{Candidate: kept, Status: status},
	}
}

func acceptedEdit(ix *index.Index, c index.Candidate, kind graph.CandidateKind, as Acceptance) (graph.Edit, error) {
	vocab := ix.Vocabulary()
	target := graph.Ref{Name: c.PairedWith, Lang: c.Lang}
	if c.HasConcept {
		target = vocab.Ref(c.Concept)
	} else if kind == graph.KindMissing {
		target.Name = c.Term
	}
	if kind != graph.KindIsA && kind != graph.KindMerge {
		synonym := acceptedSynonym(ix, c, kind, as)
		switch {
		case len(target.Codes) > 0:
		case kind == graph.KindMissing:
			target.Lay = synonym.Register == graph.Consumer
		case kind == graph.KindSynonym: // the register tells the two terms apart
			target.Lay = synonym.Register == graph.Professional
		}
		return graph.Edit{Op: graph.AddSynonym, Concept: target, Synonym: synonym}, nil
	}
	own := graph.Ref{Name: c.Term, Lang: c.Lang}
	if c.TermCode != "" {
		own = graph.Ref{Codes: []string{c.TermCode}}
	}
	no, known := vocab.Follow(own)
	if known {
		own = vocab.Ref(no)
	}
	if kind == graph.KindMerge {
		if !known || !c.HasConcept {
			return graph.Edit{}, invalid("%q and %q must each name one concept to be merged", c.Term, c.PairedWith)
		}
		return graph.Edit{Op: graph.Merge, Concept: target, Other: own}, nil
	}
	if known && c.HasConcept {
		if err := checkNoCycle(ix, no, c.Concept); err != nil {
			return graph.Edit{}, err
		}
	}
	return graph.Edit{Op: graph.AddParent, Concept: own, Other: target}, nil
}

func acceptedSynonym(ix *index.Index, c index.Candidate, kind graph.CandidateKind, as Acceptance) graph.Synonym {
	s := graph.Synonym{
		Text: c.Term, Lang: c.Lang, Register: c.Register, Scope: as.Scope,
		Abbreviation: kind == graph.KindAbbreviation, Hidden: kind == graph.KindMisspelling,
	}
	if as.Register != nil {
		s.Register = *as.Register
	}
	if kind == graph.KindRegister && c.HasConcept { // all but the register stays as the source has it
		for _, a := range ix.Vocabulary().Assertions(c.Concept) {
			if a.Text == s.Text && a.Lang == s.Lang {
				s.Scope, s.Abbreviation, s.Hidden = cmp.Or(as.Scope, a.Scope), a.Abbreviation, a.Hidden
				break
			}
		}
	}
	return s
}
