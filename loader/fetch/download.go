package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"healthlex/internal/progress"
	"healthlex/internal/whole"
)

// MaxBytes is the largest download, some twenty times the largest entry.
const MaxBytes = 1 << 30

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
		err = whole.Write(path, func(w io.Writer) error { return get(ctx, e.address(opts.Mirror), w, opts) })
	}
	if err != nil {
		return "", fmt.Errorf("cannot fetch %s: %w", e.Name, err)
	}
	return path, nil
}

func get(ctx context.Context, address string, w io.Writer, opts Options) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	patience := cmp.Or(opts.Patience, time.Minute)
	silence := time.AfterFunc(patience, func() { cancel(fmt.Errorf("the server sent nothing for %v", patience)) })
	defer silence.Stop()

	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	request.Header.Set("User-Agent", "healthlex")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if err := check(response); err != nil {
		return fmt.Errorf("%s: %w", request.URL.Redacted(), err)
	}
	total := max(response.ContentLength, 0)
	received := &meter{report: func(done int64) {
		silence.Reset(patience)
		opts.Progress.Tell(done, total)
	}}
	if _, err := io.Copy(io.MultiWriter(received, w), response.Body); err != nil {
		return fmt.Errorf("%s: the download stopped after %d bytes: %w", request.URL.Redacted(), received.bytes, err)
	}
	if received.bytes == 0 {
		return fmt.Errorf("%s: the server sent an empty file", request.URL.Redacted())
	}
	return nil
}

var errTooLarge = fmt.Errorf("it is over %d MiB, which is the limit", MaxBytes>>20)

func check(response *http.Response) error {
	switch {
	case response.StatusCode != http.StatusOK:
		return fmt.Errorf("the server answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	case strings.HasPrefix(response.Header.Get("Content-Type"), "text/html"):
		return errors.New("the server sent a web page in place of the file: does the network want a login?")
	case response.ContentLength > MaxBytes:
		return errTooLarge
	}
	return nil
}

// meter counts what is written to it, up to MaxBytes.
type meter struct {
	bytes  int64
	report func(done int64)
}

func (m *meter) Write(p []byte) (int, error) {
	if m.bytes += int64(len(p)); m.bytes > MaxBytes {
		return 0, errTooLarge
	}
	m.report(m.bytes)
	return len(p), nil
}
