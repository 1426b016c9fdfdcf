package annotate

import (
	"hash/maphash"
	"strings"

	"healthlex/internal/english"
	"healthlex/internal/text"
)

// token is a word at its place in a text.
type token struct {
	text.Token
	word
	marks   mark
	context contextFlags
	// termRest counts the tokens after this one in a term that it lies inside.
	termRest uint16
}

// mark is a set of what matching has learnt of a token.
type mark uint8

const (
	endsPhrase   mark = 1 << iota // a literal term of several words ends here
	joinedToLast                  // a literal term runs through the gap before it
	termAlone                     // the token is a term by itself
	clinical                      // a literal term that a health text may mean ends here
	taken                         // a chosen mention covers it
)

// The sizes of a reader's cache, as powers of two.
const (
	termCacheBits   = 17
	textCacheBits   = 16
	phraseCacheBits = 6
)

// reader turns texts into tokens. It caches the analysis of words, which is far
// dearer than all that follows.
type reader struct {
	text    string
	tokens  []token
	analyse func(token string) word
	cache   [][2]cachedWord // the more recently added of a pair is first
}

type cachedWord struct {
	hash uint64
	word word
}

var cacheSeed = maphash.MakeSeed()

func newReader(cacheBits int, analyse func(string) word) reader {
	return reader{analyse: analyse, cache: make([][2]cachedWord, 1<<(cacheBits-1))}
}

func (r *reader) read(s string) {
	r.text, r.tokens = s, r.tokens[:0]
	for at, ok := english.Next(s, text.Token{}); ok; at, ok = english.Next(s, at.Token) {
		r.tokens = append(r.tokens, token{Token: at.Token, word: *r.word(at.Spelling)})
	}
}

func (r *reader) word(token string) *word {
	hash := maphash.String(cacheSeed, token)
	pair := &r.cache[hash&uint64(len(r.cache)-1)]
	switch hash {
	case pair[0].hash:
	case pair[1].hash:
		return &pair[1].word
	default:
		pair[0], pair[1] = cachedWord{hash, r.analyse(token)}, pair[0]
	}
	return &pair[0].word
}

// span is the text of the tokens from first to last.
func (r *reader) span(first, last int) string {
	return r.text[r.tokens[first].Start:r.tokens[last].End]
}

func (r *reader) startsSentence(i int) bool { return i == 0 || r.tokens[i].Gap&text.SentenceEnd != 0 }

// precedesColon reports whether a colon parts token i from a next one.
func (r *reader) precedesColon(i int) bool {
	return i+1 < len(r.tokens) && r.tokens[i+1].Gap&text.Colon != 0
}

// softGaps may stand anywhere inside a phrase.
const softGaps = text.Space | text.Hyphen | text.Quote

// continues reports whether there is a token i, with no punctuation before it.
func (r *reader) continues(i int) bool {
	return i > 0 && i < len(r.tokens) && r.tokens[i].Gap&^softGaps == 0
}

// wrapped reports whether only a line break in mid-sentence stands before token i.
func (r *reader) wrapped(i int) bool {
	gap := r.text[r.tokens[i-1].End:r.tokens[i].Start]
	return r.tokens[i].traits&(lowerCase|han) == lowerCase && strings.TrimSpace(gap) == "" && strings.Count(gap, "\n") == 1
}
