package annotate

// An annotator of a few concepts reads a text as that of a whole vocabulary
// does, if it has all that the text asks for. Filer gives the keys under which
// to store terms and texts, and Asks those to fetch.

import (
	"maps"
	"slices"

	"healthlex/graph"
)

// Filer gives keys that depend on no vocabulary. It is not safe for concurrent use.
type Filer struct {
	terms *builder
	texts reader
	// newWords are the keys of the words first met in the current term.
	newWords []uint64
	rare     map[string]bool
}

// NewFiler returns a filer that has met no word.
func NewFiler() *Filer {
	f := &Filer{terms: newBuilder(termCacheBits), rare: map[string]bool{}}
	learn := f.terms.analyse
	f.terms.analyse = func(token string) word {
		known := len(f.terms.spellings)
		w := learn(token)
		if len(f.terms.spellings) > known {
			if f.newWords = append(f.newWords, w.root); isCorrectable(foldToken(token)) {
				f.newWords = append(f.newWords, mix(consonantSum(soundOf(foldToken(token)))))
			}
		}
		return w
	}
	f.texts = newReader(textCacheBits, func(token string) word {
		w := readWord(token)
		if typed, ok := w.mayBeMisspelt(foldToken(token)); ok {
			w.traits, f.rare[typed] = w.traits|rareWord, true
		}
		return w
	})
	return f
}

// Term appends a term's keys to dst. It also returns, until the next call, the
// keys of those words that no earlier term had: one term is enough to make a word known.
func (f *Filer) Term(dst []uint64, term *graph.Assertion) (keys, words []uint64) {
	b := f.terms
	b.asserted, b.keys, f.newWords = b.asserted[:0], b.keys[:0], f.newWords[:0]
	if b.addTerm(0, term); len(b.asserted) > 0 {
		openings := b.appendOpenings(dst, 0)
		dst = append(dst, openings[len(openings)-1])
		for _, loose := range b.asserted[1:] {
			dst = append(dst, loose.key)
		}
	}
	return dst, f.newWords
}

// AnyTerm appends every key that a term can have, whatever is asserted of it.
func (f *Filer) AnyTerm(dst []uint64, text string) []uint64 {
	dst, _ = f.Term(dst, &graph.Assertion{Synonym: graph.Synonym{Text: text, Preferred: true}, Source: graph.Curators})
	return dst
}

// Text appends a text's keys to dst, as Keys gives them where no word is corrected.
func (f *Filer) Text(dst []uint64, text string) []uint64 {
	f.texts.read(text)
	for i := range f.texts.tokens {
		t := &f.texts.tokens[i]
		if dst = t.appendKeys(dst); t.is(rareWord) {
			dst = append(dst, rareKey(t.root))
		}
	}
	return dst
}

// rareKey marks a word that is corrected unless the vocabulary has its root.
func rareKey(root uint64) uint64 { return mix(root + 2) }

// RareWords returns, in order, the texts' words that some vocabulary could correct.
func (f *Filer) RareWords() []string { return slices.Sorted(maps.Keys(f.rare)) }

// openingLetters is how much of a term its opening key covers. It bounds the keys that a text asks for.
const openingLetters = 24

// appendOpenings appends a key for each phrase that starts with a token, up to
// the first that is too long. Like a literal key, it ignores where words break.
func (r *reader) appendOpenings(keys []uint64, first int) []uint64 {
	var letters uint64
	for i, room := first, openingLetters; i < len(r.tokens) && room > 0; i++ {
		t := &r.tokens[i]
		if int(t.length) <= room {
			letters = letters*t.shift + t.normal
		} else {
			for _, letter := range []byte(r.normal(i)[:room]) {
				letters = letters*hashBase + uint64(letter)
			}
		}
		keys, room = append(keys, literalKey(letters)), room-int(t.length)
	}
	return keys
}

// Asked holds keys that a Filer gives. Roots, Sounds and Terms are each final
// once the annotator has what those before it ask for.
type Asked struct {
	// Roots are the keys of the words that would spare a text's own from correction.
	Roots   []uint64
	Terms   []uint64
	unknown []string
}

// Sounds returns the keys of the words to which the texts' could be corrected.
func (a *Asked) Sounds() (keys []uint64) {
	for _, typed := range slices.Compact(slices.Sorted(slices.Values(a.unknown))) {
		sound := soundOf(typed)
		keys = append(keys, mix(consonantSum(sound)))
		for sum := range sumsNear(sound) {
			keys = append(keys, mix(sum))
		}
	}
	return keys
}

// Asks adds the keys of whatever could change how a text is annotated.
func (a *Annotator) Asks(text string, asked *Asked) {
	s := a.scanner(text)
	defer s.release()
	for i := range s.tokens {
		asked.Terms = append(s.appendOpenings(asked.Terms, i), mix(s.tokens[i].root))
		w := readWord(s.span(i, i))
		typed, rare := w.mayBeMisspelt(foldToken(s.span(i, i)))
		if !rare {
			continue
		}
		if asked.Roots = append(asked.Roots, w.root); !a.lexicon.roots.has(w.root) {
			asked.unknown = append(asked.unknown, formsOf(typed)...)
		}
	}
	s.matchLiteral()
	open := *a // has every word, and so tries every bag
	open.overlay.filter = filter{^uint64(0)}
	s.Annotator, s.asked = &open, []uint64{}
	s.matchLoose()
	s.matchCoordinated()
	asked.Terms = append(asked.Terms, s.asked...)
}
