package annotate

import (
	"slices"

	"healthlex/graph"
)

// entry is one concept's term under one key. It depends on nothing but what is
// asserted of the terms with that key, which Keys relies on.
type entry struct {
	concept graph.ConceptNo
	// signature tells apart the texts that share a key. Under a literal key it
	// hashes the folded words, or an acronym's letters; under a loose key it
	// is the bag's forms.
	signature uint16
	// shape is the term's breaks and punctuation under a literal key. Under a loose
	// key it is the bag's order, or the hash of a quality's adjective.
	shape   shape
	flags   termFlag
	scope   graph.Scope
	sources uint8
}

type termFlag uint16

const (
	preferred       termFlag = 1 << iota // a label, or a source's first choice
	layTerm                              // a consumer term
	acronym                              // its case matters
	endsInBracket                        // "Fever (finding)"
	linked                               // "pain in the chest"
	inverted                             // "Pain, Chest"
	verbalTerm                           // one word, with trait verbal
	substitutedTerm                      // one word, with trait substituted
	quality                              // one word, ending in -ness
	unabridged                           // its loose key leaves out function words only, and neither "morphology" nor an optional word
	chosenByHand                         // a curator's term, which is never thought junk
)

func (e entry) is(f termFlag) bool { return e.flags&f != 0 }

// packedEntry is an entry as a table holds it. The table is most of an annotator's memory.
type packedEntry [6]uint16

// The places of scope and sources, above the flags.
const (
	scopeShift   = 11
	sourcesShift = 13
)

func (e entry) pack() packedEntry {
	rest := uint16(e.flags) | uint16(e.scope)<<scopeShift | uint16(min(e.sources, maxSources))<<sourcesShift
	return packedEntry{uint16(e.concept), uint16(e.concept >> 16), e.signature, uint16(e.shape), uint16(e.shape >> 16), rest}
}

func (p packedEntry) unpack() entry {
	return entry{
		concept: graph.ConceptNo(p[0]) | graph.ConceptNo(p[1])<<16, signature: p[2], shape: shape(p[3]) | shape(p[4])<<16,
		flags: termFlag(p[5] % (1 << scopeShift)), scope: graph.Scope(p[5] % (1 << sourcesShift) >> scopeShift), sources: uint8(p[5] >> sourcesShift),
	}
}

// layer is a searchable set of terms.
type layer struct {
	entries table[packedEntry]
	// filter holds the keys of entries, the prefixes of literal keys, and the roots of loose ones.
	filter filter
}

// ambiguous returns the concepts that context may have to vouch for: those that
// share a key with another, and those with an acronym.
func (l *layer) ambiguous() map[graph.ConceptNo]bool {
	concepts := map[graph.ConceptNo]bool{}
	for i := range len(l.entries.starts) - 1 {
		bucket := l.entries.bucket(uint64(i))
		for _, a := range bucket {
			e := a.value.unpack()
			rival := func(b slot[packedEntry]) bool { return a.check == b.check && e.concept != b.value.unpack().concept }
			if e.is(acronym) || slices.ContainsFunc(bucket, rival) {
				concepts[e.concept] = true
			}
		}
	}
	return concepts
}
