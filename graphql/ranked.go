package graphql

import (
	"healthlex/graph/index"
	"healthlex/graphql/engine"
	"healthlex/internal/encoder"
)

// Encoding a text costs costEncode, and costEncodeByte for each byte of it that the model reads.
const (
	costEncode     = 400
	costEncodeByte = 6
	encodedBytes   = 4 * encoder.MaxTokens
)

// encoding resolves a field of Query that puts its argument text through the encoder, where there is one.
func encoding[R any](f fields, key string, resolve func(call) (R, error)) {
	root(f, key, costRank, resolve)
	field := f[key]
	field.Surcharge = func(r *request, args engine.Args) int {
		if !r.graph.Encodes() || !args.Has("text") {
			return 0
		}
		return costEncode + costEncodeByte*min(len(args.String("text")), encodedBytes)
	}
	f[key] = field
}

// ranker is taken once for each index, so that a request's fields rank alike.
func (r *request) ranker() index.Ranker {
	if r.ranked != r.ix {
		r.ranked, r.ranking = r.ix, r.graph.Ranker(r.ctx, r.ix)
	}
	return r.ranking
}

// answered returns the argument, or nil.
func (c call) answered() *bool {
	if !c.Has("answered") {
		return nil
	}
	return new(c.Bool("answered"))
}
