// Package coefficient computes how alike the terms of a clustering are: a
// weighted sum of the 18 coefficients of Mykowiecka and Marciniak, "Clustering
// of Medical Terms based on Morpho-syntactic Features" (KEOD 2012), of the
// cosines of the terms' two vectors, of their closeness in an is-a hierarchy, and of
// the endings that their heads share.
//
// The paper's formula for contexts is read as A·s / (A·s + what only one term
// has), where s counts the occurrences that both have: Jaccard for A = 1 and
// Dice for A = 2.
package coefficient

import (
	"iter"

	"healthlex/graph"
)

// Values holds each coefficient of one pair of terms. Embedding and Encoded are in [-1, 1],
// and the others are in [0, 1].
type Values [graph.Coefficients]float64

// Sum weighs the values into one similarity.
func (v Values) Sum(weights []float64) float64 {
	sum := 0.0
	for k, weight := range weights {
		sum += weight * v[k]
	}
	return sum
}

// Pair returns the coefficients of two different terms, given by index.
func Pair(c *graph.Clustering, a, b int) Values {
	var shared [graph.Coefficients]uint32
	for feature, count := range Shared(c, a, b) {
		shared[feature.Coefficient] += count
	}
	var values Values
	x, y := &c.Terms[a], &c.Terms[b]
	for k, count := range shared {
		if count > 0 {
			values[k] = float64(formulaOf(graph.Coefficient(k), c.Overlap).of(count, x.Totals[k], y.Totals[k]))
		}
	}
	values[graph.Embedding], values[graph.Encoded] = cosine(x.Vector, y.Vector), cosine(x.Meaning, y.Meaning)
	return values
}

// cosine is 0 where either vector is empty.
func cosine(a, b []float32) (sum float64) {
	for i := range min(len(a), len(b)) {
		sum += float64(a[i] * b[i])
	}
	return sum
}

// Similarity returns the weighted sum of two different terms' coefficients.
func Similarity(c *graph.Clustering, a, b int) float64 { return Pair(c, a, b).Sum(c.Weights) }

// Shared yields the features that two terms both have, with the lesser count.
func Shared(c *graph.Clustering, a, b int) iter.Seq2[graph.Feature, uint32] {
	x, y := &c.Terms[a], &c.Terms[b]
	return func(yield func(graph.Feature, uint32) bool) {
		for i, j := 0, 0; i < len(x.Features) && j < len(y.Features); {
			switch {
			case x.Features[i] < y.Features[j]:
				i++
			case x.Features[i] > y.Features[j]:
				j++
			default:
				if !yield(c.Features[x.Features[i]], min(x.Counts[i], y.Counts[j])) {
					return
				}
				i, j = i+1, j+1
			}
		}
	}
}

// formula turns a count of shared features into a coefficient.
type formula uint8

const (
	jaccard formula = iota
	dice
	ofLonger
	byFrequency
)

func formulaOf(k graph.Coefficient, overlap graph.Overlap) formula {
	switch {
	case k == graph.Coordination:
		return byFrequency
	case k == graph.CommonModifiers:
		return ofLonger
	case k < graph.Coordination && overlap == graph.Dice:
		return dice
	default:
		return jaccard
	}
}

// of takes the count that two terms share, above 0, and each one's total.
func (f formula) of(shared, a, b uint32) float32 {
	switch f {
	case jaccard:
		return float32(shared) / float32(a+b-shared)
	case dice:
		return float32(2*shared) / float32(a+b)
	case ofLonger:
		return float32(shared) / float32(max(a, b))
	default:
		return coordination(shared)
	}
}

// coordination is the paper's Table 1, which leaves out a count of exactly 100.
func coordination(times uint32) float32 {
	switch {
	case times >= 100:
		return 1
	case times >= 50:
		return 0.9
	case times >= 10:
		return 0.75
	case times >= 3:
		return 0.5
	case times == 2:
		return 0.3
	default:
		return 0.25
	}
}
