package judge

import (
	"cmp"
	"slices"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/query/relevance"
	"healthlex/graph/vocabulary"
	"healthlex/internal/english"
)

// How many concepts the words and the vectors each put forward.
const byWords, byVectors = 5, 10

// Link is a concept that a phrase may name.
type Link struct {
	Concept  graph.ConceptNo
	Relation Relation
	// Scope is that of the term to which Relation holds.
	Scope graph.Scope
	// Cosine is that of the concept's nearest term, or 0 where it has no vector. Words is the score of Translate.
	Cosine, Words float64
	// Chance is that of the phrase's being a synonym.
	Chance float64
}

// relationOdds are the log odds of a synonym, at the usual cosine and with no support from Translate.
var relationOdds = [...]float64{
	Opposite: -9, Sibling: -4, Broader: -3, Narrower: -3.8, Unrelated: -1.4, Reworded: -1.7,
	Padded: -1.2, Derived: -2.4, Misspelt: 0.5, Equivalent: -0.2, Reordered: -1.6, Same: 3,
}

const (
	usualCosine, cosineWeight = 0.8, 9
	// blindCosine is taken for a concept that has no vector, and whose words do not all match.
	blindCosine = 0.65
	wordsWeight = 3
	// rivalWeight counts against a concept the cosine by which another lies nearer.
	rivalWeight = 12
	// firstClaim is how far the likeliest concept rules out the others. Sources that were not joined may each have the right one.
	firstClaim = 0.7
	// inexactOdds is for a match with a term that is itself broader or narrower than its concept.
	inexactOdds = -2.5
	// loneWordOdds is for one everyday word, which has other senses.
	loneWordOdds = -0.7
)

// Links returns the concepts that a phrase may name, with some others that the caller suspects, the likeliest first.
func (j *Judge) Links(p Phrase, suspects ...graph.ConceptNo) []Link {
	return j.links(p, suspects, func(graph.ConceptNo) bool { return true })
}

// Twins returns the concepts that may be the same as one which a phrase names, the likeliest first.
func (j *Judge) Twins(p Phrase, own graph.ConceptNo) []Link {
	return j.links(p, nil, func(no graph.ConceptNo) bool { return j.mayMerge(own, no) })
}

func (j *Judge) mayMerge(a, b graph.ConceptNo) bool {
	x, y := j.vocab.GroupSet(a), j.vocab.GroupSet(b)
	return a != b && (x == 0 || y == 0 || x&y != 0) && !ToldApart(j.vocab, a, b) && !j.IsForeign(a)
}

func (j *Judge) links(p Phrase, suspects []graph.ConceptNo, keep func(graph.ConceptNo) bool) []Link {
	var links []Link
	add := func(no graph.ConceptNo, words float64) {
		if j.vocab.Has(no) && !slices.ContainsFunc(links, func(l Link) bool { return l.Concept == no }) && !j.IsForeign(no) && !j.ix.IsModifier(no) && keep(no) {
			links = append(links, j.link(p, no, words))
		}
	}
	for _, m := range j.ix.Translate(p.Text, index.MatchOptions{First: byWords, Lang: graph.English}) {
		add(m.Concept, m.Score)
	}
	for _, n := range p.probe.Nearest(byVectors, nil) {
		add(graph.ConceptNo(n.Item), 0)
	}
	for _, no := range suspects {
		add(no, 0)
	}
	nearest := 0.0
	for _, l := range links {
		nearest = max(nearest, l.Cosine)
	}
	for i := range links {
		links[i].Chance = Chance(links[i].logOdds(p, nearest))
	}
	slices.SortStableFunc(links, func(a, b Link) int { return cmp.Compare(b.Chance, a.Chance) })
	for i := 1; i < len(links); i++ {
		links[i].Chance *= 1 - firstClaim*links[0].Chance
	}
	return links
}

func (j *Judge) link(p Phrase, no graph.ConceptNo, words float64) Link {
	l := Link{Concept: no, Words: words}
	l.Relation, l.Scope = j.relate(p, no)
	if j.terms.Has(uint32(no)) {
		l.Cosine = p.probe.Likeness(uint32(no)).Cosine
	}
	return l
}

func (l Link) logOdds(p Phrase, nearest float64) float64 {
	odds := relationOdds[l.Relation] + wordsWeight*l.Words
	switch {
	case l.Relation == Misspelt || l.Relation == Same: // the encoder cannot spell
	case l.Cosine > 0:
		// The surer the words, the less the encoder is heard.
		odds += (cosineWeight*(min(l.Cosine, 0.92)-usualCosine) - rivalWeight*(nearest-l.Cosine)) * (1 - 0.8*l.Words*l.Words)
	case l.Relation < Derived:
		odds += cosineWeight * (blindCosine - usualCosine)
	}
	if l.Scope != graph.Exact {
		odds += inexactOdds
	}
	if p.isLoneWord() {
		odds += loneWordOdds
	}
	return odds
}

func (p Phrase) isLoneWord() bool { return len(p.words) == 1 && english.IsEveryday(p.words[0].folded) }

// MayBeSynonym is false of an opposite and of a sibling, whatever else speaks for them.
func (l Link) MayBeSynonym() bool { return l.Relation != Opposite && l.Relation != Sibling }

// IsForeign reports whether a health text seldom means a concept.
func (j *Judge) IsForeign(no graph.ConceptNo) bool {
	return relevance.Of(j.vocab.Concept(no)) == relevance.Foreign
}

// Code names a concept in a candidate. It outlasts a reload, as an id may not. A concept that curators coined has only its id.
func Code(vocab *vocabulary.Vocabulary, no graph.ConceptNo) string {
	if codes := vocab.Ref(no).Codes; len(codes) > 0 {
		return codes[0]
	}
	return vocab.ID(no)
}
