package embeddings

import (
	"context"

	"healthlex/internal/simd"
)

// model is all that is learnt from seeds and reviews. Mining and evaluation
// both rank through it.
type model struct {
	*knowledge
	pool    *pool
	shape   Shape
	trials  []Trial
	adapted *simd.Matrix
	// lessons are the shortlists that the weights were learnt from.
	lessons []shortlist
	weights features
}

func learn(ctx context.Context, k *knowledge) (m *model, err error) {
	m = &model{knowledge: k}
	teachers := k.teachers()
	if m.pool, err = newPool(ctx, k.space, teachers); err != nil {
		return nil, err
	}
	if m.shape, m.trials, err = m.pool.choose(ctx); err != nil {
		return nil, err
	}
	if m.adapted, err = m.pool.adapted(ctx, m.shape); err != nil {
		return nil, err
	}
	if m.lessons, err = k.shortlists(ctx, m.adapted, teachers); err != nil {
		return nil, err
	}
	m.weights = learnWeights(m.lessons, k.space.defaultWeights())
	return m, nil
}
