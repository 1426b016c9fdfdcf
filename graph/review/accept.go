package review

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"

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
	// Distinct coins a concept although another has one of its terms.
	Distinct bool
}

// Accept makes a candidate part of the vocabulary. One without a concept coins one.
func Accept(id string, as Acceptance) Act {
	return func(ix *index.Index) ([]graph.Decision, error) { return NewBatch(ix, id).Accept(id, as) }
}

// Batch accepts the candidates of one act, so that it coins no term twice and reads the log once.
type Batch struct {
	ix *index.Index
	// unreviewed is the vocabulary without the earlier acceptances that the act replaces.
	unreviewed func() *vocabulary.Vocabulary
	// coining gives, by graph.Key, the name of the concept that is coined with a term.
	coining map[string]string
}

// NewBatch starts an act that replaces any verdicts on some candidates.
func NewBatch(ix *index.Index, ids ...string) *Batch {
	return &Batch{ix: ix, coining: map[string]string{}, unreviewed: sync.OnceValue(func() *vocabulary.Vocabulary {
		replaced := map[int]bool{}
		for _, id := range ids {
			if c, _ := ix.Candidate(id); c.Status == graph.Accepted {
				replaced[c.Decision.Seq] = true
			}
		}
		return without(ix, replaced)
	})}
}

// without is the vocabulary as it would be if some decisions, by Seq, were undone.
func without(ix *index.Index, decisions map[int]bool) *vocabulary.Vocabulary {
	if len(decisions) == 0 {
		return ix.Vocabulary()
	}
	return ix.Vocabulary().Curate(slices.DeleteFunc(graph.Standing(ix.Log()), func(d graph.Decision) bool { return decisions[d.Seq] }))
}

// Accept returns the decisions that accept one candidate.
func (b *Batch) Accept(id string, as Acceptance) ([]graph.Decision, error) {
	return onCandidate(id, func(ix *index.Index, c index.Candidate) (*graph.Decision, error) {
		target, name, kind, err := aim(ix, c, as)
		if err != nil {
			return nil, err
		}
		d := verdict(c, graph.Accepted, kind, name)
		if d.Review.Kind = kind; kind == graph.KindIsA || kind == graph.KindMerge {
			if d.Edits, err = relate(b.unreviewed(), c, kind, target); err != nil {
				return nil, err
			}
		} else {
			d.Edits = b.addTerms(c, acceptedSynonym(ix, c, kind, as), kind, target, as.Concept != "")
		}
		return d, b.checkCoinage(c, &d.Edits[0], as.Distinct)
	})(b.ix)
}

// aim finds the concept that a candidate's term goes to, the name to call it by, and what the term is to it.
func aim(ix *index.Index, c index.Candidate, as Acceptance) (target graph.Ref, name string, kind graph.CandidateKind, err error) {
	vocab := ix.Vocabulary()
	switch name, kind = c.PairedWith, cmp.Or(as.Kind, c.Kind); {
	case as.Concept != "":
		chosen, err := findConcept(ix, as.Concept)
		if err != nil {
			return target, "", "", err
		}
		if target = vocab.Ref(chosen.No); !c.HasConcept || chosen.No != c.Concept {
			name = chosen.Name
		}
		if kind == graph.KindMissing && graph.Key(chosen.Name) != graph.Key(c.Term) {
			kind = graph.KindSynonym
		}
	case kind == graph.KindMissing:
		target = vocab.ByName(c.Term, c.Lang)
	case c.HasConcept:
		target = vocab.Ref(c.Concept)
	default:
		target = vocab.ByName(c.PairedWith, c.Lang)
	}
	return target, name, kind, nil
}

