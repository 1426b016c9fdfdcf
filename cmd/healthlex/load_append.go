package main

import (
	"cmp"
	"context"
	"sync"

	"healthlex/config"
	"healthlex/graph/feed"
	"healthlex/graph/index"
	"healthlex/loader"
	"healthlex/loader/read"
)

func (a *app) append(ctx context.Context, paths []string, reading read.Options, opts loader.Options) error {
	var results []read.Result
	var unopened error
	stored := sync.OnceValue(func() (ix *index.Index) { // only a file that replies to stored posts needs it
		ix, unopened = a.index(ctx)
		return ix
	})
	for _, path := range paths {
		reading.Stored = loader.StoredIn(stored, cmp.Or(reading.Source, read.Stem(path)))
		found, err := a.read(ctx, []string{path}, reading)
		if err = cmp.Or(unopened, err); err != nil {
			return err
		}
		results = append(results, found...)
	}
	l, err := a.loader(ctx)
	if err != nil {
		return err
	}
	report, err := l.Append(ctx, results, opts)
	if err != nil {
		return err
	}
	return a.finishLoad(ctx, report)
}

// addByLoad is for the posts that a server cannot add by itself.
func (a *app) addByLoad(ctx context.Context, addition feed.Addition) error {
	l, err := a.loader(ctx)
	if err == nil {
		l.Tagging = config.Tagging{} // a feed changes no rules
		_, err = l.Add(ctx, false, addition)
	}
	if err == nil {
		a.embedAfter(ctx, a.model())
	}
	return err
}
