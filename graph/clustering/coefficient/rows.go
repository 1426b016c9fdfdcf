package coefficient

import (
	"healthlex/graph"
	"healthlex/internal/simd"
)

// Table gives the similarities of all pairs a row at a time. It lists the terms
// that have each feature, so a row costs only what its term shares. It is safe
// for concurrent use.
type Table struct {
	c *graph.Clustering
	// holders are by feature, in order of term.
	holders [][]holder
	// totals are by coefficient, then term.
	totals [graph.Coefficients][]uint32
}

type holder struct{ term, count uint32 }

// NewTable indexes the terms of c, whose tree it does not need.
func NewTable(c *graph.Clustering) *Table {
	t := &Table{c: c, holders: make([][]holder, len(c.Features))}
	for no, term := range c.Terms {
		for i, feature := range term.Features {
			t.holders[feature] = append(t.holders[feature], holder{uint32(no), term.Counts[i]})
		}
		for k, total := range term.Totals {
			t.totals[k] = append(t.totals[k], total)
		}
	}
	return t
}

// Row sets out[i] to the similarity of terms a and a+1+i, for all later terms.
func (t *Table) Row(out []float64, a int) {
	clear(out)
	term, shared := &t.c.Terms[a], make([]uint32, len(out))
	for i, feature := range term.Features {
		k := t.c.Features[feature].Coefficient
		if t.c.Weights[k] == 0 {
			continue
		}
		addShared(shared, t.holders[feature], uint32(a+1), term.Counts[i])
		if i+1 == len(term.Features) || t.c.Features[term.Features[i+1]].Coefficient != k {
			t.addCoefficient(out, shared, a, k)
			clear(shared)
		}
	}
	for i := range out {
		other := &t.c.Terms[a+1+i]
		if len(term.Vector) > 0 && len(other.Vector) > 0 {
			out[i] += t.c.Weights[graph.Embedding] * float64(simd.Dot(term.Vector, other.Vector))
		}
		if len(term.Meaning) > 0 && len(other.Meaning) > 0 {
			out[i] += t.c.Weights[graph.Encoded] * float64(simd.Dot(term.Meaning, other.Meaning))
		}
	}
}

// addShared counts one feature for the terms from first on.
func addShared(shared []uint32, holders []holder, first, count uint32) {
	for i := len(holders) - 1; i >= 0 && holders[i].term >= first; i-- {
		shared[holders[i].term-first] += min(count, holders[i].count)
	}
}

func (t *Table) addCoefficient(out []float64, shared []uint32, a int, k graph.Coefficient) {
	f, weight, own, others := formulaOf(k, t.c.Overlap), t.c.Weights[k], t.totals[k][a], t.totals[k][a+1:]
	for i, count := range shared {
		if count > 0 {
			out[i] += weight * float64(f.of(count, own, others[i]))
		}
	}
}
