package encoder

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"healthlex/internal/download"
	"healthlex/internal/whole"
)

// DefaultModel is all-MiniLM-L6-v2 (Apache-2.0), in 8 bits.
const DefaultModel = "Xenova/all-MiniLM-L6-v2"

// A release is a revision of a model, with the files to fetch.
type release struct {
	revision string
	files    []hubFile
}

type hubFile struct {
	name string
	// sum is a SHA-256, or empty where the hub states none.
	sum string
}

var defaultRelease = release{"751bff37182d3f1213fa05d7196b954e230abad9", []hubFile{
	{tokenizerFile, "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"},
	{weightsFiles[0], "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"},
}}

func fetchModel(ctx context.Context, opts Options, folder string) (err error) {
	name, revision, _ := strings.Cut(opts.Model, "@")
	root, r := strings.TrimRight(opts.Hub, "/")+"/"+name+"/resolve/", defaultRelease
	if opts.Model != DefaultModel {
		if r, err = findRelease(ctx, root, cmp.Or(revision, "main")); err != nil {
			return err
		}
	}
	opts.note("Fetching the sentence encoder %s, once, into %s", opts.Model, filepath.Dir(folder))
	for _, file := range r.files {
		path := filepath.Join(folder, filepath.FromSlash(file.name))
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		err := whole.Write(path, func(w io.Writer) error {
			return download.Get(ctx, root+r.revision+"/"+file.name, w, download.Options{Progress: opts.Progress.Start("fetching " + file.name)})
		})
		if err == nil && file.sum != "" {
			err = checkSum(path, file.sum)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// findRelease asks the hub which of a model's files it has.
func findRelease(ctx context.Context, root, revision string) (release, error) {
	r := release{revision: revision}
	for _, choice := range [][]string{{tokenizerFile}, weightsFiles, {poolingFile}} {
		found, err := r.addFirst(ctx, root, choice)
		if err != nil {
			return r, err
		}
		if !found && choice[0] != poolingFile {
			return r, fmt.Errorf("%s%s offers no %s: want a public model with ONNX weights", root, revision, strings.Join(choice, " or "))
		}
	}
	return r, nil
}

// A redirect is not followed, since it is the hub's own answer that has the checksum.
var hubClient = http.Client{Timeout: time.Minute, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// addFirst adds the first of some files that the hub has.
func (r *release) addFirst(ctx context.Context, root string, names []string) (found bool, err error) {
	for _, name := range names {
		request, err := http.NewRequestWithContext(ctx, http.MethodHead, root+r.revision+"/"+name, nil)
		if err != nil {
			return false, err
		}
		response, err := hubClient.Do(request)
		if err == nil {
			err = response.Body.Close()
		}
		switch {
		case err != nil:
			return false, err
		case response.StatusCode == http.StatusTooManyRequests || response.StatusCode >= http.StatusInternalServerError:
			return false, fmt.Errorf("%s: the server answered %s", request.URL.Redacted(), response.Status)
		case response.StatusCode < http.StatusBadRequest:
			// A large file's tag is its SHA-256; a small one's is Git's.
			sum := strings.Trim(cmp.Or(response.Header.Get("X-Linked-Etag"), response.Header.Get("Etag")), `W/"`)
			if len(sum) != 2*sha256.Size {
				sum = ""
			}
			r.files = append(r.files, hubFile{name, sum})
			return true, nil
		}
	}
	return false, nil
}
