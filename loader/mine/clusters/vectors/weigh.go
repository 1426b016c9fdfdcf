package vectors

import (
	"context"
	"math"
	"slices"
)

// smoothing flattens the contexts' counts, so that rare ones do not seem telling.
const smoothing = 0.75

// sparse is a row or a column without its zeros.
type sparse struct {
	at     []int32
	values []float32
}

// weigh returns the columns of the matrix of positive mutual information. Each
// kind of context is a distribution of its own, and each row is scaled to its length.
func weigh(ctx context.Context, t *text, rows []row) ([]sparse, error) {
	counts, totals, err := count(ctx, t, rows)
	if err != nil {
		return nil, err
	}
	chance := chances(totals)
	columns := make([]sparse, len(totals))
	for no, r := range counts {
		var sums [kinds]float64
		for i, c := range r.at {
			sums[kindOf(c)] += float64(r.values[i])
		}
		squares := 0.0
		for i, c := range r.at {
			information := 0.0
			if totals[c] > 1 {
				information = kindWeights[kindOf(c)] * max(0, math.Log(float64(r.values[i])/sums[kindOf(c)]/chance[c]))
			}
			r.values[i], squares = float32(information), squares+information*information
		}
		scale := float32(rows[no].length / math.Sqrt(squares))
		for i, c := range r.at {
			if r.values[i] > 0 {
				columns[c].at, columns[c].values = append(columns[c].at, int32(no)), append(columns[c].values, scale*r.values[i])
			}
		}
		counts[no] = sparse{}
	}
	return slices.DeleteFunc(columns, func(c sparse) bool { return len(c.at) == 0 }), nil
}

// count returns how often each row has each context, and each context's total.
func count(ctx context.Context, t *text, rows []row) (counts []sparse, totals []int32, err error) {
	var seen, inRow []int32
	for _, r := range rows {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		seen = seen[:0]
		for _, use := range r.uses {
			seen = t.appendContexts(seen, use)
		}
		if more := kinds*max(len(t.bases), len(t.pairs)) - len(totals); more > 0 {
			totals, inRow = append(totals, make([]int32, more)...), append(inRow, make([]int32, more)...)
		}
		distinct := seen[:0]
		for _, c := range seen {
			if inRow[c]++; inRow[c] == 1 {
				distinct = append(distinct, c)
			}
		}
		counted := sparse{slices.Clone(distinct), make([]float32, len(distinct))}
		for i, c := range distinct {
			counted.values[i], totals[c], inRow[c] = float32(inRow[c]), totals[c]+inRow[c], 0
		}
		counts = append(counts, counted)
	}
	return counts, totals, nil
}

// chances returns each context's smoothed share of those of its kind.
func chances(totals []int32) []float64 {
	var sums [kinds]float64
	shares := make([]float64, len(totals))
	for c, total := range totals {
		shares[c] = math.Pow(float64(total), smoothing)
		sums[kindOf(int32(c))] += shares[c]
	}
	for c := range shares {
		shares[c] /= sums[kindOf(int32(c))]
	}
	return shares
}
