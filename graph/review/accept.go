package review

import (
	"cmp"
	"slices"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/vocabulary"
)

// Acceptance changes what a candidate proposes. A zero field leaves that as mined.
type Acceptance struct {
	// Concept is the id of the concept that the term belongs to, or under.
	Concept  string
	Register *graph.Register
	// Kind is the relation: KindIsA puts the term under the concept, KindMerge joins the term's
	// concept to it, KindMissing coins a concept for the term, and any other makes it a synonym.
	Kind  graph.CandidateKind
	Scope graph.Scope
}

// Accept makes a candidate part of the vocabulary. One without a concept coins one.
func Accept(id string, as Acceptance) Act {
	return onCandidate(id, func(ix *index.Index, c index.Candidate) (d *graph.Decision, err error) {
		vocab, kind := ix.Vocabulary(), cmp.Or(as.Kind, c.Kind)
		target, name := graph.Ref{Name: c.PairedWith, Lang: c.Lang}, c.PairedWith
		switch {
		case as.Concept != "":
			chosen, err := findConcept(ix, as.Concept)
			if err != nil {
				return nil, err
			}
			if target = vocab.Ref(chosen.No); !c.HasConcept || chosen.No != c.Concept {
				name = chosen.Name
			}
			if kind == graph.KindMissing && graph.Key(chosen.Name) != graph.Key(c.Term) {
				kind = graph.KindSynonym
			}
		case kind == graph.KindMissing:
			target.Name = c.Term
		case c.HasConcept:
			target = vocab.Ref(c.Concept)
		}
		var edit graph.Edit
		if kind == graph.KindIsA || kind == graph.KindMerge {
			edit, err = relate(unreviewed(ix, c), c, kind, target)
		} else {
			edit = addTerm(acceptedSynonym(ix, c, kind, as), kind, target)
		}
		d = verdict(c, graph.Accepted, kind, name)
		d.Edits, d.Review.Kind = []graph.Edit{edit}, kind
		return d, err
	})
}

// unreviewed is the vocabulary without a candidate's earlier acceptance, which a new one replaces.
func unreviewed(ix *index.Index, c index.Candidate) *vocabulary.Vocabulary {
	if c.Status != graph.Accepted {
		return ix.Vocabulary()
	}
	return ix.Vocabulary().Curate(slices.DeleteFunc(graph.Standing(ix.Log()), func(d graph.Decision) bool { return d.Seq == c.Decision.Seq }))
}

// relate puts the concept of a candidate's term under the target, or merges it in.
func relate(vocab *vocabulary.Vocabulary, c index.Candidate, kind graph.CandidateKind, target graph.Ref) (graph.Edit, error) {
	own := graph.Ref{Name: c.Term, Lang: c.Lang}
	if c.TermCode != "" {
		own = graph.Ref{Codes: []string{c.TermCode}}
	}
	ownNo, hasOwn := vocab.Follow(own)
	if hasOwn {
		own = vocab.Ref(ownNo)
	}
	targetNo, hasTarget := vocab.Follow(target)
	if hasTarget {
		target = vocab.Ref(targetNo)
	}
	var err error
	switch both := hasOwn && hasTarget; {
	case both && ownNo == targetNo:
		return graph.Edit{}, invalid("%q is already a name of %s: remove that synonym, or split the concept, first", c.Term, vocab.Concept(ownNo).Name)
	case !hasTarget && graph.Key(target.Name) == graph.Key(c.Term):
		return graph.Edit{}, invalid("%q would be related to itself: choose another concept", c.Term)
	case kind == graph.KindMerge && !both:
		return graph.Edit{}, invalid("%q and %q must each name one concept to be merged", c.Term, c.PairedWith)
	case kind == graph.KindMerge:
		return graph.Edit{Op: graph.Merge, Concept: target, Other: own}, nil
	case both:
		err = checkNoCycle(vocab, ownNo, targetNo)
	}
	return graph.Edit{Op: graph.AddParent, Concept: own, Other: target}, err
}

// addTerm also tells, from the term's register, that of the name of a concept that it coins.
func addTerm(s graph.Synonym, kind graph.CandidateKind, target graph.Ref) graph.Edit {
	switch {
	case len(target.Codes) > 0:
	case kind == graph.KindMissing:
		target.Lay = s.Register == graph.Consumer
	case kind == graph.KindSynonym && s.Scope == graph.Exact:
		target.Lay = s.Register == graph.Professional
	}
	return graph.Edit{Op: graph.AddSynonym, Concept: target, Synonym: s}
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
