package search

import (
	"slices"
	"sort"
	"strings"

	"healthlex/graph"
	"healthlex/internal/wordlist"
)

// A segment indexes the terms of some concepts.
type segment struct {
	// terms are numbered by cost, then key, then concept.
	terms      []term
	signatures []uint32 // of all the words of each term
	langs      []string
	// standIns gives, for a hidden term, the term to show for it.
	standIns map[uint32]uint32
	words    wordlist.List
	// byKey lists the terms in the order of their keys, and so by first word.
	// byWord lists, for each word in turn, the terms that have it.
	byKey, byWord termList
}

// A termList has a stretch of terms for each word of its segment.
type termList struct {
	minima
	starts []uint32 // of each word's stretch, and lastly the list's length
}

func (l termList) stretch(words wordlist.Span) stretch {
	return stretch{int(l.starts[words.From]), int(l.starts[words.To])}
}

type term struct {
	text    string
	concept graph.ConceptNo
	lang    uint16 // an index into segment.langs
	cost    uint8
	scope   graph.Scope
}

// phrasePool is how many concepts that match several words are looked at, at
// least, for those that have the words together.
const phrasePool = 32

// find returns at least the best opts.First hits, in no promised order.
func (s *segment) find(q query, opts Options, replaced map[graph.ConceptNo]bool) []hit {
	lang := slices.Index(s.langs, opts.Lang)
	if opts.Lang != "" && lang < 0 {
		return nil
	}
	f := finder{segment: s, keep: opts.Keep, replaced: replaced, lang: lang, seen: map[graph.ConceptNo]int{}}
	if q.key != "" {
		equal, longer := f.keyStretches(q.key)
		f.takeAll(equal, wholeTerm, opts.First)
		f.takeAll(longer, termPrefix, opts.First)
	}
	switch {
	case len(f.hits) >= opts.First:
	case len(q.words) > 1 && q.key != "":
		f.takeByWords(q, max(opts.First, phrasePool))
	default:
		f.takeByWords(q, opts.First)
	}
	return f.hits
}

// A finder gathers one hit a concept for one query.
type finder struct {
	*segment
	keep     func(graph.ConceptNo) bool
	replaced map[graph.ConceptNo]bool
	lang     int // negative for any
	hits     []hit
	seen     map[graph.ConceptNo]int // the index in hits, or notKept
	key      []byte                  // scratch
}

const notKept = -1

func (f *finder) keyOf(no uint32) []byte {
	f.key = appendKey(f.key[:0], f.terms[no].text)
	return f.key
}

// keyStretches returns where byKey has the terms whose key is the given one,
// and those whose key continues it.
func (f *finder) keyStretches(key string) (equal, longer stretch) {
	first, _, several := strings.Cut(key, " ")
	words := f.words.WithPrefix(first)
	if several {
		words.To = min(words.To, words.From+1)
	}
	list, longer := f.byKey.minima[0], f.byKey.stretch(words)
	if several {
		firstFrom := func(bound string) int {
			return longer.from + sort.Search(longer.to-longer.from, func(i int) bool { return string(f.keyOf(list[longer.from+i])) >= bound })
		}
		longer.from = firstFrom(key)
		longer.to = firstFrom(key + "\xff")
	}
	equal.from = longer.from
	for longer.from < longer.to && string(f.keyOf(list[longer.from])) == key {
		longer.from++
	}
	equal.to = longer.from
	return equal, longer
}

func (f *finder) inLang(no uint32) bool { return f.lang < 0 || int(f.terms[no].lang) == f.lang }

func (f *finder) takeAll(s stretch, t tier, limit int) {
	if s.from == s.to || len(f.hits) >= limit {
		return
	}
	for no := range f.byKey.ascending([]stretch{s}, f.inLang) {
		if f.take(no, t); len(f.hits) >= limit {
			return
		}
	}
}

// takeByWords reads the terms of the query's rarest word, and checks the other
// words first by signature and then in the term's text.
func (f *finder) takeByWords(q query, limit int) {
	bits := q.signature()
	wanted := func(no uint32) bool { return f.signatures[no]&bits == bits && f.inLang(no) }
	for no := range f.byWord.ascending(f.rarestWord(q), wanted) {
		if t, ok := q.match(string(f.keyOf(no))); ok {
			if f.take(no, t); len(f.hits) >= limit {
				return
			}
		}
	}
}

func (s *segment) rarestWord(q query) []stretch {
	var rarest []stretch
	fewest := len(s.byWord.minima[0]) + 1
	for _, prefixes := range q.words {
		var stretches []stretch
		count := 0
		for _, prefix := range prefixes {
			terms := s.byWord.stretch(s.words.WithPrefix(prefix))
			stretches, count = append(stretches, terms), count+terms.to-terms.from
		}
		if count < fewest {
			rarest, fewest = stretches, count
		}
	}
	return rarest
}

// take records a matching term, unless its concept is unwanted or has a better one.
func (f *finder) take(no uint32, t tier) {
	h := hit{tier: t, matched: &f.terms[no], shown: &f.terms[no]}
	if standIn, hidden := f.standIns[no]; hidden {
		h.shown = &f.terms[standIn]
	}
	concept := h.matched.concept
	switch at, seen := f.seen[concept]; {
	case seen:
		if at != notKept && t > f.hits[at].tier {
			f.hits[at] = h
		}
	case f.replaced[concept] || f.keep != nil && !f.keep(concept):
		f.seen[concept] = notKept
	default:
		f.seen[concept] = len(f.hits)
		f.hits = append(f.hits, h)
	}
}
