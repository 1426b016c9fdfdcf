// Package embedding trains word vectors with word2vec, fastText or GloVe, and
// reads and writes them as text. Memory follows the vocabulary, not the corpus.
//
// Threads update the vectors without locks (Recht et al., Hogwild!, 2011), so
// only training on one thread gives the same vectors every time.
package embedding

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"

	"golang.org/x/sync/errgroup"

	"healthlex/internal/progress"
	"healthlex/internal/simd"
)

// Model is a way of learning vectors.
type Model string

// The models.
const (
	SkipGram Model = "word2vec"
	CBOW     Model = "cbow"
	FastText Model = "fasttext"
	GloVe    Model = "glove"
)

// Options are the settings of a training. A zero field takes its default.
type Options struct {
	Model   Model // SkipGram
	Size    int   // 100 dimensions
	Window  int   // 5 words on each side
	Epochs  int   // 5
	Threads int   // one for each core
	Seed    uint64
	// Rate is the learning rate at the start: 0.05.
	Rate float64
	// Negatives is the number of noise words for each true one: 5. Words that
	// make up more than Sample of the text, 0.001, are thinned out. GloVe
	// uses neither.
	Negatives int
	Sample    float64
	// MinGram and MaxGram bound the length in characters of fastText's
	// n-grams: 3 and 6.
	MinGram, MaxGram int
	// Progress is told now and then how many chunks of all epochs are handed out.
	// It is called from the goroutine that called Train.
	Progress progress.Func
}

func (o Options) withDefaults() Options {
	o.Model = cmp.Or(o.Model, SkipGram)
	o.Size, o.Window, o.Epochs = cmp.Or(o.Size, 100), cmp.Or(o.Window, 5), cmp.Or(o.Epochs, 5)
	o.Threads = cmp.Or(o.Threads, runtime.GOMAXPROCS(0))
	o.Rate, o.Negatives, o.Sample = cmp.Or(o.Rate, 0.05), cmp.Or(o.Negatives, 5), cmp.Or(o.Sample, 1e-3)
	o.MinGram, o.MaxGram = cmp.Or(o.MinGram, 3), cmp.Or(o.MaxGram, 6)
	return o
}

// Check reports the first setting that Train would refuse.
func (o Options) Check() error {
	o = o.withDefaults()
	switch o.Model {
	case SkipGram, CBOW, FastText, GloVe:
	default:
		return fmt.Errorf("found model %q, want %s, %s, %s or %s", o.Model, FastText, SkipGram, CBOW, GloVe)
	}
	for _, setting := range []struct {
		name         string
		value, limit int
	}{
		{"vector size", o.Size, MaxSize}, {"window", o.Window, 100}, {"epochs", o.Epochs, 10_000}, {"threads", o.Threads, 1024},
		{"negatives", o.Negatives, 100}, {"longest n-gram", o.MaxGram, 20}, {"shortest n-gram", o.MinGram, o.MaxGram},
	} {
		if setting.value < 1 || setting.value > setting.limit {
			return fmt.Errorf("found %s %d, want 1 to %d", setting.name, setting.value, setting.limit)
		}
	}
	return nil
}

// Train learns a vector for each of corpus.Words, in that order.
func Train(ctx context.Context, corpus *Corpus, options Options) (*Vectors, error) {
	if err := cmp.Or(options.Check(), corpus.checkSize()); err != nil {
		return nil, err
	}
	options = options.withDefaults()
	if options.Model == GloVe {
		return trainGloVe(ctx, corpus, options)
	}
	return trainWord2vec(ctx, corpus, options)
}

// task is one chunk of a spool, with the share of all work that comes before it.
type task struct {
	chunk int
	done  float64
}

// runEpochs hands every chunk, once an epoch and in random order, to one of
// the workers that newWorker makes for each thread.
func runEpochs(ctx context.Context, chunks int, o Options, newWorker func(seed uint64) func(task) error) error {
	random := rand.New(rand.NewPCG(o.Seed, 1))
	group, running := errgroup.WithContext(ctx)
	tasks := make(chan task, 4*o.Threads)
	for range o.Threads {
		work := newWorker(random.Uint64())
		group.Go(func() error {
			for t := range tasks {
				if err := cmp.Or(running.Err(), work(t)); err != nil {
					return err
				}
			}
			return nil
		})
	}
	total := int64(o.Epochs * chunks)
	for epoch := 0; epoch < o.Epochs && running.Err() == nil; epoch++ {
		for i, chunk := range random.Perm(chunks) {
			done := int64(epoch*chunks + i)
			select {
			case tasks <- task{chunk, float64(done) / float64(total)}:
				o.Progress.Tell(done, total)
			case <-running.Done():
			}
		}
	}
	close(tasks)
	if err := cmp.Or(group.Wait(), ctx.Err()); err != nil {
		return err
	}
	o.Progress.Tell(total, total)
	return nil
}

// randomMatrix has entries drawn evenly from ±1/cols.
func randomMatrix(rows, cols int, seed uint64) *simd.Matrix {
	m, random := simd.NewMatrix(rows, cols), splitMix(seed)
	for i := range rows {
		row := m.Row(i)
		for j := range row {
			row[j] = float32(int32(random.next())) / (1 << 31) / float32(cols)
		}
	}
	return m
}
