package annotate

import (
	"iter"
	"slices"

	"healthlex/graph"
	"healthlex/internal/english"
	"healthlex/internal/text"
	"healthlex/internal/wordlist"
)

// profile is what tends to stand near a concept in text.
type profile struct {
	roots   []uint16 // the low bits of the roots in its names and definition
	parents []graph.ConceptNo
}

const maxProfileRoots = 24

func (p profile) has(root uint64) bool { return slices.Contains(p.roots, uint16(root)) }

// profiles holds those of the ambiguous concepts.
type profiles struct {
	index   map[graph.ConceptNo]uint32
	roots   wordlist.Lists[uint16]
	parents wordlist.Lists[graph.ConceptNo]
}

func (p *profiles) of(concept graph.ConceptNo) profile {
	i, ok := p.index[concept]
	if !ok {
		return profile{}
	}
	return profile{p.roots.At(i), p.parents.At(i)}
}

// isTelling reports whether a word says something of a text's subject.
func (w *word) isTelling() bool {
	return !w.is(stop|glue|generic|numeric) && (w.level > english.Common || w.is(health))
}

func newProfiles(concepts iter.Seq[*graph.Concept], wanted map[graph.ConceptNo]bool, r *reader) profiles {
	p := profiles{index: make(map[graph.ConceptNo]uint32, len(wanted))}
	var roots []uint16
	for concept := range concepts {
		if !wanted[concept.No] {
			continue
		}
		roots = roots[:0]
		for i := range concept.Synonyms {
			roots = r.appendTelling(roots, concept.Synonyms[i].Text)
		}
		p.index[concept.No] = uint32(p.roots.Len())
		p.roots.Add(r.appendTelling(roots, concept.Definition)...)
		p.parents.Add(concept.Parents...)
	}
	return p
}

// appendTelling adds the new telling roots of s to a profile's, while there is room.
func (r *reader) appendTelling(roots []uint16, s string) []uint16 {
	for t := range text.Tokens(s) {
		if len(roots) == maxProfileRoots {
			break
		}
		if w := r.word(s[t.Start:t.End]); w.isTelling() && !slices.Contains(roots, uint16(w.root)) {
			roots = append(roots, uint16(w.root))
		}
	}
	return roots
}

// surroundings is what a text says apart from its ambiguous mentions.
type surroundings struct {
	concepts []graph.ConceptNo    // mentioned without a rival, sorted
	roots    [1 << 16 / 64]uint64 // a bit for each short root
}

func (a *surroundings) mentions(concept graph.ConceptNo) bool {
	_, ok := slices.BinarySearch(a.concepts, concept)
	return ok
}

func (s *scanner) readSurroundings() {
	s.around = surroundings{concepts: s.around.concepts[:0]}
	for rivals := range spans(s.matches) {
		if len(rivals) == 1 {
			s.around.concepts = append(s.around.concepts, rivals[0].entry.concept)
		}
	}
	slices.Sort(s.around.concepts)
	for i := range s.tokens {
		if t := &s.tokens[i]; t.isTelling() {
			s.around.roots[uint16(t.root)/64] |= 1 << (t.root % 64)
		}
	}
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
func (s *scanner) support(m *match) int {
	about, score := s.profiles.of(m.entry.concept), 0
	if s.around.mentions(m.entry.concept) {
		score += mentionedWeight
	}
	if slices.ContainsFunc(about.parents, s.around.mentions) {
		score += parentWeight
	}
	words, own := 0, s.tokens[m.first:m.last+1]
	for _, root := range about.roots {
		if s.around.roots[root/64]>>(root%64)&1 != 0 && !slices.ContainsFunc(own, func(t token) bool { return uint16(t.root) == root }) {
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
