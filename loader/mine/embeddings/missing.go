package embeddings

// The paper proposes to turn a consumer term's similarities to all professional
// terms into a distribution, and to read high entropy as a missing concept.
// Taken alone that flags "yesterday", which is equally unlike every term. So a
// unit must also lie among the terms, as closely as the median one of
// those that consumers often use.

import (
	"context"
	"math"
	"slices"

	"healthlex/graph"
	"healthlex/internal/simd"
)

const (
	// minMissingTerms is the smallest vocabulary whose gaps mean anything.
	minMissingTerms = 20
	// missingCounts times the minimum count is a frequent unit.
	missingCounts = 4
	// sharpness multiplies cosines before the softmax.
	sharpness = 20
	// closeTerms is the number of nearest terms whose mean cosine says how closely a unit lies among them.
	closeTerms = 10
	// One unit is flagged for every termsPerFlag terms, and at most maxFlags.
	termsPerFlag, maxFlags = 4, 100
	// missingScore is the score of a flag at the greatest entropy. Flags are
	// hints, and belong after the likely synonyms in a queue.
	missingScore = 0.1
	// minMissingCohesion keeps loose phrases from being flagged.
	minMissingCohesion = 0.4
	// likely is the score from which a unit is taken for some term's synonym.
	likely = 0.35
)

// missing flags frequent units that are no known name, no likely synonym, and
// about as near to many terms as to any.
func (m *model) missing(ctx context.Context, synonyms []finding) ([]finding, error) {
	if len(m.terms) < minMissingTerms {
		return nil, nil
	}
	terms, units := unitsOf(m.terms), m.unexplained(synonyms)
	familiar := slices.DeleteFunc(slices.Clone(terms), func(term int32) bool { return !m.space.frequentForConsumers(term) })
	lists, err := nearest(ctx, m.space.centred, slices.Concat(familiar, units), terms, closeTerms, func(a, b int32) bool { return a == b })
	if err != nil {
		return nil, err
	}
	closeness := make([]float32, len(lists))
	for i, list := range lists {
		for _, entry := range list {
			closeness[i] += entry.score
		}
	}
	usual := median(closeness[:len(familiar)])
	var flags []finding
	for i, unit := range units {
		if at := len(familiar) + i; closeness[at] >= usual {
			score := missingScore * entropy(m.space.centred, unit, terms)
			flags = append(flags, finding{m.byUnit[lists[at][0].unit], scored{unit, score}, graph.KindMissing})
		}
	}
	flagged := map[int32]bool{}
	for _, f := range flags {
		flagged[f.unit] = true
	}
	flags = slices.DeleteFunc(flags, func(f finding) bool {
		return slices.ContainsFunc(m.space.parts[f.unit], func(part int32) bool { return flagged[part] })
	})
	slices.SortFunc(flags, func(a, b finding) int { return bestFirst(a.scored, b.scored) })
	return flags[:min(len(flags), len(terms)/termsPerFlag, maxFlags)], nil
}

// unexplained are the candidates that consumers use often and nothing accounts for.
func (m *model) unexplained(synonyms []finding) []int32 {
	explained := map[int32]bool{}
	for _, f := range synonyms {
		explained[f.unit] = explained[f.unit] || f.score >= likely || f.kind == graph.KindMisspelling
	}
	s := m.space
	isTerm := func(unit int32) bool { return m.byUnit[unit] != nil }
	return slices.DeleteFunc(slices.Clone(s.candidates), func(no int32) bool {
		unit, form := &s.Units[no], s.normals[no]
		return !s.frequentForConsumers(no) || unit.Cohesion < minMissingCohesion || len([]rune(unit.Key)) < 2 ||
			explained[no] || m.named[form] > 0 || m.flagged[form] || slices.ContainsFunc(s.parts[no], isTerm)
	})
}

func (s *space) frequentForConsumers(unit int32) bool {
	return s.Units[unit].Count-s.professionalCount(s.Units[unit].Key) >= missingCounts*s.MinCount
}

// entropy is that of a unit's distribution over terms, as a share of the greatest possible.
func entropy(m *simd.Matrix, unit int32, terms []int32) float32 {
	cosines := make([]float32, len(terms))
	m.Dots(cosines, m.Padded(int(unit)), terms)
	for i := range cosines {
		cosines[i] *= sharpness
	}
	var sum float32
	for _, chance := range softmax(cosines) {
		sum -= chance * log(max(chance, math.SmallestNonzeroFloat32))
	}
	return sum / log(float32(len(terms)))
}
