package annotate

import (
	"iter"
	"maps"
	"slices"

	"healthlex/graph"
	"healthlex/internal/english"
	"healthlex/internal/packed"
	"healthlex/internal/text"
)

// profile is what tends to stand near a concept in text: the low bits of the
// roots in its names and definition.
type profile []uint16

const maxProfileRoots = 24

func (p profile) has(root uint64) bool { return slices.Contains(p, uint16(root)) }

// profiles holds those of the ambiguous concepts.
type profiles struct {
	concepts []graph.ConceptNo // sorted
	roots    packed.Lists[uint16]
}

func (p *profiles) of(concept graph.ConceptNo) profile {
	i, ok := slices.BinarySearch(p.concepts, concept)
	if !ok {
		return nil
	}
	return p.roots.At(uint32(i))
}

// alike reports whether two concepts' names start with much the same words, as those of one meaning in two sources do.
func (p *profiles) alike(a, b graph.ConceptNo) bool {
	const first = 4
	ours, theirs, shared := p.of(a), p.of(b), 0
	for _, root := range ours[:min(len(ours), first)] {
		if slices.Contains(theirs, root) {
			shared++
		}
	}
	return shared >= min(2, len(ours), len(theirs)) || ours[0] == theirs[0]
}

// isTelling reports whether a word says something of a text's subject.
func (w *word) isTelling() bool {
	return !w.is(stop|glue|generic|numeric) && (w.level > english.Common || w.is(health))
}

func newProfiles(concepts iter.Seq[*graph.Concept], wanted map[graph.ConceptNo]bool, r *reader) profiles {
	p := profiles{concepts: slices.Sorted(maps.Keys(wanted))}
	all := make([]profile, len(wanted))
	for concept := range concepts {
		if at, ok := slices.BinarySearch(p.concepts, concept.No); ok {
			for i := range concept.Synonyms {
				all[at] = r.appendTelling(all[at], concept.Synonyms[i].Text)
			}
			all[at] = r.appendTelling(all[at], concept.Definition)
		}
	}
	p.roots = packed.Group(len(all), func(add func(uint32, uint16)) {
		for at, roots := range all {
			for _, root := range roots {
				add(uint32(at), root)
			}
		}
	})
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
	read     bool
	concepts []graph.ConceptNo    // mentioned without a rival, sorted
	roots    [1 << 16 / 64]uint64 // a bit for each short root
}

func (a *surroundings) mentions(concept graph.ConceptNo) bool {
	_, ok := slices.BinarySearch(a.concepts, concept)
	return ok
}

// surroundings reads them on first use, since most texts have nothing to ask of them.
func (s *scanner) surroundings() *surroundings {
	if s.around.read {
		return &s.around
	}
	s.around = surroundings{read: true, concepts: s.around.concepts[:0]}
	for rivals := range spans(s.matches) {
		for i := range rivals {
			if m := &rivals[i]; m.listing == 0 && m.confidence >= trusted && (len(rivals) == 1 || m.first < m.last && m.entry.is(preferred)) {
				s.around.concepts = append(s.around.concepts, m.entry.concept)
			}
		}
	}
	slices.Sort(s.around.concepts)
	for i := range s.tokens {
		if t := &s.tokens[i]; t.isTelling() {
			s.around.roots[uint16(t.root)/64] |= 1 << (t.root % 64)
		}
	}
	return &s.around
}

// The weights of the evidence for one of a term's concepts. No context outweighs
// an exact scope, or a label that can have no other sense. One word of context
// does not outweigh any label.
const (
	mentionedWeight  = 64
	parentWeight     = 16
	wordWeight       = 8
	maxWords         = 5
	exactWeight      = 400
	plainLabelWeight = 200
	asWrittenWeight  = 6
	labelWeight      = 12
	unabridgedWeight = 100
	maxSources       = 5
)

// support weighs the context for a match's concept, leaving out the match's own words.
func (s *scanner) support(m *match) int {
	around, about, score := s.surroundings(), s.profiles.of(m.entry.concept), 0
	if around.mentions(m.entry.concept) {
		score += mentionedWeight
	}
	if slices.ContainsFunc(s.hierarchy.parentsOf(m.entry.concept), around.mentions) {
		score += parentWeight
	}
	words, own := 0, s.tokens[m.first:m.last+1]
	for _, root := range about {
		if around.roots[root/64]>>(root%64)&1 != 0 && !slices.ContainsFunc(own, func(t token) bool { return uint16(t.root) == root }) {
			words++
		}
	}
	return score + min(words, maxWords)*wordWeight
}

// standing weighs a match's term, whatever the context.
func (s *scanner) standing(m *match) int {
	score := min(int(m.entry.sources), maxSources)
	if m.entry.scope == graph.Exact {
		score += exactWeight
	}
	if m.listing != 0 && m.entry.is(chosenByHand) {
		score += exactWeight // a curator knows better than the inventory
	}
	if m.fit > literal && m.entry.is(unabridged) {
		score += unabridgedWeight
	}
	if m.asWritten {
		score += asWrittenWeight
	}
	if m.entry.is(preferred) {
		score += labelWeight
		if m.fit == literal && !m.entry.is(acronym) && (m.first < m.last || !s.tokens[m.first].isEnglish()) {
			score += plainLabelWeight
			if m.asWritten {
				score += maxWords * wordWeight // no words make "cyclosporine" the class of cyclosporins
			}
		}
	}
	return score
}
