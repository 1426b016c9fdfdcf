package search

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"healthlex/graph"
	"healthlex/internal/english"
	"healthlex/internal/text"
	"healthlex/internal/wordlist"
)

const (
	// maxWords is the most words of a query that could match: usedWords has a bit for each.
	maxWords = 64
	maxEdits = 2
)

// appendKey appends the form in which text is compared: its words as
// appendWord has them, with one space between them. Since a space sorts before
// any letter, keys are in the order of their words.
func appendKey(dst []byte, s string) []byte {
	start := len(dst)
	for token, ok := english.NextToken(s, text.Token{}); ok; token, ok = english.NextToken(s, token) {
		from := len(dst)
		if dst = appendWord(dst, s[token.Start:token.End]); len(dst) > from {
			dst = append(dst, ' ')
		}
	}
	return dst[:max(start, len(dst)-1)]
}

// appendWord appends a token folded, without apostrophes.
func appendWord(dst []byte, token string) []byte {
	from := len(dst)
	dst = english.AppendFold(dst, token)
	return dst[:from+len(slices.DeleteFunc(dst[from:], func(c byte) bool { return c == '\'' }))]
}

// lengthOf counts a key in letters, and its spaces as several: a further word is a further thought.
func lengthOf(key string) int {
	return utf8.RuneCountInString(key) + (spaceCost-1)*strings.Count(key, " ")
}

// signature sets a bit for a word's first byte and, if it has them, one for its
// first three. A prefix's bits are thus among those of any word it starts.
func signature(word string) uint32 {
	if word == "" {
		return 0
	}
	bits := uint32(1) << (word[0] % 32)
	if len(word) >= 3 {
		start := uint32(word[0])<<16 | uint32(word[1])<<8 | uint32(word[2])
		bits |= 1 << (start * 0x9E3779B1 >> 27)
	}
	return bits
}

type query struct {
	// key is empty in a repaired query, which matches only word by word.
	key string
	// words holds, for each word, the prefixes that may stand for it. The longest
	// words come first, so that a short one never takes the only match of a long one.
	// A prefix that ends in a space is a whole word.
	words [][]string
	// variants are the key with its first numeral written in other ways.
	variants []string
	last     string // word, as typed
	letters  int
	capitals bool
	closed   bool // the last word has been ended
	// trust is the chance that the text means this query, and reading says how the two differ.
	trust   float64
	reading string
}

// The trust in other readings of a text.
const (
	rewordedTrust = 0.8
	slipTrust     = 0.85 // for each edit
	realWordTrust = 0.5  // where a real word is taken for a slip
)

// isOneOpenWord reports whether every term with a word that starts as the key does is a match.
func (q query) isOneOpenWord() bool { return len(q.words) == 1 && q.key != "" && !q.closed }

// endsInWord reports whether the typist may have finished.
func (q query) endsInWord() bool {
	return len(q.last) >= shortestRest && english.LevelOf(q.last) <= english.Rare
}

func parse(s string) (query, bool) {
	if len(s) > graph.MaxTermBytes {
		return query{}, false
	}
	q := query{key: string(appendKey(nil, s)), capitals: s == strings.ToUpper(s), trust: 1, reading: "read as typed"}
	end, _ := utf8.DecodeLastRuneInString(s)
	q.letters, q.closed = lengthOf(q.key), end == ' ' || end == '-'
	start := 0
	for word := range strings.FieldsSeq(q.key) {
		prefixes, varied := []string{word}, q.variants != nil
		// Digits that number no noun are mostly part of a formula, and a number by itself names nothing.
		respelt := word != q.key && (!english.IsNumber(word) || english.IsNumbered(q.last))
		for _, form := range english.NumeralForms(q.last, word) {
			if form != word && respelt {
				if prefixes = append(prefixes, form+" "); !varied {
					q.variants = append(q.variants, q.key[:start]+form+q.key[start+len(word):])
				}
			}
		}
		q.words, q.last, start = append(q.words, prefixes), word, start+len(word)+1
	}
	slices.SortStableFunc(q.words, func(a, b []string) int { return cmp.Compare(len(b[0]), len(a[0])) })
	return q, len(q.words) > 0 && len(q.words) <= maxWords
}

// repair lets each unknown word, or every word if all are known, stand for the
// prefixes within some edits of it. It reports whether that allows anything new.
func (q query) repair(segments []*segment, edits int) (query, bool) {
	unknown := func(word []string) bool { return !startsWord(segments, word[0]) }
	allKnown := !slices.ContainsFunc(q.words, unknown)
	if len(q.words) == 1 && english.LevelOf(q.key) != english.Unknown {
		return q, false // a real word is a slip only where its neighbours show it: "hart attack"
	}
	repaired, widened := q, false
	repaired.key, repaired.variants, repaired.words = "", nil, slices.Clone(q.words)
	repaired.trust, repaired.reading = math.Pow(slipTrust, float64(edits)), "read with its spelling repaired"
	for i, word := range q.words {
		allowed := min(edits, wordlist.Tolerance(word[0]))
		if allowed == 0 || !allKnown && !unknown(word) {
			continue
		}
		if english.LevelOf(word[0]) <= english.Familiar {
			repaired.trust = realWordTrust
		}
		widened = widened || allowed == edits
		repaired.words[i] = nil
		for _, s := range segments {
			repaired.words[i] = append(repaired.words[i], s.words.RespeltPrefixes(word[0], allowed)...)
		}
	}
	return repaired, widened
}

// signature returns the bits that every matching term has.
func (q query) signature() (bits uint32) {
	for _, prefixes := range q.words {
		shared := ^uint32(0)
		for _, prefix := range prefixes {
			shared &= signature(strings.TrimSuffix(prefix, " "))
		}
		bits |= shared
	}
	return bits
}

// match says how a term's key matches the query word by word, if it does.
func (q query) match(key string) (tier, bool) {
	var usedWords uint64
	for _, prefixes := range q.words {
		bit := firstUnused(key, prefixes, usedWords)
		if bit == 0 {
			return 0, false
		}
		usedWords |= bit
	}
	for _, variant := range q.variants {
		if rest, ok := strings.CutPrefix(key, variant); ok && rest == "" {
			return doubtfulWhole, true
		} else if ok && (rest[0] == ' ' || strings.HasSuffix(variant, q.last)) {
			return termPrefix, true
		}
	}
	switch {
	case q.key == "":
		return q.repairedTier(key), true
	case strings.Contains(key, " "+q.key):
		return innerPhrase, true
	}
	return wordPrefixes, true
}

// repairedTier tells a term that starts with one of a repaired query's words from one that only holds them.
func (q query) repairedTier(key string) tier {
	if slices.ContainsFunc(q.words, func(prefixes []string) bool { return firstUnused(key, prefixes, 0) == 1 }) {
		return termPrefix
	}
	return innerPhrase
}

// bestTier is the best that match returns for a term that is longer than the query.
func (q query) bestTier() tier {
	if q.variants != nil || q.key == "" {
		return termPrefix
	}
	return innerPhrase
}

// firstUnused returns the bit of the first unused word of key that has one of
// the prefixes, or zero.
func firstUnused(key string, prefixes []string, used uint64) uint64 {
	bit := uint64(1)
	for word := range strings.SplitSeq(key, " ") {
		fits := func(p string) bool { return strings.HasPrefix(word, p) || word == strings.TrimSuffix(p, " ") }
		if used&bit == 0 && slices.ContainsFunc(prefixes, fits) {
			return bit
		}
		bit <<= 1
	}
	return 0
}
