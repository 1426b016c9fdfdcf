package embeddings

// Reranking, which the paper leaves to its reviewers, orders a term's
// neighbours by a weighted sum of their features. Seeds and rejections move the
// weights from their defaults: with p the softmax of the sums over a shortlist
// and n its seeds, each term adds to the loss
//
//	-(1/√n) Σ log p(seed) - Σ log(1 - p(rejected))
//
// and each weight adds stiffness times the square of its move, measured in
// standard deviations of its feature.

import (
	"math"
	"slices"

	"healthlex/internal/simd"
	"healthlex/loader/mine/embeddings/phrase"
)

const (
	stiffness   = 4
	rerankSteps = 120
	rerankRate  = 0.03
)

// The weights that seeds start from, and all there is without seeds. They are
// rounded fits to public pairs, which docs/measurements.md names.
var (
	chineseWeights = features{
		similarity: 0.7, rival: -0.4, padding: -0.4, filler: -0.35,
		frequency: 0.3, imbalance: -0.2, cohesion: 0.4, standing: 0.6, position: -1.5, beside: -0.5, layness: 0.2,
		otherName: -1.5, holdsName: -0.7, termRewritten: 1.5, ownRewritten: 2, rewritten: 1,
		termCovered: 0.3, ownCovered: 0, length: -0.8, fragment: -0.5, character: -4, negated: -2.5, misspelt: 1.5,
	}
	otherWeights = features{
		similarity: 0.6, rival: -0.1, padding: -0.2, filler: -0.4,
		frequency: 0.1, imbalance: -0.15, cohesion: 1, standing: 1.5, position: -1.2, beside: 0, layness: 0.2,
		otherName: -1.5, holdsName: -0.3, termRewritten: 0.6, ownRewritten: 0.9, rewritten: 4,
		termCovered: 2.5, ownCovered: 0.8, length: 0.3, fragment: -3, character: -4, negated: -2.5, misspelt: 2,
	}
)

func (s *space) defaultWeights() features {
	if s.Lang == phrase.Chinese {
		return chineseWeights
	}
	return otherWeights
}

// echo is taken from a phrase that only adds to a better candidate.
const echo = 1

// rank orders a shortlist, best first.
func (s *space) rank(list shortlist, weights features) []scored {
	sums := make(map[int32]float32, len(list.units))
	for i, unit := range list.units {
		sums[unit] = simd.Dot(weights[:], list.features[i][:])
	}
	ranking := make([]scored, len(list.units))
	for i, unit := range list.units {
		echoes := slices.ContainsFunc(s.parts[unit], func(part int32) bool {
			sum, listed := sums[part]
			return listed && sum > sums[unit]
		})
		ranking[i] = scored{unit, sums[unit] - echo*one(echoes)}
	}
	return best(ranking, len(ranking))
}

// learnWeights fits weights, from start, to the seeds and rejections in lists.
func learnWeights(lists []shortlist, start features) features {
	spread := spreads(lists)
	weights, optimiser := start, newAdam(featureCount)
	var moves features
	for step := range rerankSteps {
		var gradient features
		for _, list := range lists {
			weights.addGradient(&gradient, list)
		}
		for f := range gradient {
			gradient[f] = gradient[f]/spread[f] + 2*stiffness*moves[f]
		}
		optimiser.descend(moves[:], gradient[:], step+1, rerankRate)
		for f := range weights {
			weights[f] = start[f] + moves[f]/spread[f]
		}
	}
	return weights
}

// minSpread keeps a feature that is nearly constant from taking a huge weight.
const minSpread = 0.1

// spreads are the features' standard deviations.
func spreads(lists []shortlist) (spread features) {
	for f := range spread {
		var n, sum, squares float64
		for _, list := range lists {
			for i := range list.features {
				x := float64(list.features[i][f])
				n, sum, squares = n+1, sum+x, squares+x*x
			}
		}
		n = max(n, 1)
		spread[f] = float32(math.Sqrt(max(squares/n-sum*sum/n/n, minSpread*minSpread)))
	}
	return spread
}

// addGradient adds that of one term's loss.
func (weights *features) addGradient(gradient *features, list shortlist) {
	chances := weights.softmax(list)
	var expected features
	var seeds float64
	for i, unit := range list.units {
		simd.AddScaled(expected[:], chances[i], list.features[i][:])
		if slices.Contains(list.term.synonyms, unit) {
			seeds++
		}
	}
	for i, unit := range list.units {
		var slope float32
		switch {
		case slices.Contains(list.term.synonyms, unit):
			slope = float32(-1 / math.Sqrt(seeds))
		case slices.Contains(list.term.rejected, unit):
			slope = chances[i] / max(1-chances[i], 1e-3)
		default:
			continue
		}
		simd.AddScaled(gradient[:], slope, list.features[i][:])
		simd.AddScaled(gradient[:], -slope, expected[:])
	}
}

func (weights *features) softmax(list shortlist) []float32 {
	sums := make([]float32, len(list.units))
	for i := range sums {
		sums[i] = simd.Dot(weights[:], list.features[i][:])
	}
	return softmax(sums)
}

// softmax turns scores into chances, in place.
func softmax(scores []float32) []float32 {
	highest, total := float32(math.Inf(-1)), float32(0)
	for _, score := range scores {
		highest = max(highest, score)
	}
	for i, score := range scores {
		scores[i] = float32(math.Exp(float64(score - highest)))
		total += scores[i]
	}
	for i := range scores {
		scores[i] /= total
	}
	return scores
}
