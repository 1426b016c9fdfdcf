// Package fetch downloads open sources from their publishers, and reads them.
package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"healthlex/internal/download"
	"healthlex/internal/progress"
	"healthlex/loader/read"
)

// Options say how to fetch.
type Options struct {
	// Folder keeps the downloads.
	Folder string
	// Mirror, if set, is the address of a folder that holds each entry's File.
	Mirror string
	// Patience is how long a server may stay silent; zero means a minute.
	Patience time.Duration
	// Log is told each licence before its download, and what was not downloaded.
	Log io.Writer
	// Progress returns what is told the progress of a task, in bytes.
	Progress func(task string) progress.Func
}

// Read returns a source for each entry. It tries every download before it
// reports those that failed, and downloads nothing again that is still current.
func Read(ctx context.Context, entries []Entry, opts Options) ([]read.Result, error) {
	files := map[string]file{}
	var failures []error
	for _, e := range entries {
		fmt.Fprintf(opts.Log, "%s\n  licence: %s (%s)\n", e.Title, e.Licence, e.LicenceURL)
		f, err := e.download(ctx, opts.Folder, opts.Mirror, download.Options{Patience: opts.Patience, Progress: opts.Progress("fetching " + e.File)})
		comesAlong := slices.ContainsFunc(entries, func(other Entry) bool { return slices.Contains(other.With, e.Name) })
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case errors.Is(err, download.ErrNotFound) && opts.Mirror != "" && comesAlong:
			fmt.Fprintf(opts.Log, "  left out: the mirror has no %s\n", e.File)
		case err != nil:
			failures = append(failures, fmt.Errorf("cannot fetch %s: %w", e.Name, err))
		case f.kept:
			fmt.Fprintln(opts.Log, "  the last download is still current")
			fallthrough
		default:
			files[e.Name] = f
		}
	}
	if len(failures) > 0 && len(files) > 0 {
		failures = append(failures, fmt.Errorf("nothing was loaded; the other downloads are kept in %s, and the same command goes on from there", opts.Folder))
	}
	if len(failures) > 0 {
		return nil, errors.Join(failures...)
	}
	var results []read.Result
	for _, e := range entries {
		if f, ok := files[e.Name]; ok {
			result, err := e.read(ctx, f, opts.Progress("reading "+e.File))
			if err != nil {
				return nil, err
			}
			results = append(results, result)
		}
	}
	return results, nil
}

// read gives the source the title, version and licence that its file does not state.
func (e Entry) read(ctx context.Context, f file, tell progress.Func) (read.Result, error) {
	results, err := read.Path(ctx, f.path, read.Options{Source: e.Source, Progress: tell})
	if err != nil {
		return read.Result{}, err
	}
	if facts := results[0].Facts; e.chained {
		facts.Mappings = settleChained(facts.Mappings)
	}
	s := &results[0].Facts.Source
	s.Title, s.Version, s.Licence = cmp.Or(s.Title, e.Title), cmp.Or(s.Version, f.release), cmp.Or(s.Licence, e.Licence)
	return results[0], nil
}
