package experts

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/store"
)

// Stored returns the loaded forum with a name, or the only one, to be read part by part.
func Stored(ctx context.Context, s *store.Store, name string) (Forum, error) {
	state, err := s.State(ctx)
	if err != nil {
		return Forum{}, err
	}
	sources := map[string]bool{}
	for _, source := range state.SourceNames() {
		if sources[source], err = holdsForum(s.SourceParts(ctx, state, source)); err != nil {
			return Forum{}, err
		}
	}
	if name, err = Choose(sources, name); err != nil {
		return Forum{}, err
	}
	return Forum{Source: name, Parts: s.SourceParts(ctx, state, name), PartCount: state.PartCount(name)}, nil
}

func holdsForum(parts iter.Seq2[*graph.Facts, error]) (bool, error) {
	for part, err := range parts {
		if err != nil || part.IsForum() {
			return err == nil, err
		}
	}
	return false, nil
}

// Choose checks a name, or for none finds the only forum. Sources says of each whether it is one.
func Choose(sources map[string]bool, name string) (string, error) {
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
