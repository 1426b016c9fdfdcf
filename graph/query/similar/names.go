package similar

// The encoder reads a misspelt word as another, and knows a rare name only by its looks. This file makes up for both.

import (
	"slices"
	"sort"
	"strings"

	"healthlex/internal/english"
	"healthlex/internal/text"
)

// respeltBytes is more of a text than the encoder reads.
const respeltBytes = 1000

// Respell returns the start of a text, with the docs' own word in place of each that is no English and seems a slip for it.
func (x *Index) Respell(s string) string {
	s = s[:min(len(s), respeltBytes)]
	var respelt strings.Builder
	written, repairs := 0, 0
	for token := range text.Tokens(s) {
		folded := text.Fold(s[token.Start:token.End])
		if repairs == mostRepairs || english.LevelOf(folded) != english.Unknown || !isName(folded) {
			continue
		}
		docs := 0
		if no, ok := x.find(english.Normalize(folded)); ok {
			docs = len(x.docsOf.At(no))
		}
		if docs > rareDocs {
			continue
		}
		repairs++
		if no, ok := x.repair(folded, docs); ok {
			respelt.WriteString(s[written:token.Start] + x.words.Word(no))
			written = token.End
		}
	}
	return respelt.String() + s[written:]
}

// isName reports whether a word is beyond everyday English in any form, as the names of drugs and diseases are.
// One that has an equivalent, as "swollen" has, may be put otherwise and so is none.
func isName(folded string) bool {
	if len(folded) < shortestRepair || strings.ContainsFunc(folded, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return false
	}
	normal := english.Normalize(folded)
	return min(english.LevelOf(folded), english.LevelOf(normal)) >= english.Familiar && english.Equivalents(normal) == nil
}

// LacksNames reports whether the text has such words, and a doc none of them in any form.
func (w Weights) LacksNames(no uint32) bool {
	return len(w.query.names) > 0 && !slices.ContainsFunc(w.query.names, func(name typedWord) bool { return w.hasAny(no, name.forms) })
}

// Spread is how many topics have a normal word, counted up to most.
func (x *Index) Spread(normal string, most int) (topics int) {
	no, ok := x.find(normal)
	if !ok {
		return most // it is too slight to be indexed
	}
	var end uint32
	for _, p := range x.docsOf.At(no) {
		if doc := uint32(p >> 8); doc >= end {
			if topics++; topics == most {
				break
			}
			end = x.topics[sort.Search(len(x.topics), func(i int) bool { return x.topics[i].to > doc })].to
		}
	}
	return topics
}
