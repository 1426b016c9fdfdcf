package fetch

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"healthlex/internal/download"
	"healthlex/internal/progress"
	"healthlex/internal/whole"
)

// Options say how to download.
type Options struct {
	// Mirror, if set, is the address of a folder that holds each entry's File.
	Mirror string
	// Patience is how long the server may stay silent; zero means a minute.
	Patience time.Duration
	// Progress is told the bytes received and their total, which is 0 where unknown.
	Progress progress.Func
}

func (e Entry) address(mirror string) string {
	if mirror == "" {
		return e.URL
	}
	return strings.TrimRight(mirror, "/") + "/" + e.File
}

// Download saves e in folder and returns the file's path. The file appears only
// once it is whole, so a failure leaves an earlier download as it was.
func (e Entry) Download(ctx context.Context, folder string, opts Options) (string, error) {
	path := filepath.Join(folder, e.File)
	err := os.MkdirAll(folder, 0o700)
	if err == nil {
		err = whole.Write(path, func(w io.Writer) error {
			return download.Get(ctx, e.address(opts.Mirror), w, download.Options{Patience: opts.Patience, Progress: opts.Progress})
		})
	}
	if err != nil {
		return "", fmt.Errorf("cannot fetch %s: %w", e.Name, err)
	}
	return path, nil
}
