package clusters

// Weights are fitted by least squares, so that the similarity of two terms
// predicts whether they are in one reference group. The mean similarity of two
// clusters, which average linkage compares, then estimates the share of their
// pairs that belong together. The paper adjusts its set X by hand instead.

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"healthlex/graph"
	"healthlex/graph/clustering/coefficient"
	"healthlex/loader/format/termlist"
	"healthlex/loader/mine/clusters/terms"
)

const (
	minFitTerms = 10
	// maxFitTerms bounds the pairs that are read; more would change little.
	maxFitTerms = 1000
	// ridge, over the number of terms, is added to each coefficient's variance,
	// so that one which few pairs have cannot win by chance.
	ridge = 0.1
	// fitRounds of coordinate descent settle the weights to three digits.
	fitRounds = 500
)

// moments holds the covariances, over all pairs of terms, of the coefficients
// with each other and with being in one group.
type moments struct {
	among [graph.Coefficients]coefficient.Values
	with  coefficient.Values
}

// fit returns weights, none negative, for the terms that the reference has.
func fit(ctx context.Context, c *graph.Clustering, reference []termlist.Member) ([]float64, error) {
	known := terms.Sample(termlist.Match(reference, c.Terms), maxFitTerms)
	if len(known) < minFitTerms {
		return nil, fmt.Errorf("found %d of the clustered terms in the reference groups, want at least %d to fit weights", len(known), minFitTerms)
	}
	m, err := measure(ctx, c, known)
	if err != nil {
		return nil, err
	}
	var w Weights
	for range fitRounds {
		for k := range w {
			w[k] = 0
			w[k] = max(0, (m.with[k]-m.among[k].Sum(w[:]))/(m.among[k][k]+ridge/float64(len(known))))
		}
	}
	if slices.Max(w[:]) < 1e-9 {
		return nil, errors.New("no coefficient tells the reference groups apart: give two groups or more, with several terms in each")
	}
	return w.normal(), nil
}

func measure(ctx context.Context, c *graph.Clustering, known []termlist.Matched) (*moments, error) {
	var m moments
	var mean coefficient.Values
	together, share := 0.0, 2/float64(len(known)*(len(known)-1))
	for i, a := range known {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, b := range known[:i] {
			values, same := coefficient.Pair(c, a.Term, b.Term), 0.0
			if a.Group == b.Group {
				same = share
			}
			together += same
			for k, x := range values {
				mean[k] += share * x
				m.with[k] += same * x
				for l, y := range values {
					m.among[k][l] += share * x * y
				}
			}
		}
	}
	for k := range mean {
		m.with[k] -= mean[k] * together
		for l := range mean {
			m.among[k][l] -= mean[k] * mean[l]
		}
	}
	return &m, nil
}
