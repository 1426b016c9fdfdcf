package annotate

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/internal/english"
	"healthlex/internal/text"
)

// builder gathers the terms of a layer.
type builder struct {
	reader
	items []keyed[packedEntry]
	keys  []uint64 // for the filter
	// spellings holds every folded word of the terms, with its root.
	spellings map[string]uint64
	// asserted and sources are those of the concept being added.
	asserted []assertedEntry
	sources  []string
}

type assertedEntry struct {
	keyed[entry]
	sources uint64 // a bit for each of builder.sources
}

func compareAsserted(a, b assertedEntry) int {
	if a.key != b.key {
		return cmp.Compare(a.key, b.key)
	}
	return cmp.Or(cmp.Compare(a.value.signature, b.value.signature), cmp.Compare(a.value.shape, b.value.shape))
}

func newBuilder(cacheBits int) *builder {
	b := &builder{spellings: map[string]uint64{}}
	b.reader = newReader(cacheBits, func(token string) word {
		folded := foldToken(token)
		w := readFolded(token, folded)
		b.spellings[folded] = w.root
		return w
	})
	return b
}

func (b *builder) layer() layer {
	for _, root := range b.spellings {
		b.keys = append(b.keys, root)
	}
	return layer{entries: newTable(b.items), filter: newFilter(b.keys)}
}

func (b *builder) add(concept *graph.Concept) {
	b.asserted, b.sources = b.asserted[:0], b.sources[:0]
	for i := range concept.Synonyms {
		b.addTerm(concept.No, &concept.Synonyms[i])
	}
	slices.SortFunc(b.asserted, compareAsserted)
	for rest := b.asserted; len(rest) > 0; {
		merged := rest[0]
		for rest = rest[1:]; len(rest) > 0 && compareAsserted(merged, rest[0]) == 0; rest = rest[1:] {
			merged.value.flags |= rest[0].value.flags
			merged.value.scope = min(merged.value.scope, rest[0].value.scope)
			merged.sources |= rest[0].sources
		}
		merged.value.sources = uint8(bits.OnesCount64(merged.sources))
		b.items, b.keys = append(b.items, keyed[packedEntry]{merged.key, merged.value.pack()}), append(b.keys, merged.key)
	}
}

func (b *builder) addTerm(concept graph.ConceptNo, term *graph.Assertion) {
	b.read(term.Text)
	if len(b.tokens) == 0 {
		return
	}
	e := entry{concept: concept, scope: term.Scope, flags: b.flagsOf(term)}
	if b.isJunk(e) {
		return
	}
	if !slices.Contains(b.sources, term.Source) {
		b.sources = append(b.sources, term.Source)
	}
	source := uint64(1) << min(slices.Index(b.sources, term.Source), 63)
	put := func(key uint64, signature uint16, parting shape) {
		e.signature, e.shape = signature, parting
		b.asserted = append(b.asserted, assertedEntry{keyed[entry]{key, e}, source})
	}
	if key, implied, ok := b.impliedEntry(e); ok {
		b.asserted = append(b.asserted, assertedEntry{keyed[entry]{key, implied}, source})
	}
	p := b.wholePhrase()
	if e.is(acronym) {
		put(p.key(), b.caseSignature(0, len(b.tokens)-1), p.shape())
		return
	}
	put(p.key(), p.folded, p.shape())
	words, ok := b.wholeBag()
	if !ok {
		return
	}
	if e.is(quality) {
		words.order = shortHash(adjectiveOf(term.Text))
	}
	put(words.key(), words.forms, shape(words.order))
	e.flags &^= unabridged
	for i := range b.optionalWords() {
		rest := b.bagWithout(i)
		put(rest.key(), words.forms, shape(rest.order))
	}
}

// wholePhrase returns the phrase of the term just read, and notes its prefixes.
func (b *builder) wholePhrase() phrase {
	var p phrase
	for i := range b.tokens {
		if i > 0 {
			b.keys = append(b.keys, p.key())
		}
		p.add(&b.tokens[i], b.tokens[i].Gap)
	}
	return p
}

// adjectiveOf turns "Dizziness" into "dizzy".
func adjectiveOf(quality string) string {
	stem := strings.TrimSuffix(text.Fold(quality), "ness")
	if stem, ok := strings.CutSuffix(stem, "i"); ok {
		return stem + "y"
	}
	return stem
}

// flagsOf describes the term just read.
func (b *builder) flagsOf(term *graph.Assertion) termFlag {
	flags := setIf(term.Preferred, preferred) |
		setIf(term.Register == graph.Consumer && !term.Hidden, layTerm) |
		setIf(term.Source == graph.Curators, chosenByHand) |
		setIf(b.isAcronym(term), acronym) |
		setIf(strings.HasSuffix(term.Text, ")"), endsInBracket)
	flags |= setIf(!slices.ContainsFunc(b.tokens, func(t token) bool { return t.is(filler) && !t.is(stop) }), unabridged)
	for i := 1; i < len(b.tokens); i++ {
		t := &b.tokens[i]
		flags |= setIf(t.is(link|copula), linked) | setIf(t.Gap&(text.Comma|text.Open) != 0, inverted)
	}
	if w := &b.tokens[0]; len(b.tokens) == 1 {
		flags |= setIf(w.is(verbal), verbalTerm) | setIf(w.is(substituted), substitutedTerm) |
			setIf(strings.HasSuffix(term.Text, "ness"), quality)
	}
	return flags
}

// longestAcronym is in bytes, for those that are not one word: "M.S.", "A-T".
const longestAcronym = 5

// isAcronym tells "ALL", "Mg" and "CHARGE" from a label that merely shouts, such as "FEVER".
func (b *builder) isAcronym(term *graph.Assertion) bool {
	w := &b.tokens[0]
	if len(b.tokens) > 1 {
		return len(term.Text) <= longestAcronym && countCapitals(term.Text) > 1
	}
	if !w.is(capitals) {
		return w.length <= 2 && !w.is(lowerCase)
	}
	return term.Abbreviation || !term.Preferred && w.isEnglish() || w.length <= 4 && !w.is(health)
}

// isJunk reports whether the term just read would mostly match text that does not mean it.
func (b *builder) isJunk(e entry) bool {
	w := &b.tokens[0]
	switch {
	case e.is(chosenByHand):
		return false
	case !slices.ContainsFunc(b.tokens, func(t token) bool {
		return !t.is(stop) && !english.IsNumber(english.Normalize(text.Fold(b.text[t.Start:t.End])))
	}):
		return !e.is(acronym) || !w.is(capitals)
	case len(b.tokens) > 1:
		return w.is(modifier) && !slices.ContainsFunc(b.tokens, func(t token) bool { return !t.is(generic | modifier) })
	case e.is(acronym):
		return w.length == 1
	case w.length == 1 || w.is(generic) || w.is(adjectival) && w.isEnglish() && !e.is(preferred|layTerm) && strings.HasSuffix(b.text, "ic"):
		return true
	case w.is(health | nounOnly):
		return false
	case e.scope != graph.Exact:
		return w.level <= english.Everyday
	}
	return w.level == english.Common && !e.is(preferred|layTerm)
}
