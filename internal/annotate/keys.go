package annotate

import (
	"slices"

	"healthlex/internal/text"
)

// Keys returns a text's keys, sorted and distinct. They are the same for an
// annotator and all its overlaid copies, so they can be indexed once. See TermKeys.
func (a *Annotator) Keys(text string) []uint64 {
	s := a.scanner(text)
	defer s.release()
	keys, normals := make([]uint64, 0, 4*len(s.tokens)), s.normalWords()
	for i := range s.tokens {
		if t := &s.tokens[i]; !t.is(glue) && !t.breaksBag() {
			keys = append(keys, t.root, t.secondRoot())
		}
		keys = appendOpenings(keys, normals[i:])
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// TermKeys returns one or two sets of keys. If With adds or removes the term,
// or changes what is asserted of it, only a text whose Keys include every key of
// at least one set can be annotated differently. A term without words has no set.
func TermKeys(term string) [][]uint64 {
	r := newReader(1, readWord)
	r.read(term)
	if len(r.tokens) == 0 {
		return nil
	}
	openings := appendOpenings(nil, r.normalWords())
	sets := [][]uint64{openings[len(openings)-1:]}
	if _, ok := r.wholeBag(); ok {
		r.tokens = r.tokens[r.optionalWords():]
		var roots []uint64
		for i := range r.tokens {
			if t := &r.tokens[i]; !t.is(glue) {
				roots = append(roots, t.root)
			}
		}
		sets = append(sets, roots)
	}
	return sets
}

func (r *reader) normalWords() []string {
	words := make([]string, len(r.tokens))
	for i := range words {
		words[i] = text.Normalize(foldToken(r.span(i, i)))
	}
	return words
}

// openingBytes is how much of a literal match its key covers.
const openingBytes = 6

// appendOpenings appends a key for the opening letters of each phrase that
// starts with words[0]. Like a literal key, it ignores where the words break.
func appendOpenings(keys []uint64, words []string) []uint64 {
	var buffer [openingBytes]byte
	opening := buffer[:0]
	for i := 0; i < len(words) && len(opening) < openingBytes; i++ {
		opening = append(opening, words[i][:min(len(words[i]), openingBytes-len(opening))]...)
		keys = append(keys, mix(hashOf(opening)))
	}
	return keys
}
