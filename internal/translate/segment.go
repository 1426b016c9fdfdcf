package translate

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/internal/text"
	"healthlex/internal/wordlist"
)

// A segment indexes the terms of some concepts. Within it, concepts and terms
// count from zero in the order they came.
type segment struct {
	concepts []concept
	// texts, traits and wordsOf have an entry for each term.
	texts   []string
	traits  []traits
	wordsOf wordlist.Lists[uint32]
	langs   []string
	// rarity and conceptsOf have an entry for each of the normal words.
	words      wordlist.List
	rarity     []float32
	conceptsOf wordlist.Lists[uint32]
}

type concept struct {
	no       graph.ConceptNo
	termsEnd uint32
	// lightest is the least total rarity of the words of any of its terms.
	lightest float32
	// prior, in [0, 1), is how likely the concept is to be meant, other things equal.
	prior float32
}

type traits struct {
	lang   uint16 // an index into segment.langs
	scope  graph.Scope
	hidden bool
}

func (s *segment) termsOf(c uint32) (from, to uint32) {
	if c > 0 {
		from = s.concepts[c-1].termsEnd
	}
	return from, s.concepts[c].termsEnd
}

// rarityOf is a word's inverse concept frequency; an unknown word has the most.
func (s *segment) rarityOf(normal string) float32 {
	if no, ok := s.words.Find(normal); ok {
		return s.rarity[no]
	}
	return s.rarityAt(0)
}

// fewestConcepts is added to the count of concepts, so that in a small
// vocabulary a word that most of them have still outweighs a filler.
const fewestConcepts = 1000

func (s *segment) rarityAt(concepts int) float32 {
	return float32(math.Log(float64(len(s.concepts)+fewestConcepts) / (float64(concepts) + rarityDamp)))
}

// rarityDamp is added to a word's count of concepts, so that chance differences among rare words count little.
const rarityDamp = 5

// The evidence that a concept is often meant adds up from the logarithms of its
// numbers of questions, classes and terms, and from its having a lay term.
const (
	questionsEvidence = 0.5
	classesEvidence   = 0.6
	termsEvidence     = 0.3
	layEvidence       = 0.5
	evidenceHalf      = 2 // gives a prior of one half
)

func prior(c *graph.Concept, terms, questions int) float32 {
	evidence := questionsEvidence*math.Log1p(float64(questions)) +
		classesEvidence*math.Log(max(1, float64(len(c.Codes)))) + termsEvidence*math.Log(float64(terms))
	if slices.ContainsFunc(c.Synonyms, func(a graph.Assertion) bool { return a.Register == graph.Consumer }) {
		evidence += layEvidence
	}
	return float32(evidence / (evidence + evidenceHalf))
}

// newSegment indexes concepts. An overlay takes the rarity of words from its base.
func newSegment(concepts iter.Seq[*graph.Concept], popularity func(graph.ConceptNo) int, base *segment) *segment {
	b := builder{segment: &segment{}, tokens: map[string]token{}}
	for c := range concepts {
		if terms := b.addTerms(c); terms > 0 {
			b.concepts = append(b.concepts, concept{no: c.No, termsEnd: uint32(len(b.texts)), prior: prior(c, terms, popularity(c.No))})
		}
	}
	s := b.segment
	s.concepts, s.texts, s.traits = slices.Clone(s.concepts), slices.Clone(s.texts), slices.Clone(s.traits)
	b.indexWords()
	s.weigh(base)
	return s
}

type builder struct {
	*segment
	drafts wordlist.Builder
	// draftsOf holds each term's words by their draft numbers.
	draftsOf wordlist.Lists[uint32]
	tokens   map[string]token // by spelling, to normalise each only once
	scratch  []uint32
}

type token struct {
	draft uint32
	// minor marks a function word, unless it is in capitals as in "vitamin A".
	minor bool
}

// addTerms adds the best synonym of each language and spelling, and returns how many.
func (b *builder) addTerms(c *graph.Concept) int {
	type spelling struct{ lang, key string }
	start, added := len(b.texts), map[spelling]int{}
	for _, synonym := range c.Synonyms {
		key := spelling{cmp.Or(synonym.Lang, graph.English), graph.Key(synonym.Text)}
		if !slices.Contains(b.langs, key.lang) {
			b.langs = append(b.langs, key.lang)
		}
		t := traits{uint16(slices.Index(b.langs, key.lang)), synonym.Scope, synonym.Hidden}
		if no, ok := added[key]; ok {
			if old := b.traits[no]; old.hidden && !t.hidden || old.hidden == t.hidden && t.scope < old.scope {
				b.texts[no], b.traits[no] = synonym.Text, t
			}
		} else if words := b.draftWords(synonym.Text); len(words) > 0 {
			added[key] = len(b.texts)
			b.texts, b.traits = append(b.texts, synonym.Text), append(b.traits, t)
			b.draftsOf.Add(words...)
		}
	}
	return len(b.texts) - start
}

// draftWords returns a term's distinct words: the major ones, or all if it has
// none. The next call overwrites the result.
func (b *builder) draftWords(term string) []uint32 {
	b.scratch = b.scratch[:0]
	for _, minor := range []bool{false, true} {
		for t := range text.Tokens(term) {
			if w := b.token(term[t.Start:t.End]); w.minor == minor && len(b.scratch) < MaxWords && !slices.Contains(b.scratch, w.draft) {
				b.scratch = append(b.scratch, w.draft)
			}
		}
		if len(b.scratch) > 0 {
			break
		}
	}
	return b.scratch
}

func (b *builder) token(spelling string) token {
	t, ok := b.tokens[spelling]
	if !ok {
		folded := text.Fold(spelling)
		t = token{b.drafts.Add(normalize(folded)), isFunctionWord(folded) && spelling != strings.ToUpper(spelling)}
		b.tokens[spelling] = t
	}
	return t
}

func (b *builder) indexWords() {
	var numbers []uint32
	b.words, numbers = b.drafts.Build()
	b.wordsOf = wordlist.Group(len(b.texts), func(add func(uint32, uint32)) {
		for no := range uint32(len(b.texts)) {
			for _, draft := range b.draftsOf.At(no) {
				add(no, numbers[draft])
			}
		}
	})
	b.conceptsOf = wordlist.Group(b.words.Len(), func(add func(uint32, uint32)) {
		addedUpTo := make([]uint32, b.words.Len())
		for c := range uint32(len(b.concepts)) {
			from, to := b.termsOf(c)
			for _, w := range b.wordsOf.Across(wordlist.Span{From: from, To: to}) {
				if addedUpTo[w] <= c {
					addedUpTo[w] = c + 1
					add(w, c)
				}
			}
		}
	})
}

func (s *segment) weigh(base *segment) {
	s.rarity = make([]float32, s.words.Len())
	for no := range uint32(len(s.rarity)) {
		if base != nil {
			s.rarity[no] = base.rarityOf(s.words.Word(no))
		} else {
			s.rarity[no] = s.rarityAt(len(s.conceptsOf.At(no)))
		}
	}
	for c := range s.concepts {
		lightest := float32(math.Inf(1))
		for no, to := s.termsOf(uint32(c)); no < to; no++ {
			var total float32
			for _, w := range s.wordsOf.At(no) {
				total += s.rarity[w]
			}
			lightest = min(lightest, total)
		}
		s.concepts[c].lightest = lightest
	}
}
