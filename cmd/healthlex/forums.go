package main

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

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
		if isForum(result.Facts) {
			forums = append(forums, result.Facts)
		}
	}
	if len(forums) != 1 {
		return nil, fmt.Errorf("%s: found %d forums, want one, with posts and their writers", path, len(forums))
	}
	return forums[0], nil
}

// isForum reports whether a source has users, whatever its format.
func isForum(facts *graph.Facts) bool { return len(facts.Users) > 0 }

// loadedForum returns the forum with a name, or the only one, to be read from the database part by part.
func (a *app) loadedForum(ctx context.Context, name string) (experts.Forum, error) {
	s, err := a.store(ctx)
	if err != nil {
		return experts.Forum{}, err
	}
	state, err := s.State(ctx)
	if err != nil {
		return experts.Forum{}, err
	}
	sources := map[string]bool{}
	for _, source := range state.SourceNames() {
		if sources[source], err = holdsForum(s.SourceParts(ctx, state, source)); err != nil {
			return experts.Forum{}, err
		}
	}
	if name, err = chooseForum(sources, name); err != nil {
		return experts.Forum{}, err
	}
	return experts.Forum{Source: name, Parts: s.SourceParts(ctx, state, name), PartCount: state.PartCount(name), Progress: a.progress("reading posts")}, nil
}

func holdsForum(parts iter.Seq2[*graph.Facts, error]) (bool, error) {
	for part, err := range parts {
		if err != nil || isForum(part) {
			return err == nil, err
		}
	}
	return false, nil
}

// chooseForum checks a name, or for none finds the only forum. Sources says of each whether it is one.
func chooseForum(sources map[string]bool, name string) (string, error) {
	forums := slices.DeleteFunc(slices.Sorted(maps.Keys(sources)), func(source string) bool { return !sources[source] })
	switch forum, loaded := sources[name]; {
	case forum:
		return name, nil
	case loaded:
		return "", fmt.Errorf("the source %q is no forum: it has no users", name)
	case name == "" && len(forums) == 1:
		return forums[0], nil
	case name == "" && len(forums) == 0:
		return "", errors.New("no forum is loaded: load one with `healthlex load PATH`")
	case name == "":
		return "", fmt.Errorf("found %d forums: choose one of %s with --source", len(forums), strings.Join(forums, ", "))
	case len(forums) == 0:
		return "", fmt.Errorf("no forum is named %q: none is loaded", name)
	}
	return "", fmt.Errorf("no forum is named %q: choose one of %s", name, strings.Join(forums, ", "))
}
