// Package download fetches a file over HTTP, and says why where it cannot.
package download

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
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

// ErrNotFound is the error for an address that the server has no file at.
var ErrNotFound = errors.New("the server answered 404 Not Found")

// Get copies the file at an address to w. It refuses a web page, an empty file and one over MaxBytes.
func Get(ctx context.Context, address string, w io.Writer, opts Options) error {
	return ask(ctx, http.MethodGet, address, opts, func(response *http.Response, body io.Reader) error {
		if err := checkFile(response); err != nil {
			return err
		}
		switch n, err := io.Copy(w, body); {
		case err != nil:
			return fmt.Errorf("the download stopped after %d bytes: %w", n, err)
		case n == 0:
			return errors.New("the server sent an empty file")
		}
		return nil
	})
}

// maxPageBytes is how much of a web page is read.
const maxPageBytes = 4 << 20

// Page returns a web page, and the address that it came from in the end, which its links start at.
func Page(ctx context.Context, address string, opts Options) (page []byte, base *url.URL, err error) {
	err = ask(ctx, http.MethodGet, address, opts, func(response *http.Response, body io.Reader) (err error) {
		base = response.Request.URL
		page, err = io.ReadAll(io.LimitReader(body, maxPageBytes))
		return err
	})
	return page, base, err
}

// Stamp returns a text that changes when the file at an address does, without
// downloading the file. It is empty if the server does not tell.
func Stamp(ctx context.Context, address string, opts Options) (stamp string, err error) {
	err = ask(ctx, http.MethodHead, address, opts, func(response *http.Response, _ io.Reader) error {
		if marks := response.Header.Get("ETag") + response.Header.Get("Last-Modified"); marks != "" {
			stamp = fmt.Sprint(marks, " ", response.ContentLength)
		}
		return checkFile(response)
	})
	return stamp, err
}

// ask hands use a successful response, with a body that is metered.
func ask(ctx context.Context, method, address string, opts Options, use func(*http.Response, io.Reader) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	patience := cmp.Or(opts.Patience, time.Minute)
	silence := time.AfterFunc(patience, func() { cancel(fmt.Errorf("the server sent nothing for %v", patience)) })
	defer silence.Stop()

	request, err := http.NewRequestWithContext(ctx, method, address, nil)
	if err != nil {
		return err
	}
	request.Header.Set("User-Agent", "healthlex")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	total := max(response.ContentLength, 0)
	received := &meter{report: func(done int64) {
		silence.Reset(patience)
		opts.Progress.Tell(done, total)
	}}
	switch response.StatusCode {
	case http.StatusOK:
		err = use(response, io.TeeReader(response.Body, received))
	case http.StatusNotFound:
		err = ErrNotFound
	default:
		err = fmt.Errorf("the server answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", request.URL.Redacted(), err)
	}
	return nil
}

var errTooLarge = fmt.Errorf("it is over %d MiB, which is the limit", MaxBytes>>20)

func checkFile(response *http.Response) error {
	switch {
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
