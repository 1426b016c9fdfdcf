package search

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"healthlex/graph"
	"healthlex/graph/query/terms"
	"healthlex/internal/wordlist"
)

// usualHits is room for what a search for ten mostly takes.
const usualHits = 14

// find returns the best opts.First hits.
func (s *segment) find(vocab terms.Vocabulary, q query, opts Options, share terms.Share) []hit {
	lang, ok := s.langs.Find(opts.Lang)
	if !ok {
		return nil
	}
	f := finder{segment: s, vocab: vocab, opts: opts, share: share, lang: lang, seen: make(map[graph.ConceptNo]int, usualHits)}
	f.hits, f.ranks, f.key = make([]hit, 0, usualHits), make([]int, 0, usualHits), make([]byte, 0, 128)
	if q.key != "" {
		equal, longer := f.keyStretches(q.key)
		if q.closed {
			_, longer = f.keyStretches(q.key + " ")
		}
		for _, t := range []tier{wholeName, wholeTerm, doubtfulWhole} {
			f.takeAll(equal, t, func(no uint32) bool { return f.inLang(no) && f.marks[no].wholeTier(q, opts) == t })
		}
		f.takeAll(longer, termPrefix, f.inLang)
	}
	f.takeByWords(q)
	slices.SortFunc(f.hits, func(a, b hit) int { return cmp.Or(b.rank()-a.rank(), cmp.Compare(a.no, b.no)) })
	return f.hits[:min(len(f.hits), opts.First)]
}

// A finder gathers one hit a concept for one query.
type finder struct {
	*segment
	vocab terms.Vocabulary
	opts  Options
	share terms.Share
	lang  int
	hits  []hit
	seen  map[graph.ConceptNo]int // the index in hits, or notKept
	ranks []int                   // of the hits, least first
	key   []byte                  // scratch
}

const notKept = -1

// read returns a term's key.
func (f *finder) read(no uint32) string {
	f.key = f.key[:0]
	for _, word := range f.wordsOf.At(no) {
		f.key = append(append(f.key, f.words.Word(word)...), ' ')
	}
	return string(f.key[:len(f.key)-1])
}

// keyStretches returns where byKey has the terms whose key is the given one,
// and those whose key continues it.
func (f *finder) keyStretches(key string) (equal, longer stretch) {
	first, _, several := strings.Cut(key, " ")
	words := f.words.WithPrefix(first)
	all := f.byKey.stretch(words)
	if words.Empty() || f.words.Word(words.From) != first {
		if several {
			return stretch{}, stretch{}
		}
		return stretch{}, all
	}
	words.To = words.From + 1
	ofFirst := f.byKey.stretch(words)
	if several {
		all.from += sort.Search(ofFirst.to-all.from, func(i int) bool { return f.keyAt(all.from+i) >= key })
		all.to = f.skip(stretch{all.from, ofFirst.to}, func(other string) bool { return strings.HasPrefix(other, key) })
	}
	end := f.skip(stretch{all.from, min(all.to, ofFirst.to)}, func(other string) bool { return other == key })
	return stretch{all.from, end}, stretch{end, all.to}
}

func (f *finder) keyAt(position int) string { return f.read(f.byKey.minima[0][position]) }

// skip returns the end of the keys that fit at the start of a stretch of byKey.
// It gallops, because there are seldom many.
func (f *finder) skip(s stretch, fits func(key string) bool) int {
	step := 1
	for ; s.from+step <= s.to && fits(f.keyAt(s.from+step-1)); step *= 2 {
		s.from += step
	}
	return s.from + sort.Search(min(step-1, s.to-s.from), func(i int) bool { return !fits(f.keyAt(s.from + i)) })
}

func (f *finder) inLang(no uint32) bool {
	return f.lang == terms.AnyLang || int(f.terms[no].lang) == f.lang
}

// isFull reports whether there are enough hits that rank no lower than a term would in a tier.
func (f *finder) isFull(no uint32, t tier) bool {
	return len(f.ranks) >= f.opts.First && f.ranks[len(f.ranks)-f.opts.First] >= t.rank(f.terms[no].cost)
}

func (f *finder) takeAll(s stretch, t tier, wanted func(no uint32) bool) {
	if s.from == s.to {
		return
	}
	for no := range f.byKey.ascending([]stretch{s}, wanted) {
		if f.isFull(no, t) {
			return
		}
		if f.wants(no, t) {
			f.take(no, t)
		}
	}
}

// takeByWords reads the terms of the query's rarest word, and checks the other
// words first by signature and then in the term's text.
func (f *finder) takeByWords(q query) {
	bits, best := q.signature(), q.bestTier()
	wanted := func(no uint32) bool { return f.signatures[no]&bits == bits && f.inLang(no) }
	for no := range f.byWord.ascending(f.rarestWord(q), wanted) {
		if f.isFull(no, best) {
			return
		}
		if !f.wants(no, best) {
			continue
		}
		if q.isOneOpenWord() {
			f.take(no, innerPhrase) // if it starts the term, it has been taken for that
			continue
		}
		if t, ok := q.match(f.read(no)); ok && f.wants(no, t) {
			f.take(no, t)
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
			having := s.byWord.stretch(s.wordsFitting(prefix))
			stretches, count = append(stretches, having), count+having.to-having.from
		}
		if count < fewest {
			rarest, fewest = stretches, count
		}
	}
	return rarest
}

// wordsFitting returns the words that start with a prefix or, if it ends in a space, the one that it spells.
func (s *segment) wordsFitting(prefix string) wordlist.Span {
	word, whole := strings.CutSuffix(prefix, " ")
	if !whole {
		return s.words.WithPrefix(prefix)
	}
	if no, ok := s.words.Find(word); ok {
		return wordlist.Span{From: no, To: no + 1}
	}
	return wordlist.Span{}
}

// wants reports whether a term's concept may be returned, and has no hit as good as the term would be in a tier.
func (f *finder) wants(no uint32, t tier) bool {
	concept := f.terms[no].concept
	if at, seen := f.seen[concept]; seen {
		return at != notKept && t.rank(f.terms[no].cost) > f.hits[at].rank()
	}
	if f.share.Lacks(concept) || f.opts.Keep != nil && !f.opts.Keep(concept) {
		f.seen[concept] = notKept
		return false
	}
	return true
}

// take makes a term its concept's hit.
func (f *finder) take(no uint32, t tier) {
	h := hit{f.terms[no], no, t, f.vocab}
	place, _ := slices.BinarySearch(f.ranks, h.rank())
	f.ranks = slices.Insert(f.ranks, place, h.rank())
	if at, seen := f.seen[h.concept]; seen {
		place, _ = slices.BinarySearch(f.ranks, f.hits[at].rank())
		f.ranks = slices.Delete(f.ranks, place, place+1)
		f.hits[at] = h
		return
	}
	f.seen[h.concept] = len(f.hits)
	f.hits = append(f.hits, h)
}
