package embeddings

import (
	"strings"

	"healthlex/graph"
	"healthlex/internal/simd"
	"healthlex/internal/text"
	"healthlex/loader/mine/embeddings/embedding"
	"healthlex/loader/mine/embeddings/phrase"
	"healthlex/loader/mine/propensity"
)

// space is a prepared corpus with its fixed embedding. Row i of each matrix is
// unit i, of length 1, or zero where the unit has no vector.
type space struct {
	*phrase.Text
	// raw is the embedding as trained. centred has lost the direction that all
	// its vectors share (Mu and Viswanath, All-but-the-Top, 2018).
	raw, centred *simd.Matrix
	// normals are the units' normal forms, and usual is the most frequent unit of each.
	normals []string
	usual   map[string]int32
	// parts are the shorter units within each.
	parts [][]int32
	// candidates are the units that may be proposed.
	candidates []int32
	spelling   *spelling
	origin     Origin
	// usage is nil, and every layness zero, without a professional corpus.
	usage   *propensity.Model
	layness []float32
}

func newSpace(prepared *phrase.Text, vectors *embedding.Vectors, usage *propensity.Model) *space {
	n := len(prepared.Units)
	s := &space{
		Text: prepared, usage: usage, usual: map[string]int32{},
		raw: simd.NewMatrix(n, vectors.Cols()), centred: simd.NewMatrix(n, vectors.Cols()),
	}
	var present []int
	for no, unit := range s.Units {
		s.normals, s.parts = append(s.normals, normal(unit.Key)), append(s.parts, s.Parts(int32(no)))
		s.layness = append(s.layness, float32(usage.Layness(unit.Key)))
		if !phrase.IsStandIn(unit.Key) && s.fill(no, vectors) {
			present = append(present, no)
			if other, ok := s.usual[s.normals[no]]; !ok || unit.Count > s.Units[other].Count {
				s.usual[s.normals[no]] = int32(no)
			}
		}
	}
	s.chooseCandidates(present)
	s.centre(present)
	s.spelling = newSpelling(s)
	return s
}

// boundShare of a unit's occurrences inside one phrase make it a mere part of that.
const boundShare = 0.9

// chooseCandidates keeps the usual form of each whole unit that has a life of
// its own, as "cotton" has not where it is only ever in "cotton mouth".
func (s *space) chooseCandidates(present []int) {
	bound := make([]bool, len(s.Units))
	for _, no := range present {
		for _, part := range s.parts[no] {
			bound[part] = bound[part] || s.Units[no].Whole && float64(s.Units[no].Count) >= boundShare*float64(s.Units[part].Count)
		}
	}
	for _, no := range present {
		if s.Units[no].Whole && !bound[no] && s.usual[s.normals[no]] == int32(no) {
			s.candidates = append(s.candidates, int32(no))
		}
	}
}

func (s *space) centre(present []int) {
	mean := make([]float32, s.raw.Cols())
	for _, no := range present {
		simd.AddScaled(mean, 1/float32(len(present)), s.raw.Row(no))
	}
	for _, no := range present {
		copy(s.centred.Row(no), s.raw.Row(no))
		simd.AddScaled(s.centred.Row(no), -1, mean)
		embedding.Normalize(s.centred.Row(no))
	}
}

// fill sets a unit's raw vector and reports whether it has one. A phrase that
// the embedding lacks is the mean of its words, if it has all of those.
func (s *space) fill(no int, vectors *embedding.Vectors) bool {
	row := s.raw.Row(no)
	if own := vectors.Vector(s.Units[no].Key); own != nil {
		copy(row, own)
		return embedding.Normalize(row) > 0
	}
	for _, word := range s.Units[no].Words {
		if int(word) == no || isZero(s.raw.Row(int(word))) {
			clear(row)
			break
		}
		simd.AddScaled(row, 1, s.raw.Row(int(word)))
	}
	return embedding.Normalize(row) > 0
}

func isZero(x []float32) bool { return simd.Dot(x, x) == 0 }

// find returns the unit of a name, if it has a vector.
func (s *space) find(name string) (int32, bool) {
	unit, ok := s.Find(phrase.Key(name))
	return unit, ok && !isZero(s.raw.Row(int(unit)))
}

// findLay returns the candidate that stands for a name in any inflection.
func (s *space) findLay(name string) (int32, bool) {
	unit, ok := s.usual[normal(name)]
	return unit, ok
}

func (s *space) isFunctionWord(unit int32) bool {
	return !s.Units[unit].Whole && len(s.Units[unit].Words) == 1
}

// professionalCount is how often the professional corpus, if there is one, has a unit.
func (s *space) professionalCount(key string) int {
	if s.usage == nil {
		return 0
	}
	return s.usage.Label(key, key, graph.UnknownRegister).Counts.TermProfessional
}

func (s *space) has(name string) bool {
	_, ok := s.find(name)
	return ok
}

// contains reports whether inner's words, in any inflection, stand together in
// outer. "Bad headaches" is no new name for headache.
func (s *space) contains(outer, inner int32) bool {
	if text.IsHan(s.Units[inner].Key) {
		return strings.Contains(s.Units[outer].Key, s.Units[inner].Key)
	}
	o, i := s.normals[outer], s.normals[inner]
	return strings.Contains(o, i) && strings.Contains(" "+o+" ", " "+i+" ")
}

func cosine(m *simd.Matrix, a, b int32) float32 { return simd.Dot(m.Padded(int(a)), m.Padded(int(b))) }
