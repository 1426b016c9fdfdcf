package embeddings

import (
	"strings"

	"healthlex/internal/simd"
	"healthlex/loader/mine/embeddings/embedding"
)

// spelling compares units by their atoms. An atom is a Chinese character, or
// the normal form of another language's word.
type spelling struct {
	numbers map[string]int32
	// atoms are each unit's own.
	atoms [][]int32
	// An atom's holders are the candidates that have it, and its rarity is
	// its inverse frequency among them.
	holders [][]int32
	rarity  []float32
	vectors *simd.Matrix
}

func newSpelling(s *space) *spelling {
	sp := &spelling{numbers: map[string]int32{}, atoms: make([][]int32, len(s.Units))}
	for no, form := range s.normals {
		for atom := range strings.FieldsSeq(form) {
			if _, ok := sp.numbers[atom]; !ok {
				sp.numbers[atom] = int32(len(sp.numbers))
			}
			sp.atoms[no] = append(sp.atoms[no], sp.numbers[atom])
		}
	}
	sp.holders = make([][]int32, len(sp.numbers))
	for _, unit := range s.candidates {
		for _, atom := range sp.atoms[unit] {
			sp.holders[atom] = append(sp.holders[atom], unit)
		}
	}
	for _, holders := range sp.holders {
		sp.rarity = append(sp.rarity, log(1+float32(len(s.Units))/float32(1+len(holders))))
	}
	sp.vectors = atomVectors(s, sp.atoms, len(sp.numbers))
	return sp
}

// known returns the numbers of those atoms that the corpus has.
func (sp *spelling) known(atoms []string) (numbers []int32) {
	for _, atom := range atoms {
		if no, ok := sp.numbers[atom]; ok {
			numbers = append(numbers, no)
		}
	}
	return numbers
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
		if len(atoms[no]) == 1 && s.usual[s.normals[no]] == int32(no) && !isZero(s.centred.Row(no)) {
			copy(vectors.Row(int(atoms[no][0])), s.centred.Row(no))
		}
	}
	for atom := range count {
		embedding.Normalize(vectors.Row(atom))
	}
	return vectors
}

// covered is the mean, over a's atoms, of the cosine with the nearest of b's:
// "tummy ache" covers "abdominal pain" with no letters in common.
func (sp *spelling) covered(a, b int32) float32 {
	var sum float32
	for _, x := range sp.atoms[a] {
		var nearest float32
		for _, y := range sp.atoms[b] {
			nearest = max(nearest, cosine(sp.vectors, x, y))
		}
		sum += nearest
	}
	return sum / float32(len(sp.atoms[a]))
}