// addTerms also gives a concept that was chosen since it has the term the other half of the pair, which nothing has.
func (b *Batch) addTerms(c index.Candidate, s graph.Synonym, kind graph.CandidateKind, target graph.Ref, chosen bool) []graph.Edit {
	no, exists := b.ix.Vocabulary().Follow(target)
	s.Preferred = exists && isChosenName(b.ix.Vocabulary().Assertions(no), s)
	edits := []graph.Edit{addTerm(s, kind, target)}
	isPair := c.Kind != graph.KindMissing && kind != graph.KindMisspelling && kind != graph.KindRegister && s.Scope == graph.Exact
	if chosen && isPair {
		vocab := b.unreviewed()
		if no, exists := vocab.Follow(target); exists && slices.Contains(vocab.Bearers(c.Term, c.Lang), no) && len(vocab.Named(c.PairedWith)) == 0 {
			edits = append(edits, graph.Edit{Op: graph.AddSynonym, Concept: target, Synonym: graph.Synonym{Text: c.PairedWith, Lang: c.Lang}})
		}
	}
	return edits
}

// checkCoinage refuses an edit that would coin a concept with a term that another has, unless that is meant.
func (b *Batch) checkCoinage(c index.Candidate, edit *graph.Edit, distinct bool) error {
	coining := map[string]string{}
	for _, ref := range []*graph.Ref{&edit.Concept, &edit.Other} {
		if len(ref.Codes) > 0 || ref.Name == "" || ref.ID != "" {
			continue
		}
		if earlier, found := coinedBy(c.Decision, ref.Name); found {
			ref.ID, ref.Distinct = earlier.ID, earlier.Distinct
			continue
		}
		if _, isNew := b.ix.Vocabulary().Identify(*ref); !isNew && c.Kind != graph.KindMissing {
			continue
		}
		terms := []string{ref.Name}
		if edit.Op == graph.AddSynonym && edit.Synonym.Scope == graph.Exact {
			terms = append(terms, edit.Synonym.Text)
		}
		for _, term := range terms {
			err := checkUnused(b.unreviewed(), term, c.Lang)
			if other := b.coining[graph.Key(term)]; err == nil && other != "" && graph.Key(other) != graph.Key(ref.Name) {
				err = &Duplicate{message: fmt.Sprintf("%q would be a term of two new concepts, %q and %q: accept one first", term, other, ref.Name)}
			}
			if err != nil && !distinct {
				return err
			}
			ref.Distinct = ref.Distinct || err != nil && term == ref.Name
			coining[graph.Key(term)] = ref.Name
		}
	}
	maps.Copy(b.coining, coining)
	return nil
}

// coinedBy finds the curators' own concept of a name that an earlier verdict, which may be nil, went to.
func coinedBy(earlier *graph.Decision, name string) (graph.Ref, bool) {
	if earlier != nil && len(earlier.Edits) > 0 {
		for _, ref := range []graph.Ref{earlier.Edits[0].Concept, earlier.Edits[0].Other} {
			if len(ref.Codes) == 0 && graph.Key(ref.Name) == graph.Key(name) {
				return ref, true
			}
		}
	}
	return graph.Ref{}, false
}

// relate puts the concept of a candidate's term under the target, or merges it in.
func relate(vocab *vocabulary.Vocabulary, c index.Candidate, kind graph.CandidateKind, target graph.Ref) ([]graph.Edit, error) {
	own := vocab.ByName(c.Term, c.Lang)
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
		return nil, invalid("%q is already a name of %s: remove that synonym, or split the concept, first", c.Term, vocab.Concept(ownNo).Name)
	case !hasTarget && graph.Key(target.Name) == graph.Key(c.Term):
		return nil, invalid("%q would be related to itself: choose another concept", c.Term)
	case kind == graph.KindMerge && !both:
		return nil, invalid("%q and %q must each name one concept to be merged", c.Term, c.PairedWith)
	case kind == graph.KindMerge:
		return merging(vocab, vocab.Concept(targetNo), vocab.Concept(ownNo)), nil
	case both:
		err = checkNoCycle(vocab, ownNo, targetNo)
	}
	return []graph.Edit{{Op: graph.AddParent, Concept: own, Other: target}}, err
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
