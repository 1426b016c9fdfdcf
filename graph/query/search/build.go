package search

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"healthlex/graph"
	"healthlex/graph/query/relevance"
	"healthlex/graph/query/terms"
	"healthlex/internal/english"
	"healthlex/internal/packed"
	"healthlex/internal/text"
	"healthlex/internal/wordlist"
)

// A term's cost says how unlikely it is to be meant. Its unit is a letter: a term
// costs its length, so the nearest completion comes first, and then these.
const (
	maxCost = math.MaxUint8

	baseCost         = 120 // leaves room for the discounts
	synonymCost      = 4   // not a source's preferred name
	abbreviationCost = 12  // or initials would lead every short prefix
	inexactCost      = 12
	hiddenCost       = 24

	spaceCost        = 4
	invertedCost     = 6 // "Pregnancy, Ectopic"
	familiarDiscount = 6 // a name that is a word of any dictionary
	foreignCost      = 36
	renownDiscount   = 12 // for each unit of terms.Renown
)

// costOf adds up what a term of so many letters costs, and how its concept bears on that.
func costOf(s graph.Synonym, length int, renown float64, isForeign bool) uint8 {
	// Few of those who know a concept know all its technical synonyms.
	if !s.Preferred && s.Register != graph.Consumer {
		renown /= 2
	}
	total := baseCost + length - int(math.Round(renownDiscount*renown))
	for _, part := range []struct {
		applies bool
		cost    int
	}{
		{!s.Preferred, synonymCost},
		{isAbbreviation(s) && (!s.Preferred || length <= longestInitials), abbreviationCost},
		{s.Scope != graph.Exact, inexactCost},
		{s.Hidden, hiddenCost},
		{strings.Contains(s.Text, ", "), invertedCost},
		{isForeign, foreignCost},
		{s.Preferred && !strings.Contains(s.Text, " ") && english.LevelOf(graph.Key(s.Text)) <= english.Familiar, -familiarDiscount},
	} {
		if part.applies {
			total += part.cost
		}
	}
	return uint8(min(max(total, 0), maxCost))
}

const longestInitials = 5

func isAbbreviation(s graph.Synonym) bool {
	return s.Abbreviation || !strings.ContainsFunc(s.Text, unicode.IsLower) && strings.ContainsFunc(s.Text, unicode.IsUpper)
}

// longestScrap is the most letters of a term that is as likely the start of another, unless it is an English word.
const longestScrap = 3

func marksOf(s graph.Synonym, isForeign bool) (m mark) {
	if s.Preferred {
		m |= preferred
	}
	if s.Scope != graph.Exact {
		m |= loose
	}
	isScrap := len(s.Text) <= longestScrap && !text.IsHan(s.Text) && (!s.Preferred || !english.IsEveryday(graph.Key(s.Text)))
	if isAbbreviation(s) || isScrap {
		m |= initials
	}
	if isForeign {
		m |= foreign
	}
	return m
}

// A builder holds terms by draft number, which is the order they came in.
type builder struct {
	*segment
	drafts     []draft
	draftWords packed.Lists[uint32]
	spelt      wordlist.Builder
	tokens     map[string]token // by spelling, to fold each only once

	own     []candidate // scratch, for one concept
	scratch []uint32
}

type draft struct {
	term
	marks mark
}

type token struct{ word, letters uint32 }

// A candidate is a synonym that may be dropped for another with the same key.
type candidate struct {
	draft
	words []uint32
}

func newSegment(concepts iter.Seq[*graph.Concept], popularity func(graph.ConceptNo) int) *segment {
	b := builder{segment: &segment{}, tokens: map[string]token{}}
	for concept := range concepts {
		b.add(concept, popularity(concept.No))
	}
	var wordNos []uint32
	b.words, wordNos = b.spelt.Build()
	all := b.draftWords.All()
	for i, word := range all {
		all[i] = wordNos[word]
	}
	b.indexWords(b.number())
	return b.segment
}

