package embedding

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
)

// ErrTooSmall says that a corpus has too little text to learn from.
var ErrTooSmall = errors.New("the corpus is too small to learn from")

// chunkTokens is the size of one thread's piece of work. Chunks are read in a
// new order each epoch, which also mixes a corpus that is sorted by subject.
const chunkTokens = 2048

// endOfSentence follows each sentence in the spool.
const endOfSentence = -1

// Corpus is tokenised text, ready to be read many times. It keeps its words in
// memory and its text, as numbers, in a temporary file; Close removes that.
type Corpus struct {
	// Words are those at or over the minimum count, the most frequent first.
	// A word's number is its place here. All rarer words are one unknown
	// word, whose number is len(Words).
	Words  []string
	Counts []int
	// Tokens is the length of the text, unknown words included.
	Tokens int

	spool  *spool[int32]
	number []int32 // by order of first appearance, which is what the spool holds
}

// NewCorpus reads sentences once; it keeps no slice that they yield. Context
// windows do not cross from one sentence to the next.
func NewCorpus(ctx context.Context, sentences iter.Seq2[[]string, error], minCount int) (*Corpus, error) {
	spool, err := newSpool[int32]()
	if err != nil {
		return nil, err
	}
	c := &Corpus{spool: spool}
	if err := c.read(ctx, sentences); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	c.sortWords()
	c.Prune(minCount)
	return c, nil
}

func (c *Corpus) read(ctx context.Context, sentences iter.Seq2[[]string, error]) error {
	seen := map[string]int32{}
	var chunk []int32
	for sentence, err := range sentences {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		for _, word := range sentence {
			no, ok := seen[word]
			if !ok {
				no, word = int32(len(c.Words)), strings.Clone(word)
				seen[word] = no
				c.Words, c.Counts = append(c.Words, word), append(c.Counts, 0)
			}
			c.Counts[no]++
			chunk = append(chunk, no)
		}
		c.Tokens += len(sentence)
		if chunk = append(chunk, endOfSentence); len(chunk) >= chunkTokens {
			if err := c.spool.add(chunk); err != nil {
				return err
			}
			chunk = chunk[:0]
		}
	}
	return c.spool.add(chunk)
}

func (c *Corpus) sortWords() {
	order := make([]int, len(c.Words))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(c.Counts[b]-c.Counts[a], a-b) })
	words, counts := make([]string, len(order)), make([]int, len(order))
	c.number = make([]int32, len(order))
	for no, first := range order {
		words[no], counts[no], c.number[first] = c.Words[first], c.Counts[first], int32(no)
	}
	c.Words, c.Counts = words, counts
}

// Prune makes unknown the words that occur fewer than minCount times.
func (c *Corpus) Prune(minCount int) {
	if kept := slices.IndexFunc(c.Counts, func(count int) bool { return count < minCount }); kept >= 0 {
		c.Words, c.Counts = slices.Clone(c.Words[:kept]), slices.Clone(c.Counts[:kept])
	}
}

// Close removes the temporary file.
func (c *Corpus) Close() error { return c.spool.close() }

// Each calls visit with every sentence in order, empty ones too, as word
// numbers. The slice is valid during the call.
func (c *Corpus) Each(ctx context.Context, visit func(sentence []int32)) error {
	var buffer []int32
	for chunk := range c.spool.chunks() {
		if err := cmp.Or(ctx.Err(), c.eachOfChunk(chunk, &buffer, visit)); err != nil {
			return err
		}
	}
	return nil
}

func (c *Corpus) eachOfChunk(chunk int, buffer *[]int32, visit func(sentence []int32)) error {
	if err := c.spool.read(chunk, buffer); err != nil {
		return err
	}
	tokens, start, unknown := *buffer, 0, int32(len(c.Words))
	for i, first := range tokens {
		if first == endOfSentence {
			visit(tokens[start:i])
			start = i + 1
		} else {
			tokens[i] = min(c.number[first], unknown)
		}
	}
	return nil
}

// countsWithUnknown is Counts followed by the count of the unknown word.
func (c *Corpus) countsWithUnknown() []int {
	unknown := c.Tokens
	for _, count := range c.Counts {
		unknown -= count
	}
	return append(slices.Clone(c.Counts), unknown)
}

func (c *Corpus) checkSize() error {
	if len(c.Words) < 2 {
		return fmt.Errorf("%w: %d of its words reach the minimum count", ErrTooSmall, len(c.Words))
	}
	return nil
}
