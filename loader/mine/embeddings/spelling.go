package embeddings

import (
	"math"
	"slices"
	"strings"

	"healthlex/internal/embedding"
	"healthlex/internal/simd"
	"healthlex/internal/text"
)

// spelling compares units by what they are made of. An atom is a Chinese
// character or another language's word; a gram is a Chinese character or three
// letters.
type spelling struct {
	// atoms and grams hold the numbers of each unit's own, grams in order.
	atoms, grams [][]int32
	atomVectors  *simd.Matrix
	// rarity is each gram's inverse frequency among units.
	rarity []float32
}

func newSpelling(s *space) *spelling {
	sp, atoms, grams := &spelling{}, numbering{}, numbering{}
	for _, unit := range s.Units {
		sp.atoms = append(sp.atoms, atoms.of(text.Words(unit.Key)))
		own := grams.of(gramsOf(unit.Key))
		slices.Sort(own)
		sp.grams = append(sp.grams, slices.Compact(own))
	}
	sp.rarity = make([]float32, len(grams))
	for _, own := range sp.grams {
		for _, gram := range own {
			sp.rarity[gram]++
		}
	}
	for gram, count := range sp.rarity {
		sp.rarity[gram] = log(1 + float32(len(s.Units))/count)
	}
	sp.atomVectors = atomVectors(s, sp.atoms, len(atoms))
	return sp
}

// atomVectors gives an atom its own vector if it is a word, and else the mean
// of the words that have it.
func atomVectors(s *space, atoms [][]int32, count int) *simd.Matrix {
	vectors := simd.NewMatrix(count, s.centred.Cols())
	for no, unit := range s.Units {
		if len(unit.Words) == 1 {
			for _, atom := range atoms[no] {
				simd.AddScaled(vectors.Row(int(atom)), log(float32(1+unit.Count)), s.centred.Row(no))
			}
		}
	}
	for no := range s.Units {
		if len(atoms[no]) == 1 && !isZero(s.centred.Row(no)) {
			copy(vectors.Row(int(atoms[no][0])), s.centred.Row(no))
		}
	}
	for atom := range count {
		embedding.Normalize(vectors.Row(atom))
	}
	return vectors
}

// numbering numbers strings as they first come.
type numbering map[string]int32

func (n numbering) of(items []string) []int32 {
	numbers := make([]int32, len(items))
	for i, item := range items {
		if _, ok := n[item]; !ok {
			n[item] = int32(len(n))
		}
		numbers[i] = n[item]
	}
	return numbers
}

func gramsOf(key string) []string {
	if text.IsHan(key) {
		return strings.Split(key, "")
	}
	var grams []string
	for letters := []rune(" " + key + " "); len(letters) >= 3; letters = letters[1:] {
		grams = append(grams, string(letters[:3]))
	}
	return grams
}

// shared is the share of a's grams, weighted by rarity, that b has too.
func (sp *spelling) shared(a, b int32) float32 {
	var both, all float32
	for _, gram := range sp.grams[a] {
		all += sp.rarity[gram]
		if slices.Contains(sp.grams[b], gram) {
			both += sp.rarity[gram]
		}
	}
	return both / all
}

// covered is the mean, over a's atoms, of the cosine with the nearest of b's:
// "tummy ache" covers "abdominal pain" with no letters in common.
func (sp *spelling) covered(a, b int32) float32 {
	var sum float32
	for _, x := range sp.atoms[a] {
		var nearest float32
		for _, y := range sp.atoms[b] {
			nearest = max(nearest, cosine(sp.atomVectors, x, y))
		}
		sum += nearest
	}
	return sum / float32(len(sp.atoms[a]))
}

func log(x float32) float32 { return float32(math.Log(float64(x))) }
