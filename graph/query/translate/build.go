package translate

import (
	"iter"
	"math"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/query/relevance"
	"healthlex/graph/query/terms"
	"healthlex/graph/semtype"
	"healthlex/internal/english"
	"healthlex/internal/packed"
	"healthlex/internal/wordlist"
)

// newSegment indexes concepts. An overlay takes the rarity of words from its base.
func newSegment(concepts iter.Seq[*graph.Concept], popularity func(graph.ConceptNo) int, base *segment) *segment {
	b := builder{segment: &segment{}, tokens: map[string]token{}, added: map[spelling]int{}}
	for c := range concepts {
		if b.addTerms(c) > 0 {
			b.concepts = append(b.concepts, concept{
				no: c.No, termsEnd: uint32(len(b.traits)), prior: prior(c, popularity(c.No)), groups: semtype.SetOf(c.Groups...), relevance: relevance.Of(c),
				nameWords: uint8(min(strings.Count(c.Name, " ")+1, MaxWords)),
			})
		}
	}
	s := b.segment
	s.concepts, s.traits = slices.Clone(s.concepts), slices.Clone(s.traits)
	b.indexWords()
	s.weigh(base)
	return s
}

type builder struct {
	*segment
	drafts wordlist.Builder
	// draftsOf holds each term's words by their draft numbers.
	draftsOf packed.Lists[uint32]
	tokens   map[string]token // by spelling, to normalise each only once
	added    map[spelling]int // the terms of one concept
	scratch  []uint32
}

type spelling struct {
	lang uint8
	key  string
}

type token struct {
	draft uint32
	// minor marks a function word, unless it is in capitals as in "vitamin A".
	minor bool
}

// addTerms adds the best synonym of each language and spelling, and returns how many.
func (b *builder) addTerms(c *graph.Concept) int {
	clear(b.added)
	for i, s := range c.Synonyms[:min(len(c.Synonyms), terms.MaxSynonyms)] {
		t := traits{uint16(i), b.langs.Add(s.Lang), standingOf(s.Synonym)}
		key := spelling{t.lang, graph.Key(s.Text)}
		if no, ok := b.added[key]; ok {
			old := b.traits[no]
			if hidden := c.Synonyms[old.synonym].Hidden; hidden && !s.Hidden || hidden == s.Hidden && t.standing < old.standing {
				b.traits[no] = t
			}
		} else if words := b.draftWords(s.Text); len(words) > 0 {
			b.added[key], b.traits = len(b.traits), append(b.traits, t)
			b.draftsOf.Add(words...)
		}
	}
	return len(b.added)
}

// draftWords returns a term's distinct words: the major ones, or all if it has
// none. The next call overwrites the result.
func (b *builder) draftWords(term string) []uint32 {
	b.scratch = b.scratch[:0]
	for _, minor := range []bool{false, true} {
		for t := range english.Words(term) {
			if w := b.token(t.Spelling); w.minor == minor && len(b.scratch) < MaxWords && !slices.Contains(b.scratch, w.draft) {
				b.scratch = append(b.scratch, w.draft)
			}
		}
		if len(b.scratch) > 0 {
			break
		}
	}
	return b.scratch
}

func (b *builder) token(written string) token {
	t, ok := b.tokens[written]
	if !ok {
		folded := english.Fold(written)
		t = token{b.drafts.Add(normalOf(written, folded)), english.IsIdle(folded) && written != strings.ToUpper(written)}
		b.tokens[written] = t
	}
	return t
}

func (b *builder) indexWords() {
	var numbers []uint32
	b.words, numbers = b.drafts.Build()
	b.wordsOf = packed.Group(len(b.traits), func(add func(uint32, uint32)) {
		for no := range uint32(len(b.traits)) {
			for _, draft := range b.draftsOf.At(no) {
				add(no, numbers[draft])
			}
		}
	})
	b.conceptsOf = packed.Group(b.words.Len(), func(add func(uint32, uint32)) {
		addedUpTo := make([]uint32, b.words.Len())
		for c := range uint32(len(b.concepts)) {
			from, to := b.termsOf(c)
			for _, w := range b.wordsOf.Across(from, to) {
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
