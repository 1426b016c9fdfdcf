// Package download fetches a file over HTTP, and says why where it cannot.
package download

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"healthlex/internal/progress"
)

// MaxBytes is the largest download.
const MaxBytes = 1 << 30

// Options say how to download.
type Options struct {
	// Patience is how long the server may stay silent; zero means a minute.
	Patience time.Duration
	// Progress is told the bytes received and their total, which is 0 where unknown.
	Progress progress.Func
}

// Get copies the file at an address to w. It refuses a web page, an empty file and one over MaxBytes.
func Get(ctx context.Context, address string, w io.Writer, opts Options) error {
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
