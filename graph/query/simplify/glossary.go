package simplify

// English's glossary and the long forms of its abbreviations are made the concepts
// of an annotator of their own, which so chooses an abbreviation's sense among all
// that are listed, whatever is loaded.

import (
	"slices"
	"strings"
	"sync"

	"healthlex/graph"
	"healthlex/graph/query/annotate"
	"healthlex/internal/english"
)

// entry is one spelling in the glossary. A long form that is plain already has no plain words.
type entry struct {
	spelling, plain string
	reach           english.Reach
}

type glosses struct {
	annotator *annotate.Annotator
	// entries are by concept. Those of one differ only in inflection.
	entries [][]entry
	// qualifiers leave the word after them its own meaning, and easy are the words of the glosses. Both are normal words.
	qualifiers, easy map[string]bool
	// jargon holds the terms of one word, folded.
	jargon map[string]bool
}

var glossary = sync.OnceValue(func() *glosses {
	g := &glosses{qualifiers: english.NormalSet("degrees-and-sides"), easy: english.NormalSet("well-known"), jargon: map[string]bool{}}
	var concepts []*graph.Concept
	numbers := map[string]int{}
	add := func(e entry) {
		key := letters(e.spelling)
		no, ok := numbers[key]
		if !ok {
			no, numbers[key] = len(concepts), len(concepts)
			concepts, g.entries = append(concepts, &graph.Concept{No: graph.ConceptNo(no)}), append(g.entries, nil)
		}
		g.entries[no] = append(g.entries[no], e)
		// As a curator's, a term matches however everyday its words are.
		concepts[no].Synonyms = append(concepts[no].Synonyms, graph.Assertion{Synonym: graph.Synonym{Text: e.spelling}, Source: graph.Curators})
	}
	for _, gloss := range english.Glossary() {
		for _, spelling := range gloss.Spellings {
			add(entry{spelling, gloss.Plain, gloss.Reach})
			if g.jargon[english.Fold(spelling)] = true; gloss.Reach == english.Qualifier {
				g.qualifiers[letters(spelling)] = true
			}
		}
		for _, word := range english.NormalWords(gloss.Plain) {
			g.easy[word] = true
		}
	}
	for _, form := range english.Forms() {
		for _, sense := range form.Senses {
			if form.Abbreviation && len(sense.Wordings) > 0 {
				add(entry{spelling: sense.Wordings[0]})
			}
		}
	}
	g.annotator = annotate.New(slices.Values(concepts))
	return g
})

// letters is what a phrase shares with its inflections, however its words are parted.
func letters(phrase string) string { return strings.Join(english.NormalWords(phrase), "") }

// find returns the spans of a text that are entries or stand for them. They may overlap.
func (g *glosses) find(s string) (pieces []piece) {
	for _, m := range g.annotator.Annotate(s, annotate.Options{Nested: true}) {
		if m.Confidence < nearlyCertain || m.Approximate || m.Interrupted {
			continue
		}
		if e := g.entryFor(s[m.StartByte:m.EndByte], m); e != nil {
			pieces = append(pieces, piece{start: m.StartByte, end: m.EndByte, entry: e, abbreviated: m.Abbreviated})
		}
	}
	return pieces
}

// entryFor takes an entry as it is spelt, else in the plural or in British spelling.
// Other endings make other words: a guard is no "guarding", nor "infiltrated" an infiltrate, nor a blast one of "blasts".
func (g *glosses) entryFor(written string, m annotate.Mention) *entry {
	entries := g.entries[m.Concept]
	if m.Abbreviated {
		return &entries[0]
	}
	if i := slices.IndexFunc(entries, func(e entry) bool { return strings.EqualFold(e.spelling, written) }); i >= 0 {
		return &entries[i]
	}
	isVerbal := func(s string) bool {
		s = strings.ToLower(s)
		return strings.HasSuffix(s, "ed") || strings.HasSuffix(s, "ing")
	}
	for i := range entries {
		e := &entries[i]
		if letters(written) == letters(e.spelling) && isVerbal(written) == isVerbal(e.spelling) && !isSingularOf(written, e.spelling) {
			return e
		}
	}
	return nil
}

// isSingularOf judges by their endings alone whether one phrase is in the singular and another in the plural.
func isSingularOf(one, other string) bool {
	one, other = strings.ToLower(one), strings.ToLower(other)
	return strings.HasSuffix(other, "s") && !strings.HasSuffix(one, "s") || strings.HasSuffix(other, "i") && strings.HasSuffix(one, "us")
}

// isEasy reports whether a patient can be expected to know every word of a phrase.
func (g *glosses) isEasy(phrase string) bool {
	return !slices.ContainsFunc(english.FoldedWords(phrase), func(word string) bool {
		normal := english.Normalize(word)
		return !g.easy[normal] && (g.jargon[word] || g.jargon[strings.TrimSuffix(word, "s")] ||
			!english.IsEveryday(word) && !english.IsEveryday(normal) && !english.IsNumber(normal) && !english.IsStop(word))
	})
}
