package main

import (
	"context"

	"healthlex/graph/index"
	"healthlex/internal/input"
)

// goldAndIndex reads the labels first, so that a bad file is refused before a database is started.
func goldAndIndex[T any](ctx context.Context, a *app, path string, read func(string, input.Encoding) (T, error)) (T, *index.Index, error) {
	gold, err := read(path, a.encoding)
	if err != nil {
		return gold, nil, err
	}
	ix, err := a.annotatingIndex(ctx)
	return gold, ix, err
}
