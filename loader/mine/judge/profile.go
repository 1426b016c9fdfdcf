package judge

import (
	"slices"
	"strings"
	"sync"

	"healthlex/graph"
	"healthlex/graph/query/relevance"
	"healthlex/graph/semtype"
	"healthlex/internal/english"
	"healthlex/internal/text"
)

// mostTerms is how many of a concept's terms a phrase is compared with, and definitionWords how much of a definition.
const mostTerms, definitionWords = 60, 30

type term struct {
	words        []word
	scope        graph.Scope
	abbreviation bool
}

// profile is what a phrase is compared with of a concept.
type profile struct {
	// terms are English, and start with its name.
	terms       []term
	definitions [][]word
	level       relevance.Level
	codes       []graph.Code
	isModifier  bool
	groups      semtype.Set
}

func (j *Judge) profile(no graph.ConceptNo) *profile {
	if known, found := j.concepts.Load(no); found {
		return known.(*profile)
	}
	c := j.vocab.Concept(no)
	p := &profile{level: relevance.Of(c), codes: c.Codes, groups: j.vocab.GroupSet(no), isModifier: j.ix.IsModifier(no)}
	for _, s := range c.Synonyms {
		if s.Lang == graph.English && len(p.terms) < mostTerms {
			p.terms = append(p.terms, term{contentWords(s.Text), s.Scope, s.Abbreviation || s.Text == strings.ToUpper(s.Text)})
			if part, isAche := strings.CutSuffix(s.Text, "ache"); isAche && english.LevelOf(strings.ToLower(part)) <= english.Familiar {
				p.terms = append(p.terms, term{words: contentWords(part + " ache"), scope: s.Scope}) // which "tooth pain" is equivalent to
			}
		}
	}
	for _, definition := range []string{c.Definition, c.LayDefinition} {
		words := contentWords(definition)
		p.definitions = append(p.definitions, slices.Clone(words[:min(len(words), definitionWords)]))
	}
	j.concepts.Store(no, p)
	return p
}

func (p *profile) name() []word {
	if len(p.terms) == 0 {
		return nil
	}
	return p.terms[0].words
}

// isSpeltNear reports whether a word differs from one of the terms in a third of its letters at most.
func (p *profile) isSpeltNear(folded string) bool {
	most := len(folded) / 3
	return slices.ContainsFunc(p.terms, func(t term) bool {
		return text.Distance(folded, strings.Join(spelt(t.words, foldedOf), ""), most) <= most
	})
}

// covers reports whether each of some words is in one of the concept's terms, or, if asked, its definitions.
func (p *profile) covers(words []word, definitions bool) bool {
	return all(words, func(w word) bool {
		return slices.ContainsFunc(p.terms, func(t term) bool { return w.isAmong(t.words) }) || definitions && slices.ContainsFunc(p.definitions, w.isAmong)
	})
}

// gistOf is what a word shares with its equivalents.
func gistOf(w word) string {
	if equivalents := english.Equivalents(w.normal); equivalents != nil {
		return equivalents[0]
	}
	return w.normal
}

// gist is the same for some words in any order.
func gist(words []word) string {
	return strings.Join(slices.Sorted(slices.Values(spelt(words, gistOf))), " ")
}

// jargonFor gives, for the gist of the glossary's plain words, the jargon that they explain.
var jargonFor = sync.OnceValue(func() map[string][]string {
	jargon := map[string][]string{}
	for _, gloss := range english.Glossary() {
		for plain := range strings.SplitSeq(gloss.Plain, " or ") {
			key := gist(contentWords(plain))
			jargon[key] = append(jargon[key], gloss.Spellings...)
		}
	}
	return jargon
})

// glossed returns the concepts whose terms the glossary puts into a phrase's words, and those that an equivalent of its one word names.
func (j *Judge) glossed(p *Phrase) (concepts []graph.ConceptNo) {
	for _, jargon := range jargonFor()[gist(p.words)] {
		concepts = append(concepts, j.vocab.Named(jargon)...)
	}
	if len(p.words) == 1 {
		for _, equivalent := range english.Equivalents(p.head().normal) {
			concepts = append(concepts, j.vocab.Named(equivalent)...)
		}
	}
	return concepts
}
