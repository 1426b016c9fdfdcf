//go:build !race

// Threads race on the vectors by design, so the detector is not shown these tests.

package embedding

import (
	"testing"

	"healthlex/internal/simd"
)

// topicGap is the mean cosine of two words of one topic, less that of two words of different topics.
func topicGap(vectors *Vectors) float32 {
	vectors.Normalize()
	sum, pairs := map[bool]float32{}, map[bool]float32{}
	for i, word := range vectors.Words {
		for j, other := range vectors.Words[:i] {
			same := topic(word) == topic(other)
			sum[same] += simd.Dot(vectors.Row(i), vectors.Row(j))
			pairs[same]++
		}
	}
	return sum[true]/pairs[true] - sum[false]/pairs[false]
}

// Any one word may stray when threads race, so this judges the mean over all pairs of words.
// The gap is about 0 before training, and 0.55 to 1 after it.
func TestRacingThreadsSetTheTopicsApart(t *testing.T) {
	corpus := corpusOf(t, 1, topicLines()...)
	for _, model := range models {
		vectors := train(t, corpus, Options{Model: model, Epochs: topicEpochs[model], Threads: 4})
		if gap := topicGap(vectors); !(gap > 0.2) { // NaN fails too
			t.Errorf("%s: words of a topic are closer than others by only %.2f", model, gap)
		}
	}
}
