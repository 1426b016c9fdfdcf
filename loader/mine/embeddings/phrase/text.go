// Package phrase prepares a corpus for mining: it cuts documents into words,
// and finds the runs of words that behave as one term.
//
// Words and phrases are both units, and they overlap: "sore throat" does not
// take its occurrences away from "throat".
package phrase

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math/rand/v2"
	"slices"

	"healthlex/internal/progress"
	"healthlex/internal/text"
	"healthlex/loader/mine/embeddings/embedding"
)

// Unit is a word or a phrase that reaches the minimum count.
type Unit struct {
	// Key is as the function Key gives it.
	Key   string
	Count int
	// Words are the units that are its words. A word has only itself.
	Words []int32
	// Whole says that it neither opens nor closes with a function word.
	Whole bool
	// Cohesion, from -1 to 1, is the normalised pointwise mutual information
	// of its two halves, where they hold together least. A word has 1.
	Cohesion float64
	// Opening and Closing are the shares of its occurrences that open a
	// clause, and that close one.
	Opening, Closing float64
}

// Options say how to read a corpus.
type Options struct {
	Lang string
	// Terms are a vocabulary's names. Each is a unit if it is frequent enough.
	Terms []string
	// Asked are units in the same way, and never reach the segmenter.
	Asked []string
	// MinCount is the fewest occurrences of a unit. Zero scales it to the corpus.
	MinCount int
	// Progress is told of each pass over the corpus.
	Progress progress.Func
}

// Text is a prepared corpus. Close removes its temporary file.
type Text struct {
	Lang string
	// Units are the words, the most frequent first, and then the phrases.
	Units []Unit
	// Tokens counts words and punctuation.
	Tokens, MinCount int

	documents iter.Seq2[string, error]
	splitter  splitter
	corpus    *embedding.Corpus
	numbers   map[string]int32
	runs      *trie
}

// Prepare reads documents, which Examples will read again.
func Prepare(ctx context.Context, documents iter.Seq2[string, error], options Options) (*Text, error) {
	splitter, err := newSplitter(options.Lang, options.Terms)
	if err != nil {
		return nil, err
	}
	t := &Text{Lang: options.Lang, documents: documents, splitter: splitter, numbers: map[string]int32{}}
	if t.corpus, err = embedding.NewCorpus(ctx, t.words, 1); err != nil {
		return nil, err
	}
	t.Tokens = t.corpus.Tokens
	t.MinCount = cmp.Or(options.MinCount, scaledMinCount(t.Tokens))
	t.corpus.Prune(t.MinCount)
	if t.runs, err = countRuns(ctx, t.corpus, t.MinCount, options.Progress); err != nil {
		return nil, errors.Join(err, t.Close())
	}
	t.chooseUnits(slices.Concat(options.Terms, options.Asked))
	return t, nil
}

// scaledMinCount is the paper's 30 from thirty million tokens, the size of its
// smaller corpus, and falls with the corpus to what a vector needs at the least.
func scaledMinCount(tokens int) int {
	if tokens < 100_000 {
		return 3
	}
	return min(max(tokens/1_000_000, 5), 30)
}

func (t *Text) words(yield func([]string, error) bool) {
	var tokens []token
	var words []string
	for document, err := range t.documents {
		tokens, words = t.splitter.split(tokens[:0], document), words[:0]
		for _, token := range tokens {
			words = append(words, token.word)
		}
		if !yield(words, err) {
			return
		}
	}
}

// Close removes the temporary file.
func (t *Text) Close() error { return t.corpus.Close() }

// Find returns the unit with a key.
func (t *Text) Find(key string) (int32, bool) {
	no, ok := t.numbers[key]
	return no, ok
}

// Occurrence is a unit in a document. Start and End count tokens; End is exclusive.
type Occurrence struct {
	Unit       int32
	Start, End int
}

// Each calls visit with each document's occurrences, ordered by Start and then
// End. The slice is valid during the call.
func (t *Text) Each(ctx context.Context, visit func([]Occurrence)) error {
	var found []Occurrence
	return t.corpus.Each(ctx, func(words []int32) {
		found = found[:0]
		for start := range words {
			found = t.runs.unitsAt(found, words, start)
		}
		visit(found)
	})
}

// Readings yields the whole corpus several times as the keys of units. Each
// time a document is cut anew, by drawing at each place one of the units that
// start there, so that words and overlapping phrases all get their contexts
// (after Kudo, Subword Regularization, 2018).
func (t *Text) Readings(ctx context.Context, times int) iter.Seq2[[]string, error] {
	return func(yield func([]string, error) bool) {
		ctx, stop := context.WithCancel(ctx)
		defer stop()
		random, wanted := rand.New(rand.NewPCG(1, 1)), true
		var keys []string
		for range times {
			err := t.corpus.Each(ctx, func(words []int32) {
				keys = t.read(keys[:0], words, random)
				if wanted = wanted && yield(keys, nil); !wanted {
					stop()
				}
			})
			if err != nil && wanted {
				yield(nil, err)
			}
			if err != nil || !wanted {
				return
			}
		}
	}
}

func (t *Text) read(keys []string, words []int32, random *rand.Rand) []string {
	choices := make([]Occurrence, 0, maxWords)
	for start := 0; start < len(words); {
		choices = t.runs.unitsAt(choices[:0], words, start)
		if len(choices) == 0 {
			keys, start = append(keys, Unknown), start+1
			continue
		}
		choice := choices[random.IntN(len(choices))]
		keys, start = append(keys, t.Units[choice.Unit].Key), choice.End
	}
	return keys
}

// Parts returns the shorter units within a unit.
func (t *Text) Parts(unit int32) []int32 {
	var found []Occurrence
	words := t.Units[unit].Words
	for start := range words {
		found = t.runs.unitsAt(found, words, start)
	}
	var parts []int32
	for _, o := range found {
		if o.Unit != unit {
			parts = append(parts, o.Unit)
		}
	}
	return parts
}

// MostlyHan reports whether over half of the tokens are Chinese.
func (t *Text) MostlyHan() bool {
	han := 0
	for word, count := range t.corpus.Counts {
		if text.IsHan(t.corpus.Words[word]) {
			han += count
		}
	}
	return 2*han > t.Tokens
}
