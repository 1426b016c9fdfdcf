package vectors

import (
	"strings"
	"unicode"

	"healthlex/loader/mine/clusters/tagged"
)

// kind is where a context stands.
type kind uint8

const (
	left kind = iota
	right
	secondLeft
	secondRight
	// near is any word within the window.
	near
	// governor is the word before the whole noun phrase, and governorPair that
	// and the one before it, where it is a preposition: "treated with".
	governor
	governorPair

	kinds = iota
)

// kindWeights were chosen by measurement, with the clusters' default weights.
var kindWeights = [kinds]float64{left: 1, right: 1.5, secondLeft: 0.6, secondRight: 0.6, near: 0.8, governor: 1, governorPair: 1.5}

const window = 5

// The first numbers of base forms. The boundary's also stands for any form
// that the corpus lacks.
const (
	boundary = iota
	anyNumber
)

// text is a corpus with its base forms numbered.
type text struct {
	*tagged.Corpus
	// base is by position, and indexes bases.
	base   []int32
	bases  []string
	number map[string]int32
	// pairs numbers the governor pairs, in order of first use.
	pairs map[[2]int32]int32
}

func newText(c *tagged.Corpus) *text {
	t := &text{Corpus: c, base: make([]int32, c.Len()), bases: make([]string, anyNumber+1), number: map[string]int32{}, pairs: map[[2]int32]int32{}}
	for i := range c.Len() {
		switch w := c.At(i); {
		case w.IsBoundary():
		case !tagged.HasLetter(w.Base) && strings.ContainsFunc(w.Base, unicode.IsDigit): // "two" too, or the 2 of "IL-2" would have its contexts
			t.base[i] = anyNumber
		default:
			no, ok := t.number[w.Base]
			if !ok {
				no = int32(len(t.bases))
				t.number[w.Base], t.bases = no, append(t.bases, w.Base)
			}
			t.base[i] = no
		}
	}
	return t
}

// column numbers a context: a base form, or a pair, of some kind.
func column(k kind, no int32) int32 { return no*kinds + int32(k) }

func kindOf(column int32) kind { return kind(column % kinds) }

// appendContexts adds the columns of one use.
func (t *text) appendContexts(columns []int32, use tagged.Span) []int32 {
	columns = t.appendSide(columns, use.Start-1, -1, left, secondLeft)
	columns = t.appendSide(columns, use.End, 1, right, secondRight)
	// What governs a phrase says nothing of its modifiers.
	if t.At(use.End).Tag == tagged.Noun || t.At(use.End-1).Tag == tagged.Adjective {
		return columns
	}
	at := use.Start - 1
	for inPhrase(t.At(at).Tag) {
		at--
	}
	columns = append(columns, column(governor, t.base[at]))
	if tag := t.At(at).Tag; tag == tagged.Preposition || tag == tagged.Particle {
		pair := [2]int32{t.base[at-1], t.base[at]}
		no, ok := t.pairs[pair]
		if !ok {
			no = int32(len(t.pairs))
			t.pairs[pair] = no
		}
		columns = append(columns, column(governorPair, no))
	}
	return columns
}

// appendSide reads outwards from a position, as far as the sentence's boundary.
func (t *text) appendSide(columns []int32, at, step int32, first, second kind) []int32 {
	for distance := 1; distance <= window; distance, at = distance+1, at+step {
		columns = append(columns, column(near, t.base[at]))
		switch distance {
		case 1:
			columns = append(columns, column(first, t.base[at]))
		case 2:
			columns = append(columns, column(second, t.base[at]))
		}
		if t.base[at] == boundary {
			break
		}
	}
	return columns
}

func inPhrase(tag tagged.Tag) bool {
	return tag == tagged.Noun || tag == tagged.Adjective || tag == tagged.Number || tag == tagged.Determiner
}
