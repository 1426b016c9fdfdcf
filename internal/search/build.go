package search

import (
	"cmp"
	"encoding/binary"
	"iter"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"healthlex/graph"
	"healthlex/internal/wordlist"
)

// A term's cost orders the matches of one tier. Its unit is a letter: a term
// costs its length, so the nearest completion comes first, and then these.
const (
	maxCost = math.MaxUint8

	baseCost         = 120 // leaves room for the discounts
	synonymCost      = 4   // not a source's preferred name
	abbreviationCost = 12  // or initials would lead every short prefix
	inexactCost      = 12
	hiddenCost       = 24

	// The discounts are for each doubling of a concept's questions and of its
	// classes. Concepts that several sources know are the commoner ones.
	questionsDiscount = 4
	classesDiscount   = 6
)

func cost(s graph.Synonym, key string, discount float64) uint8 {
	total := baseCost + float64(utf8.RuneCountInString(key)) - discount
	if !s.Preferred {
		total += synonymCost
	}
	if s.Abbreviation || s.Text == strings.ToUpper(s.Text) && s.Text != strings.ToLower(s.Text) {
		total += abbreviationCost
	}
	if s.Scope != graph.Exact {
		total += inexactCost
	}
	if s.Hidden {
		total += hiddenCost
	}
	return uint8(min(max(total, 0), maxCost))
}

// A draft is a term before it has its number.
type draft struct {
	term
	key    string
	hidden bool
	// standIn is the index of the draft to show, where this one is hidden.
	standIn uint32
}

func newSegment(concepts iter.Seq[*graph.Concept], popularity func(graph.ConceptNo) int) *segment {
	s := &segment{standIns: map[uint32]uint32{}}
	var drafts []draft
	for concept := range concepts {
		drafts = s.appendDrafts(drafts, concept, popularity(concept.No))
	}
	byKey := keyOrder(drafts)
	byCost := wordlist.Group(maxCost+1, func(add func(uint32, uint32)) {
		for _, i := range byKey {
			add(uint32(drafts[i].cost), i)
		}
	})
	numbers := make([]uint32, len(drafts))
	s.terms = make([]term, len(drafts))
	for no, i := range byCost.Across(wordlist.Span{To: maxCost + 1}) {
		numbers[i], s.terms[no] = uint32(no), drafts[i].term
	}
	for i, d := range drafts {
		if d.hidden {
			s.standIns[numbers[i]] = numbers[d.standIn]
		}
	}
	for at, i := range byKey {
		byKey[at] = numbers[i]
	}
	s.byKey.minima = newMinima(byKey)
	s.indexWords(drafts, numbers)
	return s
}

// appendDrafts adds the best synonym of each language and key of a concept.
func (s *segment) appendDrafts(drafts []draft, concept *graph.Concept, questions int) []draft {
	discount := questionsDiscount*math.Log2(1+float64(questions)) + classesDiscount*math.Log2(max(1, float64(len(concept.Codes))))
	start := len(drafts)
	var buffer [128]byte
	for _, synonym := range concept.Synonyms {
		if key := string(appendKey(buffer[:0], synonym.Text)); key != "" {
			t := term{synonym.Text, concept.No, s.addLang(synonym.Lang), cost(synonym.Synonym, key, discount), synonym.Scope}
			drafts = append(drafts, draft{term: t, key: key, hidden: synonym.Hidden})
		}
	}
	own := drafts[start:]
	slices.SortStableFunc(own, func(a, b draft) int {
		return cmp.Or(cmp.Compare(a.lang, b.lang), strings.Compare(a.key, b.key), compareAsNames(a, b))
	})
	own = slices.CompactFunc(own, func(a, b draft) bool { return a.lang == b.lang && a.key == b.key })
	for i := range own {
		if own[i].hidden {
			own[i].standIn = uint32(start + bestName(own, own[i].lang))
		}
	}
	return drafts[:start+len(own)]
}

// compareAsNames puts terms that may be shown first, and cheaper ones next.
func compareAsNames(a, b draft) int {
	switch {
	case a.hidden == b.hidden:
		return cmp.Compare(a.cost, b.cost)
	case a.hidden:
		return 1
	}
	return -1
}

// bestName returns the index of the draft to show for a concept: one in the
// language if that has any that is not hidden.
func bestName(own []draft, lang uint16) int {
	best := 0
	for i, d := range own {
		fits, bestFits := d.lang == lang && !d.hidden, own[best].lang == lang && !own[best].hidden
		if fits && !bestFits || fits == bestFits && compareAsNames(d, own[best]) < 0 {
			best = i
		}
	}
	return best
}

func (s *segment) addLang(lang string) uint16 {
	lang = cmp.Or(lang, graph.English)
	at := slices.Index(s.langs, lang)
	if at < 0 {
		at, s.langs = len(s.langs), append(s.langs, lang)
	}
	return uint16(at)
}

// keyOrder returns the drafts' indexes by key and then concept. Most
// comparisons are settled by a key's first bytes, held beside the index.
func keyOrder(drafts []draft) []uint32 {
	type entry struct {
		start uint64
		index uint32
	}
	entries := make([]entry, len(drafts))
	for i, d := range drafts {
		var start [8]byte
		copy(start[:], d.key)
		entries[i] = entry{binary.BigEndian.Uint64(start[:]), uint32(i)}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		if a.start != b.start {
			return cmp.Compare(a.start, b.start)
		}
		x, y := &drafts[a.index], &drafts[b.index]
		return cmp.Or(strings.Compare(x.key, y.key), cmp.Compare(x.concept, y.concept), cmp.Compare(a.index, b.index))
	})
	order := make([]uint32, len(entries))
	for at, e := range entries {
		order[at] = e.index
	}
	return order
}

func (s *segment) indexWords(drafts []draft, numbers []uint32) {
	var builder wordlist.Builder
	var wordsOf wordlist.Lists[uint32]
	var words []uint32
	s.signatures = make([]uint32, len(drafts))
	for i, d := range drafts {
		words = words[:0]
		for word := range strings.SplitSeq(d.key, " ") {
			words = append(words, builder.Add(word))
			s.signatures[numbers[i]] |= signature(word)
		}
		wordsOf.Add(words...)
	}
	var wordNos []uint32
	s.words, wordNos = builder.Build()
	s.byKey.starts, s.byWord.starts = make([]uint32, s.words.Len()+1), make([]uint32, s.words.Len()+1)
	postings := wordlist.Group(s.words.Len(), func(add func(uint32, uint32)) {
		for i, no := range numbers {
			for _, word := range wordsOf.At(uint32(i)) {
				add(wordNos[word], no)
			}
		}
	})
	for i := range uint32(len(drafts)) {
		s.byKey.starts[wordNos[wordsOf.At(i)[0]]+1]++
	}
	for no := range uint32(s.words.Len()) {
		// In order, a word's best terms share a few blocks of the tree.
		slices.Sort(postings.At(no))
		s.byKey.starts[no+1] += s.byKey.starts[no]
		s.byWord.starts[no+1] = s.byWord.starts[no] + uint32(len(postings.At(no)))
	}
	s.byWord.minima = newMinima(postings.Across(wordlist.Span{To: uint32(postings.Len())}))
}
