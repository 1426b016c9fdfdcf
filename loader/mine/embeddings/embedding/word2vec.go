package embedding

// Skip-gram and CBOW with negative sampling (Mikolov et al., Distributed
// Representations of Words and Phrases, 2013), and fastText, which is skip-gram
// with a word made of its character n-grams (Bojanowski et al., 2017).
//
// A word's n-grams are averaged once for its whole window and updated once
// after it. Adding a step to every n-gram adds it to their mean, so this is the
// same descent as fastText's, which does both for every neighbour.

import (
	"context"

	"healthlex/internal/simd"
)

// word2vec is the state that all threads share.
type word2vec struct {
	Options
	corpus        *Corpus
	input, output *simd.Matrix
	// parts lists, for each word, the rows of input whose mean is its vector.
	parts   [][]int32
	keep    []uint32
	noise   noise
	sigmoid *sigmoid
}

func trainWord2vec(ctx context.Context, corpus *Corpus, options Options) (*Vectors, error) {
	counts := corpus.countsWithUnknown()
	parts, rows := wordParts(corpus.Words, options)
	model := &word2vec{
		Options: options, corpus: corpus, parts: parts,
		input:  randomMatrix(rows, options.Size, options.Seed),
		output: simd.NewMatrix(len(counts), options.Size),
		keep:   keepThresholds(counts, corpus.Tokens, options.Sample),
		noise:  newNoise(counts), sigmoid: newSigmoid(),
	}
	err := runEpochs(ctx, corpus.spool.chunks(), options, func(seed uint64) func(task) error {
		return model.newLearner(seed).learnChunk
	})
	if err != nil {
		return nil, err
	}
	vectors, l := NewVectors(corpus.Words, options.Size), model.newLearner(0)
	for word := range corpus.Words {
		l.average(parts[word])
		copy(vectors.Row(word), l.hidden)
	}
	return vectors, nil
}

// learner is one thread's state.
type learner struct {
	*word2vec
	random                       splitMix
	rate                         float32
	hidden, step, errors, shares []float32
	targets, context, buffer     []int32
	// upcoming are the noise words of the next prediction. They are drawn
	// early so that their rows arrive from memory during this one.
	upcoming []int32
}

func (m *word2vec) newLearner(seed uint64) *learner {
	l := &learner{
		word2vec: m, random: splitMix(seed),
		hidden: m.input.Vector(), step: m.input.Vector(),
		targets: make([]int32, 1+m.Negatives), errors: make([]float32, 1+m.Negatives),
		upcoming: make([]int32, m.Negatives),
	}
	l.drawNoise()
	return l
}

func (l *learner) learnChunk(t task) error {
	l.rate = float32(l.Rate * max(1-t.done, 1e-4))
	return l.corpus.eachOfChunk(t.chunk, &l.buffer, l.learnSentence)
}

func (l *learner) learnSentence(sentence []int32) {
	kept := sentence[:0]
	for _, word := range sentence {
		if uint32(l.random.next()) <= l.keep[word] {
			kept = append(kept, word)
		}
	}
	if len(kept) < 2 {
		return
	}
	for i, word := range kept {
		if i+1 < len(kept) {
			l.input.Prefetch(l.parts[kept[i+1]])
		}
		reach := 1 + below(l.random.next(), l.Window)
		l.context = append(l.context[:0], kept[max(i-reach, 0):i]...)
		l.context = append(l.context, kept[i+1:min(i+1+reach, len(kept))]...)
		if l.Model == CBOW {
			l.learn(l.context, kept[i:i+1])
		} else {
			l.learn(l.parts[word], l.context)
		}
	}
}

// learn teaches the mean of some input rows to predict each of words.
func (l *learner) learn(inputs, words []int32) {
	l.average(inputs)
	clear(l.step)
	simd.AddScaled(l.step, -1, l.hidden)
	for _, word := range words {
		l.predict(word)
	}
	simd.AddScaled(l.step, 1, l.hidden)
	l.input.Scatter(l.step, inputs)
}

// average sets hidden to the mean of some input rows.
func (l *learner) average(inputs []int32) {
	l.shares = l.shares[:0]
	for range inputs {
		l.shares = append(l.shares, 1/float32(len(inputs)))
	}
	clear(l.hidden)
	l.input.Gather(l.hidden, inputs, l.shares)
}

// predict moves hidden towards word's output vector and away from those of
// noise words, and them likewise.
func (l *learner) predict(word int32) {
	targets := l.targets[:1]
	targets[0] = word
	for _, other := range l.upcoming {
		if other != word {
			targets = append(targets, other)
		}
	}
	l.drawNoise()
	errors := l.errors[:len(targets)]
	l.output.Dots(errors, l.hidden, targets)
	for i, score := range errors {
		errors[i] = -l.rate * l.sigmoid.at(score)
	}
	errors[0] += l.rate
	l.output.Exchange(l.hidden, l.hidden, targets, errors)
}

func (l *learner) drawNoise() {
	for i := range l.upcoming {
		l.upcoming[i] = l.noise.draw(l.random.next())
	}
	l.output.Prefetch(l.upcoming)
}
