package store

// How a source is cut into parts: its description and exclusions, and then each list in turn.

import (
	"slices"

	"healthlex/graph"
)

// itemsInPart is how much of a list one part holds.
const itemsInPart = 5000

func appendParts[T any](parts []part, items []T, hold func([]T) part) []part {
	for chunk := range slices.Chunk(items, itemsInPart) {
		parts = append(parts, hold(chunk))
	}
	return parts
}

func factParts(f *graph.Facts) []part {
	of := func(f graph.Facts) part { return part{Facts: &f} }
	parts := []part{of(graph.Facts{Source: f.Source, Exclusions: f.Exclusions})}
	parts = appendParts(parts, f.Classes, func(list []graph.Class) part { return of(graph.Facts{Classes: list}) })
	parts = appendParts(parts, f.Mappings, func(list []graph.Mapping) part { return of(graph.Facts{Mappings: list}) })
	parts = appendParts(parts, f.Questions, func(list []graph.Question) part { return of(graph.Facts{Questions: list}) })
	parts = appendParts(parts, f.Users, func(list []graph.User) part { return of(graph.Facts{Users: list}) })
	parts = appendParts(parts, f.Friendships, func(list []graph.Friendship) part { return of(graph.Facts{Friendships: list}) })
	return appendParts(parts, f.Answers, func(list []graph.Answer) part { return of(graph.Facts{Answers: graph.WithoutBodies(list)}) })
}

// bodyParts pair with the last of factParts.
func bodyParts(answers []graph.Answer) []part {
	return appendParts(nil, answers, func(list []graph.Answer) part {
		bodies := make([]string, len(list))
		for i, a := range list {
			bodies[i] = a.Body
		}
		return part{Bodies: bodies}
	})
}

func joinFacts(parts []part) *graph.Facts {
	return &graph.Facts{
		Source: parts[0].Facts.Source, Exclusions: parts[0].Facts.Exclusions,
		Classes:     gather(parts, func(p part) []graph.Class { return p.Facts.Classes }),
		Mappings:    gather(parts, func(p part) []graph.Mapping { return p.Facts.Mappings }),
		Questions:   gather(parts, func(p part) []graph.Question { return p.Facts.Questions }),
		Users:       gather(parts, func(p part) []graph.User { return p.Facts.Users }),
		Friendships: gather(parts, func(p part) []graph.Friendship { return p.Facts.Friendships }),
		Answers:     gather(parts, func(p part) []graph.Answer { return p.Facts.Answers }),
	}
}

func gather[T any](parts []part, field func(part) []T) []T {
	lists := make([][]T, len(parts))
	for i, p := range parts {
		lists[i] = field(p)
	}
	return slices.Concat(lists...)
}
