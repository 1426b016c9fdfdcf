package embedding

// GloVe (Pennington, Socher and Manning, 2014): weighted least squares on the
// logarithms of co-occurrence counts, by AdaGrad. A word's vector is the sum of
// its two learnt ones, as in the paper.

import (
	"context"
	"errors"
	"math"

	"healthlex/internal/simd"
)

const (
	// fullWeightCount is the count from which a cell has full weight: the
	// paper's 100 suits billions of words, its demonstration's 10 suits millions.
	fullWeightCount = 10
	// maxError bounds one cell's gradient, so that a step cannot diverge.
	maxError = 10
)

// gloveSide is the parameters of words, or of contexts, with AdaGrad's sums of squares.
type gloveSide struct {
	vectors, squares  *simd.Matrix
	bias, biasSquares []float32
}

func newGloveSide(words, size int, seed uint64) gloveSide {
	side := gloveSide{
		vectors: randomMatrix(words, size, seed), squares: simd.NewMatrix(words, size),
		bias: make([]float32, words), biasSquares: make([]float32, words),
	}
	for word := range words {
		side.biasSquares[word] = 1
		squares := side.squares.Padded(word)
		for i := range squares {
			squares[i] = 1
		}
	}
	return side
}

func (s *gloveSide) stepBias(word int32, g float32) {
	s.bias[word] -= g / float32(math.Sqrt(float64(s.biasSquares[word])))
	s.biasSquares[word] += g * g
}

type glove struct {
	words, contexts gloveSide
	rate            float32
}

func trainGloVe(ctx context.Context, corpus *Corpus, o Options) (_ *Vectors, err error) {
	cells, err := newSpool[cell]()
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, cells.close()) }()
	if err := countCells(ctx, corpus, o.Window, cellsInMemory, cells); err != nil {
		return nil, err
	}
	n := len(corpus.Words)
	model := glove{newGloveSide(n, o.Size, o.Seed), newGloveSide(n, o.Size, ^o.Seed), float32(o.Rate)}
	err = runEpochs(ctx, cells.chunks(), o, func(uint64) func(task) error {
		var chunk []cell
		return func(t task) error {
			if err := cells.read(t.chunk, &chunk); err != nil {
				return err
			}
			model.learn(chunk)
			return nil
		}
	})
	if err != nil {
		return nil, err
	}
	vectors := NewVectors(corpus.Words, o.Size)
	for word := range n {
		copy(vectors.Row(word), model.words.vectors.Row(word))
		simd.AddScaled(vectors.Row(word), 1, model.contexts.vectors.Row(word))
	}
	return vectors, nil
}

func (m *glove) learn(cells []cell) {
	for _, c := range cells {
		root := math.Sqrt(min(float64(c.count)/fullWeightCount, 1))
		weight, target := float32(root*math.Sqrt(root)), float32(math.Log(float64(c.count)))
		m.fit(c.a, c.b, weight, target)
		if c.a != c.b {
			m.fit(c.b, c.a, weight, target)
		}
	}
}

func (m *glove) fit(word, context int32, weight, target float32) {
	x, y := m.words.vectors.Padded(int(word)), m.contexts.vectors.Padded(int(context))
	miss := weight * (simd.Dot(x, y) + m.words.bias[word] + m.contexts.bias[context] - target)
	miss = min(max(miss, -maxError), maxError)
	simd.Adagrad(x, y, m.words.squares.Padded(int(word)), m.contexts.squares.Padded(int(context)), m.rate*miss)
	m.words.stepBias(word, miss)
	m.contexts.stepBias(context, miss)
}
