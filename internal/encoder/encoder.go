// Package encoder turns texts into vectors that lie close where the texts mean
// the same. It runs a pretrained sentence encoder inside the process (Reimers
// and Gurevych, "Sentence-BERT", 2019), so no text leaves the machine.
package encoder

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"runtime"
	"slices"

	"healthlex/internal/encoder/onnx"
	"healthlex/internal/encoder/wordpiece"
	"healthlex/internal/parallel"
	"healthlex/internal/progress"
	"healthlex/internal/simd"
)

// MaxTokens is how much of a text is read: about 90 words, the length that the default model was trained on.
const MaxTokens = 128

// maxBytes spares the tokenizer the rest of a long text.
const maxBytes = 32 * MaxTokens

// batchTokens keeps a batch's activations in the processor's cache.
const batchTokens = 256

// Options say which model to run, and where it and the runtime come from.
type Options struct {
	// Model is a name on the hub, such as owner/name or owner/name@revision, or the absolute path of a folder.
	Model string
	// Hub is the address of Hugging Face or of a mirror.
	Hub string
	// Runtime is the path of ONNX Runtime's library. When it is empty, Maven fetches that.
	Runtime, Maven string
	// Cache is the folder that keeps what is fetched.
	Cache string
	// Notes is told what is being fetched, and Progress how far that has come. Either may be nil.
	Notes    io.Writer
	Progress progress.Steps
}

func (o Options) note(format string, args ...any) {
	if o.Notes != nil {
		fmt.Fprintf(o.Notes, format+"\n", args...)
	}
}

// Encoder is safe for concurrent use.
type Encoder struct {
	tokenizer *wordpiece.Tokenizer
	session   *onnx.Session
	// poolsFirst takes the first token's vector for the text's, in place of the mean of all.
	poolsFirst bool
	digest     string
	// running holds a place for each run. The Go scheduler does not count threads that are in C.
	running chan struct{}
}

// Open loads the model and the runtime, first fetching either if the cache lacks it.
func Open(ctx context.Context, opts Options) (*Encoder, error) {
	files, err := readModel(ctx, opts)
	if err != nil {
		return nil, err
	}
	e := &Encoder{poolsFirst: files.poolsFirst, digest: files.digest(), running: make(chan struct{}, runtime.GOMAXPROCS(0))}
	if e.tokenizer, err = wordpiece.Parse(files.tokenizer); err != nil {
		return nil, fmt.Errorf("%s of %s: %w", tokenizerFile, opts.Model, err)
	}
	library, err := openRuntime(ctx, opts)
	if err != nil {
		return nil, err
	}
	if e.session, err = library.NewSession(files.weights); err != nil {
		return nil, fmt.Errorf("cannot run the model %s: %w", opts.Model, err)
	}
	return e, nil
}

// Digest tells this model's files from any other's. Vectors compare only under one digest.
func (e *Encoder) Digest() string { return e.digest }

// Tokens returns the tokens that the model is given for a text.
func (e *Encoder) Tokens(text string) []int64 {
	return e.tokenizer.Tokens(text[:min(len(text), maxBytes)], MaxTokens)
}

// Encode returns a text's vector, which has length 1.
func (e *Encoder) Encode(ctx context.Context, text string) (vector []float32, err error) {
	err = e.run(ctx, e.Tokens(text), 1, func(_ int, v []float32) { vector = v })
	return vector, err
}

// EncodeAll returns the vector of each text, using every core. A model in 8
// bits scales its activations by the batch, so these differ slightly from Encode's.
func (e *Encoder) EncodeAll(ctx context.Context, texts []string) ([][]float32, error) {
	tokens, vectors := make([][]int64, len(texts)), make([][]float32, len(texts))
	if err := parallel.Each(ctx, len(texts), func(i int) { tokens[i] = e.Tokens(texts[i]) }); err != nil {
		return nil, err
	}
	batches := batch(tokens)
	return vectors, parallel.Try(ctx, len(batches), func(b int) error {
		var joined []int64
		for _, i := range batches[b] {
			joined = append(joined, tokens[i]...)
		}
		return e.run(ctx, joined, len(batches[b]), func(i int, v []float32) { vectors[batches[b][i]] = v })
	})
}

// batch groups the numbers of texts that have one length, so that no work goes into padding.
func batch(tokens [][]int64) (batches [][]int) {
	byLength := make([][]int, MaxTokens+1)
	for i, text := range tokens {
		byLength[len(text)] = append(byLength[len(text)], i)
	}
	for length, texts := range slices.Backward(byLength) {
		batches = slices.AppendSeq(batches, slices.Chunk(texts, batchTokens/cmp.Or(length, 1)))
	}
	return batches
}

func (e *Encoder) run(ctx context.Context, tokens []int64, texts int, keep func(text int, vector []float32)) error {
	select {
	case e.running <- struct{}{}:
		defer func() { <-e.running }()
	case <-ctx.Done():
		return ctx.Err()
	}
	sound := true
	err := e.session.Run(tokens, texts, func(values []float32, width int) {
		each := len(values) / texts
		for i := range texts {
			vector, ok := e.pool(values[i*each:][:each], width)
			keep(i, vector)
			sound = sound && ok
		}
	})
	if err == nil && !sound {
		return errors.New("the model gave a vector of zeros, or one that is no number")
	}
	return err
}

// pool makes one vector of length 1 from those of a text's tokens.
func (e *Encoder) pool(values []float32, width int) (vector []float32, ok bool) {
	vector = slices.Clone(values[:width])
	if !e.poolsFirst {
		for token := range slices.Chunk(values[width:], width) {
			simd.AddScaled(vector, 1, token)
		}
	}
	length := math.Sqrt(float64(simd.Dot(vector, vector)))
	for i := range vector {
		vector[i] /= float32(length)
	}
	return vector, length > 0 && !math.IsInf(length, 0)
}
