package annotate

import (
	"iter"
	"slices"

	"healthlex/graph"
	"healthlex/internal/english"
)

// profile is what tends to stand near a concept in text.
type profile struct {
	// roots are the low halves of the roots of its names and definition, sorted.
	roots   []uint32
	parents []graph.ConceptNo
}

const maxProfileRoots = 32

func (p profile) has(root uint64) bool {
	_, ok := slices.BinarySearch(p.roots, uint32(root))
	return ok
}

// isTelling reports whether a word says something of a text's subject.
func (w *word) isTelling() bool {
	return !w.is(stop|glue|generic|numeric) && (w.level > english.Common || w.is(health))
}

func newProfiles(concepts iter.Seq[*graph.Concept], wanted map[graph.ConceptNo]bool) map[graph.ConceptNo]profile {
	profiles := make(map[graph.ConceptNo]profile, len(wanted))
	r := newReader(textCacheBits, readWord)
	var roots []uint32
	gather := func(text string) {
		if len(roots) == maxProfileRoots {
			return
		}
		r.read(text)
		for i := range r.tokens {
			if t := &r.tokens[i]; t.isTelling() && len(roots) < maxProfileRoots && !slices.Contains(roots, uint32(t.root)) {
				roots = append(roots, uint32(t.root))
			}
		}
	}
	for concept := range concepts {
		if !wanted[concept.No] {
			continue
		}
		roots = roots[:0]
		for i := range concept.Synonyms {
			gather(concept.Synonyms[i].Text)
		}
		gather(concept.Definition)
		slices.Sort(roots)
		profiles[concept.No] = profile{slices.Clone(roots), slices.Clone(concept.Parents)}
	}
	return profiles
}

// surroundings is what a text says apart from its ambiguous mentions.
type surroundings struct {
	concepts map[graph.ConceptNo]bool // mentioned without a rival
	roots    map[uint32]bool
}

// The weights of the evidence for one of a term's concepts. One word of context
// does not outweigh a label, nor do two an exact scope.
const (
	mentionedWeight = 64
	parentWeight    = 16
	wordWeight      = 8
	maxWords        = 5
	exactWeight     = 20
	asWrittenWeight = 6
	labelWeight     = 12
	maxSources      = 5
)

// support weighs the context for a match's concept, leaving out the match's own words.
func (s *scanner) support(m *match, around surroundings) int {
	about, score := s.profiles[m.entry.concept], 0
	if around.concepts[m.entry.concept] {
		score += mentionedWeight
	}
	if slices.ContainsFunc(about.parents, func(parent graph.ConceptNo) bool { return around.concepts[parent] }) {
		score += parentWeight
	}
	words, own := 0, s.tokens[m.first:m.last+1]
	for _, root := range about.roots {
		if around.roots[root] && !slices.ContainsFunc(own, func(t token) bool { return uint32(t.root) == root }) {
			words++
		}
	}
	return score + min(words, maxWords)*wordWeight
}

// standing weighs a match's term, whatever the context.
func (m *match) standing() int {
	score := min(int(m.entry.sources), maxSources)
	if m.entry.scope == graph.Exact {
		score += exactWeight
	}
	if m.asWritten {
		score += asWrittenWeight
	}
	if m.entry.is(preferred) {
		score += labelWeight
	}
	return score
}
