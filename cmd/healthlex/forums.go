package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"healthlex/graph"
	"healthlex/loader/mine/experts"
	"healthlex/loader/read"
)

const forumArgumentHelp = `FORUM is a path, which needs no database, or the name of a loaded forum. It may be
left out when only one forum is loaded.`

// isForumPath tells a path from a source's name. What has a folder in it is a
// path even where nothing is there, so that a slip does not start the database.
func isForumPath(arg string) bool {
	_, err := os.Stat(arg)
	return err == nil || filepath.Base(arg) != arg
}

func (a *app) readForum(ctx context.Context, path string) (*graph.Facts, error) {
	results, err := a.read(ctx, []string{path}, read.Options{})
	if err != nil {
		return nil, err
	}
	var forums []*graph.Facts
	for _, result := range results {
		if result.Facts.IsForum() {
			forums = append(forums, result.Facts)
		}
	}
	if len(forums) != 1 {
		return nil, fmt.Errorf("%s: found %d forums, want one, with posts and their writers", path, len(forums))
	}
	return forums[0], nil
}

func (a *app) loadedForum(ctx context.Context, name string) (experts.Forum, error) {
	s, err := a.store(ctx)
	if err != nil {
		return experts.Forum{}, err
	}
	forum, err := experts.Stored(ctx, s, name)
	forum.Progress = a.progress("reading posts")
	return forum, err
}
