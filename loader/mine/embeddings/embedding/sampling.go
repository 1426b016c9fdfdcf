package embedding

import "math"

// splitMix is the SplitMix64 generator (Steele et al., 2014), small enough to
// be inlined in the training loop.
type splitMix uint64

func (s *splitMix) next() uint64 {
	*s += 0x9e3779b97f4a7c15
	z := uint64(*s)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// below maps the high half of a random number to [0, n).
func below(random uint64, n int) int { return int((random >> 32) * uint64(n) >> 32) }

// threshold is the value that a random uint32 stays at or under with chance p.
func threshold(p float64) uint32 { return uint32(min(p, 1) * math.MaxUint32) }

// noise draws words in proportion to their count to the power 3/4, by Walker's
// alias method. Its one entry a word stays in the cache, where word2vec's
// table of a hundred million does not.
type noise []struct {
	keep  uint32
	alias int32
}

func newNoise(counts []int) noise {
	share, total := make([]float64, len(counts)), 0.0
	for word, count := range counts {
		share[word] = math.Pow(float64(count), 0.75)
		total += share[word]
	}
	table := make(noise, len(counts))
	var light, heavy []int32
	file := func(word int32) {
		if share[word] < 1 {
			light = append(light, word)
		} else {
			heavy = append(heavy, word)
		}
	}
	for word := range table {
		share[word] *= float64(len(counts)) / total
		table[word].alias = int32(word)
		file(int32(word))
	}
	for len(light) > 0 && len(heavy) > 0 {
		short, donor := light[0], heavy[0]
		light, heavy = light[1:], heavy[1:]
		table[short].keep, table[short].alias = threshold(share[short]), donor
		share[donor] -= 1 - share[short]
		file(donor)
	}
	return table
}

func (n noise) draw(random uint64) int32 {
	word := below(random, len(n))
	entry := n[word]
	// All ones to keep the word, else zero: a branch would be mispredicted half the time.
	keep := int32((int64(uint32(random)) - int64(entry.keep)) >> 63)
	return int32(word)&keep | entry.alias&^keep
}

// keepThresholds gives each word's chance of staying in the text, by the
// formula of the word2vec program.
func keepThresholds(counts []int, tokens int, sample float64) []uint32 {
	keep := make([]uint32, len(counts))
	for word, count := range counts {
		ratio := sample * float64(tokens) / float64(max(count, 1))
		keep[word] = threshold(math.Sqrt(ratio) + ratio)
	}
	return keep
}

// sigmoid is the logistic function at even steps over ±sigmoidRange.
type sigmoid [1024]float32

const sigmoidRange = 8

func newSigmoid() *sigmoid {
	var table sigmoid
	for i := range table {
		x := ((float64(i)+0.5)/float64(len(table))*2 - 1) * sigmoidRange
		table[i] = float32(1 / (1 + math.Exp(-x)))
	}
	return &table
}

func (s *sigmoid) at(x float32) float32 {
	i := int((x + sigmoidRange) * (float32(len(s)) / (2 * sigmoidRange)))
	return s[min(max(i, 0), len(s)-1)]
}
