package clusters

import (
	"context"
	"math"

	"healthlex/graph"
	"healthlex/graph/query/meaning"
	"healthlex/internal/simd"
	"healthlex/loader/mine/clusters/terms"
	"healthlex/loader/mine/judge"
)

// addMeanings centres the encoder's vectors, since what all the terms share, being medical, tells none apart.
func addMeanings(ctx context.Context, all []graph.ClusterTerm, encoder judge.Encoder) error {
	texts := make([]string, len(all))
	for i := range all {
		texts[i] = meaning.TermText(all[i].Text)
	}
	vectors, err := encoder.EncodeAll(ctx, texts)
	if err != nil {
		return err
	}
	mean := make([]float32, len(vectors[0]))
	for _, vector := range vectors {
		for k, x := range vector {
			mean[k] += x / float32(len(vectors))
		}
	}
	for i, vector := range vectors {
		centred := make([]float32, len(vector))
		for k, x := range vector {
			centred[k] = x - mean[k]
		}
		length := float32(math.Sqrt(float64(simd.Dot(centred, centred))))
		if length == 0 {
			continue
		}
		for k := range centred {
			centred[k] /= length
		}
		all[i].Meaning = centred
	}
	return nil
}

// healthTerms leaves out chat.
func healthTerms(ctx context.Context, j *judge.Judge, found []terms.Term) (kept []terms.Term, err error) {
	texts := make([]string, len(found))
	for i, term := range found {
		texts[i] = term.Text
	}
	phrases, err := j.Read(ctx, texts)
	for i, phrase := range phrases {
		if j.IsHealthTerm(phrase) {
			kept = append(kept, found[i])
		}
	}
	return kept, err
}
