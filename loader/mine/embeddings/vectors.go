package embeddings

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"

	"healthlex/internal/input"
	"healthlex/internal/progress"
	"healthlex/loader/format/corpus"
	"healthlex/loader/mine/embeddings/embedding"
	"healthlex/loader/mine/embeddings/phrase"
)

// recipe is part of the cache's key. Raise it with any change to preparation or
// training that makes older vectors unfit.
const recipe = 1

// plan is how a corpus is trained on.
type plan struct {
	readings int
	options  embedding.Options
}

// newPlan passes more often over a small corpus, and thins it less.
func newPlan(o Options, tokens int) plan {
	p := plan{readings: 4, options: embedding.Options{
		Model: o.Model, Size: o.Size, Threads: o.Threads,
		Epochs: min(max(4_000_000/tokens, 2), 10), Sample: min(max(200/float64(tokens), 1e-4), 1e-2),
	}}
	if tokens > 20_000_000 {
		p.readings = 2
	}
	if o.Model == embedding.GloVe {
		p.options.Epochs = max(p.options.Epochs, 15)
	}
	p.options.Epochs = cmp.Or(o.Epochs, p.options.Epochs)
	if o.Lang == phrase.Chinese {
		p.options.MinGram, p.options.MaxGram = 1, 3
	}
	return p
}

// Origin says where an embedding came from.
type Origin string

// The origins.
const (
	Trained Origin = "trained"
	Cached  Origin = "cached"
	Given   Origin = "given"
)

// findVectors reads the user's vectors, or the cached ones, or trains.
func findVectors(ctx context.Context, documents corpus.Corpus, prepared *phrase.Text, o Options) (*embedding.Vectors, Origin, error) {
	if o.Vectors != "" {
		vectors, err := readVectors(o.Vectors, prepared)
		return vectors, Given, err
	}
	plan := newPlan(o, prepared.Tokens)
	key, err := plan.key(ctx, documents, prepared)
	if err != nil {
		return nil, "", err
	}
	if vectors, ok := cache(o.Cache).get(key); ok {
		return vectors, Cached, nil
	}
	vectors, err := plan.train(ctx, prepared, o.step(fmt.Sprintf("training %s", o.Model)))
	if err != nil {
		return nil, "", err
	}
	return vectors, Trained, cache(o.Cache).put(key, vectors)
}

// key is a digest of all that the vectors depend on. A vocabulary counts only
// through the units that it gives.
func (p plan) key(ctx context.Context, documents corpus.Corpus, prepared *phrase.Text) (string, error) {
	digest, o := sha256.New(), p.options
	fmt.Fprintln(digest, recipe, p.readings, o.Model, o.Size, o.Epochs, o.Sample, o.MinGram, o.MaxGram)
	for _, unit := range prepared.Units {
		fmt.Fprintln(digest, unit.Key, unit.Count)
	}
	for document, err := range documents {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return "", err
		}
		fmt.Fprintln(digest, document)
	}
	return fmt.Sprintf("%x", digest.Sum(nil)[:16]), nil
}

func (p plan) train(ctx context.Context, prepared *phrase.Text, watch progress.Func) (*embedding.Vectors, error) {
	readings, err := embedding.NewCorpus(ctx, prepared.Readings(ctx, p.readings), 1)
	if err != nil {
		return nil, err
	}
	p.options.Progress = watch
	all, err := embedding.Train(ctx, readings, p.options)
	if err := errors.Join(err, readings.Close()); err != nil {
		return nil, err
	}
	vectors := embedding.NewVectors(slices.DeleteFunc(slices.Clone(all.Words), phrase.IsStandIn), all.Cols())
	for no, word := range vectors.Words {
		copy(vectors.Row(no), all.Vector(word))
	}
	return vectors, nil
}

// readVectors keeps only the corpus's units, so a file may be larger than memory.
func readVectors(path string, prepared *phrase.Text) (*embedding.Vectors, error) {
	file, err := input.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	vectors, err := embedding.Read(input.Text(file), func(word string) string {
		key := phrase.Key(word)
		// Such files also hold "pain." and "</s>", which are not "pain" and "s".
		if _, ok := prepared.Find(key); !ok || strings.Trim(word, `<>.,;:!?()"'/-#`) != word {
			return ""
		}
		return key
	})
	if err != nil {
		return nil, input.Named(path, err)
	}
	if len(vectors.Words) == 0 {
		return nil, fmt.Errorf("%s: found none of the corpus's words: are these vectors of another language?", path)
	}
	return vectors, nil
}