// add drafts the cheapest synonym of each language and key of a concept.
func (b *builder) add(concept *graph.Concept, questions int) {
	renown, isForeign := terms.Renown(concept, questions), relevance.Of(concept) == relevance.Foreign
	b.own, b.scratch = b.own[:0], b.scratch[:0]
	for i, s := range concept.Synonyms[:min(len(concept.Synonyms), terms.MaxSynonyms)] {
		if words, length := b.read(s.Text); len(words) > 0 {
			t := term{concept.No, uint16(i), b.langs.Add(s.Lang), costOf(s.Synonym, length, renown, isForeign)}
			b.own = append(b.own, candidate{draft{t, marksOf(s.Synonym, isForeign)}, words})
		}
	}
	byKey := func(x, y candidate) int { return cmp.Or(cmp.Compare(x.lang, y.lang), slices.Compare(x.words, y.words)) }
	slices.SortStableFunc(b.own, func(x, y candidate) int { return cmp.Or(byKey(x, y), cmp.Compare(x.cost, y.cost)) })
	for _, c := range slices.CompactFunc(b.own, func(x, y candidate) bool { return byKey(x, y) == 0 }) {
		b.drafts = append(b.drafts, c.draft)
		b.draftWords.Add(c.words...)
	}
}

// read appends a term's words to the scratch and returns them, with the lengthOf its key.
func (b *builder) read(s string) (words []uint32, length int) {
	start := len(b.scratch)
	for t, ok := english.NextToken(s, text.Token{}); ok; t, ok = english.NextToken(s, t) {
		spelling := s[t.Start:t.End]
		known, seen := b.tokens[spelling]
		if !seen {
			word := string(appendWord(nil, spelling))
			known = token{b.spelt.Add(word), uint32(utf8.RuneCountInString(word))}
			b.tokens[spelling] = known
		}
		if known.letters > 0 {
			b.scratch, length = append(b.scratch, known.word), length+int(known.letters)+spaceCost
		}
	}
	return b.scratch[start:], length - spaceCost
}

// number gives the terms their numbers, fills byKey, and returns the draft of each.
func (b *builder) number() (draftOf []uint32) {
	byFirstWord := packed.Group(b.words.Len(), func(add func(uint32, uint32)) {
		for i := range uint32(len(b.drafts)) {
			add(b.draftWords.At(i)[0], i)
		}
	})
	for word := range uint32(b.words.Len()) {
		slices.SortFunc(byFirstWord.At(word), func(i, j uint32) int {
			if order := slices.Compare(b.draftWords.At(i), b.draftWords.At(j)); order != 0 {
				return order
			}
			return cmp.Or(cmp.Compare(b.drafts[i].concept, b.drafts[j].concept), cmp.Compare(i, j))
		})
	}
	byKey := byFirstWord.All()
	byCost := packed.Group(maxCost+1, func(add func(uint32, uint32)) {
		for at, i := range byKey {
			add(uint32(b.drafts[i].cost), uint32(at))
		}
	})
	draftOf = byCost.All()
	b.terms, b.marks = make([]term, len(draftOf)), make([]mark, len(draftOf))
	for no, at := range draftOf {
		draftOf[no], byKey[at] = byKey[at], uint32(no)
		b.terms[no], b.marks[no] = b.drafts[draftOf[no]].term, b.drafts[draftOf[no]].marks
	}
	b.byKey = newTermList(&byFirstWord)
	return draftOf
}

// indexWords fills byWord in order of number, so that a word's best terms share a few blocks of the tree.
func (b *builder) indexWords(draftOf []uint32) {
	ofWord := make([]uint32, b.words.Len())
	for word := range ofWord {
		ofWord[word] = signature(b.words.Word(uint32(word)))
	}
	b.wordsOf = packed.Group(len(draftOf), func(add func(uint32, uint32)) {
		for no, i := range draftOf {
			for _, word := range b.draftWords.At(i) {
				add(uint32(no), word)
			}
		}
	})
	b.drafts, b.draftWords, b.signatures = nil, packed.Lists[uint32]{}, make([]uint32, len(draftOf))
	postings := packed.Group(b.words.Len(), func(add func(uint32, uint32)) {
		for no := range uint32(len(b.terms)) {
			for _, word := range b.wordsOf.At(no) {
				add(word, no)
				b.signatures[no] |= ofWord[word]
			}
		}
	})
	b.byWord = newTermList(&postings)
}
