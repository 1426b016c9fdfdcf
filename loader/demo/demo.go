// Package demo reads the built-in sample as sources, and tells what belongs to it from a user's own.
package demo

import (
	"context"
	"path/filepath"

	"healthlex/graph"
	"healthlex/graph/review"
	"healthlex/internal/sample"
	"healthlex/loader/read"
)

const (
	origin = "built-in sample"
	// Title is that of each of the sample's sources.
	Title = "Invented for the demo, and written by a language model; not medical advice"
	// Curator signs the decisions that are made through the link that the demo prints.
	Curator = "demo"
)

// IsSample reports whether a source is part of the sample.
func IsSample(s graph.SourceState) bool { return s.Origin == origin }

// IsOwn reports whether the user loaded a source.
func IsOwn(s graph.SourceState) bool { return !IsSample(s) && s.Name != graph.Curators }

// Read writes the sample's files to dir, and returns its sources.
func Read(ctx context.Context, dir string) ([]read.Result, error) {
	if err := sample.Write(dir); err != nil {
		return nil, err
	}
	var results []read.Result
	for _, name := range []string{sample.Terms, sample.Questions, sample.Forum} {
		found, err := read.Path(ctx, filepath.Join(dir, name), read.Options{})
		if err != nil {
			return nil, err
		}
		source := &found[0].Facts.Source
		source.Origin, source.Title, source.Licence = origin, Title, "Apache-2.0"
		results = append(results, found...)
	}
	return results, nil
}

// Undo returns the acts that take back the standing decisions of the demo's curator.
func Undo(log []graph.Decision) (acts []review.Act) {
	for _, d := range graph.Standing(log) {
		if d.Curator == Curator {
			acts = append(acts, review.Undo(d.Seq))
		}
	}
	return acts
}
