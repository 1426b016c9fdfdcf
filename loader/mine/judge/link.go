package judge

import (
	"cmp"
	"slices"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/query/meaning"
	"healthlex/graph/query/relevance"
	"healthlex/graph/vocabulary"
)

// How many concepts the words and the vectors each put forward.
const byWords, byVectors = 6, 14

// Link is a concept that a phrase may name.
type Link struct {
	Concept  graph.ConceptNo
	Relation Relation
	// Scope is that of the term to which Relation holds.
	Scope graph.Scope
	// Cosine is that of the concept's nearest term, or 0 where it has no vector.
	Cosine float64
	// IsSlip says that the phrase seems to misspell a term.
	IsSlip bool
	// Chance is that of the phrase's being a synonym.
	Chance float64
}

// pair is a link with all that speaks for it and against it.
type pair struct {
	Link
	phrase   *Phrase
	concept  *profile
	likeness meaning.Likeness
	// words is the score of Translate.
	words float64
	// isTwin says that the phrase is another concept's term.
	glossed, isTwin bool
	// rivals are all the phrase's pairs, this among them.
	rivals []*pair
}

// Sense is what a phrase may mean.
type Sense struct {
	// IsTerm says that a concept has it, in some inflection. Own has it exactly, where HasOwn is true.
	IsTerm, HasOwn bool
	Own            graph.ConceptNo
	// Links are to concepts that lack it, the likeliest first, and never to an opposite or a sibling.
	// Where it has its own concept, they are to those that may be merged with that.
	Links []Link
}

// Sense looks for a phrase's concepts, and weighs with them any that the caller suspects.
func (j *Judge) Sense(p Phrase, suspects ...graph.ConceptNo) Sense {
	pairs, s := j.pairs(&p, suspects)
	for _, x := range pairs {
		x.Chance, x.IsSlip = x.chance(), x.isSlip()
		s.Links = append(s.Links, x.Link)
	}
	slices.SortStableFunc(s.Links, func(a, b Link) int { return cmp.Compare(b.Chance, a.Chance) })
	return s
}

// pairs leaves the sense without its links.
func (j *Judge) pairs(p *Phrase, suspects []graph.ConceptNo) (pairs []*pair, s Sense) {
	pairs = j.putForward(p, suspects)
	s.IsTerm = len(j.vocab.Named(p.Text)) > 0
	for _, x := range pairs {
		s.IsTerm = s.IsTerm || x.Relation == Same
		if x.Relation == Same && x.Scope == graph.Exact && (!s.HasOwn || p.Habit.meant[x.Concept] > p.Habit.meant[s.Own]) {
			s.Own, s.HasOwn = x.Concept, true
		}
	}
	pairs = slices.DeleteFunc(pairs, func(x *pair) bool {
		return x.Relation == Same || !x.MayBeSynonym() || s.HasOwn && !j.mayMerge(s.Own, x.Concept)
	})
	for _, x := range pairs {
		x.rivals, x.isTwin = pairs, s.IsTerm
	}
	return pairs, s
}

func (j *Judge) mayMerge(a, b graph.ConceptNo) bool {
	x, y := j.profile(a), j.profile(b)
	return a != b && (x.groups == 0 || y.groups == 0 || x.groups&y.groups != 0) && !shareSource(x.codes, y.codes) && x.level != relevance.Foreign
}

func (j *Judge) putForward(p *Phrase, suspects []graph.ConceptNo) (pairs []*pair) {
	if len(p.words) == 0 {
		return nil
	}
	glossed := j.glossed(p)
	add := func(no graph.ConceptNo, words float64) {
		if !j.vocab.Has(no) || slices.ContainsFunc(pairs, func(x *pair) bool { return x.Concept == no }) {
			return
		}
		if c := j.profile(no); c.level != relevance.Foreign && !c.isModifier {
			x := j.link(p, no)
			x.words, x.glossed = words, slices.Contains(glossed, no)
			pairs = append(pairs, x)
		}
	}
	for _, m := range j.ix.Translate(p.Text, index.MatchOptions{First: byWords, Lang: graph.English}) {
		add(m.Concept, m.Score)
	}
	for _, n := range p.probe.Nearest(byVectors, nil) {
		add(graph.ConceptNo(n.Item), 0)
	}
	for _, no := range slices.Concat(j.vocab.Named(p.Text), glossed, p.Habit.concepts(), suspects) {
		add(no, 0)
	}
	return pairs
}

func (j *Judge) link(p *Phrase, no graph.ConceptNo) *pair {
	x := &pair{Link: Link{Concept: no}, phrase: p, concept: j.profile(no)}
	x.Relation, x.Scope = relate(p.words, x.concept.terms)
	if j.terms.Has(uint32(no)) {
		x.likeness = p.probe.Likeness(uint32(no))
		x.Cosine = x.likeness.Cosine
	}
	return x
}

// MayBeSynonym is false of an opposite and of a sibling, whatever else speaks for them.
func (l Link) MayBeSynonym() bool { return l.Relation != Opposite && l.Relation != Sibling }

// Code names a concept in a candidate. It outlasts a reload, as an id may not. A concept that curators coined has only its id.
func Code(vocab *vocabulary.Vocabulary, no graph.ConceptNo) string {
	if codes := vocab.Ref(no).Codes; len(codes) > 0 {
		return codes[0]
	}
	return vocab.ID(no)
}
