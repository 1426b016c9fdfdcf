package main

import (
	"cmp"
	"context"
	"strings"
	"sync"

	"healthlex/graph"
	"healthlex/graph/feed"
	"healthlex/graph/index"
	"healthlex/loader"
	"healthlex/loader/format/questions"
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
		source := cmp.Or(reading.Source, read.Stem(path))
		reading.Stored = func(id string) (questions.StoredPost, bool) { return storedPost(stored(), graph.GlobalID(source, id)) }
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

func storedPost(ix *index.Index, id string) (questions.StoredPost, bool) {
	if ix == nil {
		return questions.StoredPost{}, false
	}
	if q, found := ix.Question(id); found {
		return questions.StoredPost{IsQuestion: true, Subject: q.Subject}, true
	}
	answer, found := ix.Answer(id)
	_, question, _ := strings.Cut(answer.Question, ":")
	return questions.StoredPost{Question: question}, found
}

// addByLoad is for the posts that a server cannot add by itself.
func (a *app) addByLoad(ctx context.Context, addition feed.Addition) error {
	l, err := a.loader(ctx)
	if err == nil {
		_, err = l.Add(ctx, false, addition)
	}
	if err == nil {
		a.embedAfter(ctx, a.model())
	}
	return err
}
