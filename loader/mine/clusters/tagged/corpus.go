// Package tagged holds text as words with their parts of speech, read from
// CoNLL-U or tagged here if it is English.
//
// Taggers differ on hyphens, so every compound is held as its parts: "IL-2",
// "IL - 2" and three tokens of CoNLL-U are all the words "IL" and "2" with a
// hyphen for the gap between them. Each part has the tag of the whole.
package tagged

import (
	"fmt"
	"iter"
	"strings"
	"unicode/utf8"

	"healthlex/graph"
)

const (
	// MaxWords is the longest corpus, punctuation included.
	MaxWords = 30_000_000
	// maxSentence is the most words in a sentence; a longer one is cut in pieces.
	maxSentence = 250
)

// Tag is a universal part of speech.
type Tag string

// The tags that grammars and contexts look for.
const (
	Adjective   Tag = "ADJ"
	Preposition Tag = "ADP"
	Auxiliary   Tag = "AUX"
	Conjunction Tag = "CCONJ"
	Determiner  Tag = "DET"
	Noun        Tag = "NOUN" // proper nouns too
	Number      Tag = "NUM"
	Particle    Tag = "PART"
	Pronoun     Tag = "PRON"
	Punctuation Tag = "PUNCT"
	Verb        Tag = "VERB"
	Other       Tag = "X"
)

// Word is a word as one place in the text has it.
type Word struct {
	// Form is as written and Lower in lower case. Lemma is the tagger's, or empty.
	Form, Lower, Lemma string
	// Base is the same for all the word's inflections. In English it is a
	// stem, not fit to be shown.
	Base string
	Tag  Tag
	// Gap is what stands before the next word.
	Gap string
	Inflection
}

// Inflection holds the values of Universal Dependencies, or "" where unknown.
type Inflection struct {
	Case, Number, Gender, Degree, VerbForm string
}

// Joined reports whether the next word is part of the same compound.
func (w *Word) Joined() bool { return w.Gap != "" && w.Gap != " " }

// Coordinates reports whether this is a comma or a conjunction, which join the items of a list.
func (w *Word) Coordinates() bool { return w.Tag == Conjunction || w.Form == "," }

// IsBoundary reports whether this is the mark between two sentences.
func (w *Word) IsBoundary() bool { return w.Tag == "" }

// Span is the words from Start up to End, within one sentence.
type Span struct{ Start, End int32 }

// Corpus is a run of sentences with a boundary before and after each.
type Corpus struct {
	Lang string
	// text indexes words, whose first is the boundary.
	text   []int32
	words  []Word
	number map[Word]int32
	// lower holds the forms that were seen in lower case.
	lower map[string]bool
}

// NewCorpus returns an empty corpus.
func NewCorpus(lang string) *Corpus {
	return &Corpus{Lang: lang, text: []int32{0}, words: []Word{{}}, number: map[Word]int32{}, lower: map[string]bool{}}
}

// Len counts words and boundaries.
func (c *Corpus) Len() int32 { return int32(len(c.text)) }

// At returns the word or boundary at a position. It must not be changed.
func (c *Corpus) At(i int32) *Word { return &c.words[c.text[i]] }

// Words returns a copy of a span's words.
func (c *Corpus) Words(s Span) []Word {
	words := make([]Word, 0, s.End-s.Start)
	for i := s.Start; i < s.End; i++ {
		words = append(words, *c.At(i))
	}
	return words
}

// Sentences yields the sentences in order.
func (c *Corpus) Sentences() iter.Seq[Span] {
	return func(yield func(Span) bool) {
		for start := int32(1); start < c.Len(); {
			sentence := c.SentenceAt(start)
			if !yield(sentence) {
				return
			}
			start = sentence.End + 1
		}
	}
}

// SentenceAt returns the sentence that holds the word at a position.
func (c *Corpus) SentenceAt(i int32) Span {
	s := Span{i, i}
	for c.text[s.Start-1] != 0 {
		s.Start--
	}
	for c.text[s.End] != 0 {
		s.End++
	}
	return s
}

// Lexicon returns the most frequent reading of each word in lower case.
func (c *Corpus) Lexicon() map[string]*Word {
	return c.commonest(func(w *Word) string { return w.Lower })
}

// BaseWords returns a word to show for each base form.
func (c *Corpus) BaseWords() map[string]string {
	shown := map[string]string{}
	for base, word := range c.commonest(func(w *Word) string { return w.Base }) {
		shown[base] = base
		if c.Lang == graph.English {
			shown[base] = word.Lower
		}
	}
	return shown
}

func (c *Corpus) commonest(key func(*Word) string) map[string]*Word {
	counts := make([]int, len(c.words))
	for _, no := range c.text {
		counts[no]++
	}
	words, best := map[string]*Word{}, map[string]int{}
	for no, count := range counts {
		if k := key(&c.words[no]); count > best[k] {
			words[k], best[k] = &c.words[no], count
		}
	}
	return words
}

// IsCommon reports whether a word owes any capital to its place: its lemma is
// in lower case, or the corpus has it so elsewhere.
func (c *Corpus) IsCommon(w *Word) bool {
	_, size := utf8.DecodeRuneInString(w.Form)
	return size < len(w.Form) && w.Form[size:] == graph.Key(w.Form[size:]) && (c.lower[w.Lower] || w.Lemma != "" && w.Lemma == graph.Key(w.Lemma))
}

// Text writes words out as the corpus had them.
func Text(words []Word) string {
	var b strings.Builder
	for i := range words {
		b.WriteString(words[i].Form)
		if i+1 < len(words) {
			b.WriteString(words[i].Gap)
		}
	}
	return b.String()
}

// add takes a sentence of tokens that have neither Lower nor Base yet.
func (c *Corpus) add(tokens []Word) error {
	if len(c.text)+len(tokens) > MaxWords {
		return fmt.Errorf("found more than %d words, which is the most that one clustering reads: give it a sample of the text", MaxWords)
	}
	words := splitCompounds(tokens)
	for i, word := range words {
		last := i+1 == len(words) || (i+1)%maxSentence == 0
		if last {
			word.Gap = ""
		}
		c.text = append(c.text, c.intern(word))
		if last {
			c.text = append(c.text, 0)
		}
	}
	return nil
}

func (c *Corpus) intern(word Word) int32 {
	no, ok := c.number[word]
	if !ok {
		word.Form, word.Lemma = strings.Clone(word.Form), strings.Clone(word.Lemma)
		no = int32(len(c.words))
		c.number[word] = no
		c.words = append(c.words, complete(word, c.Lang))
		if c.words[no].Lower == word.Form {
			c.lower[word.Form] = true
		}
	}
	return no
}

func complete(word Word, lang string) Word {
	word.Lower = graph.Key(word.Form)
	switch {
	case lang == graph.English:
		word.Base = englishBase(word)
	case word.Lemma != "":
		word.Base = graph.Key(word.Lemma)
	default:
		word.Base = word.Lower
	}
	return word
}
