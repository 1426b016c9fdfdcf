package propensity

import (
	"context"
	"fmt"
	"iter"

	"healthlex/internal/text"
	"healthlex/loader/format/corpus"
)

// side is one of the two corpora.
type side int

const (
	consumerSide side = iota
	professionalSide
)

func (s side) String() string { return [...]string{"consumer", "professional"}[s] }

// tally is how often something occurs on each side.
type tally [2]int

// Model holds what two corpora say of a set of terms and of all their own
// words. It is safe for concurrent use. A nil Model stands for no corpora and
// labels nothing.
type Model struct {
	wordNo map[string]int32
	words  []tally // by word number
	// next is a trie of the terms' word numbers. Node 0 is its root.
	next    map[edge]int32
	phrases []tally // by node
	size    tally   // in words
	letters *letterModel
}

type edge struct{ node, word int32 }

// Count reads each corpus once and counts every word and each of terms, nested
// occurrences too. Letter case and punctuation are ignored. The ratio needs
// both sides, so the Model is nil if either corpus is. An empty corpus is an error.
func Count(ctx context.Context, consumer, professional corpus.Corpus, terms []string) (*Model, error) {
	if consumer == nil || professional == nil {
		return nil, nil //nolint:nilnil // A nil Model is the model of no corpora.
	}
	m := &Model{wordNo: map[string]int32{}, next: map[edge]int32{}, phrases: make([]tally, 1)}
	for _, term := range terms {
		m.addTerm(term)
	}
	for s, documents := range []corpus.Corpus{consumer, professional} {
		if err := m.read(ctx, side(s), documents); err != nil {
			return nil, err
		}
	}
	m.letters = newLetterModel(m.wordNo, m.words)
	return m, nil
}

// Words returns the size of each corpus.
func (m *Model) Words() (consumer, professional int) {
	if m == nil {
		return 0, 0
	}
	return m.size[consumerSide], m.size[professionalSide]
}

func (m *Model) addTerm(term string) {
	var node int32
	for word := range scanWords(term) {
		step := edge{node, m.intern(word)}
		if node = m.next[step]; node == 0 {
			node = int32(len(m.phrases))
			m.next[step] = node
			m.phrases = append(m.phrases, tally{})
		}
	}
}

func (m *Model) intern(word []byte) int32 {
	no, ok := m.wordNo[string(word)]
	if !ok {
		no = int32(len(m.words))
		m.wordNo[string(word)] = no
		m.words = append(m.words, tally{})
	}
	return no
}

func (m *Model) read(ctx context.Context, s side, documents corpus.Corpus) error {
	var open []int32 // nodes of the term prefixes that end at the last word
	for document, err := range documents {
		if err != nil {
			return fmt.Errorf("%s corpus: %w", s, err)
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		open = open[:0]
		for word := range scanWords(document) {
			no := m.intern(word)
			m.words[no][s]++
			m.size[s]++
			open = m.advance(append(open, 0), no, s)
		}
	}
	if m.size[s] == 0 {
		return fmt.Errorf("the %s corpus holds no words", s)
	}
	return nil
}

// advance moves each open prefix over word, counts those that go on and returns them.
func (m *Model) advance(open []int32, word int32, s side) []int32 {
	kept := open[:0]
	for _, node := range open {
		if next := m.next[edge{node, word}]; next != 0 {
			m.phrases[next][s]++
			kept = append(kept, next)
		}
	}
	return kept
}

// occurrences is zero for a phrase that Count was not given.
func (m *Model) occurrences(words []string) tally {
	if len(words) == 1 {
		return m.wordTally(words[0])
	}
	var node int32
	for _, word := range words {
		no, known := m.wordNo[word]
		if node = m.next[edge{node, no}]; !known || node == 0 {
			return tally{}
		}
	}
	return m.phrases[node]
}

func (m *Model) wordTally(word string) tally {
	if no, ok := m.wordNo[word]; ok {
		return m.words[no]
	}
	return tally{}
}

// scanWords yields the folded words of s, in a buffer that it reuses. Each Han
// character is a word, so unsegmented Chinese is counted too.
func scanWords(s string) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		word := make([]byte, 0, 64)
		for token := range text.Tokens(s) {
			if word = text.AppendFold(word[:0], s[token.Start:token.End]); !yield(word) {
				return
			}
		}
	}
}
