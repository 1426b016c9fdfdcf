package fetch

import (
	"context"
	"fmt"
	"io"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/zeebo/xxh3"

	"healthlex/internal/download"
	"healthlex/internal/whole"
)

// file is a download on disk.
type file struct {
	path string
	// release is the year or date in the publisher's name for it, if any.
	release string
	// kept is true if an earlier download was still current.
	kept bool
}

// download saves e in folder. The file appears only once it is whole, so a
// failure leaves an earlier download as it was.
func (e Entry) download(ctx context.Context, folder, mirror string, opts download.Options) (f file, err error) {
	quiet := download.Options{Patience: opts.Patience}
	address, release, err := e.locate(ctx, mirror, quiet)
	if err != nil {
		return f, err
	}
	f = file{path: filepath.Join(folder, e.File), release: release}
	// A server that gives no stamp may still give the file, or a better reason why not.
	stamp, _ := download.Stamp(ctx, address, quiet)
	receiptPath := filepath.Join(folder, "."+e.File+".receipt")
	if last, err := os.ReadFile(receiptPath); err == nil && stamp != "" && string(last) == receipt(f.path, address, stamp) {
		f.kept = true
		return f, nil
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return f, err
	}
	if err := whole.Write(f.path, func(w io.Writer) error { return download.Get(ctx, address, w, opts) }); err != nil {
		return f, err
	}
	return f, os.WriteFile(receiptPath, []byte(receipt(f.path, address, stamp)), 0o600)
}

// receipt changes when the file does, on disk or on the server. It is a hash, since a mirror's address may hold a password.
func receipt(path, address, stamp string) string {
	if info, err := os.Stat(path); err == nil {
		stamp = fmt.Sprintln(stamp, info.Size(), info.ModTime().UnixNano())
	}
	return fmt.Sprintf("%016x\n", xxh3.HashString(address+" "+stamp))
}

// locate returns the address of the current release. A mirror holds a file
// under its name here, or lists the publisher's dated ones.
func (e Entry) locate(ctx context.Context, mirror string, opts download.Options) (address, release string, err error) {
	switch folder := strings.TrimRight(mirror, "/") + "/"; {
	case mirror == "" && e.dated == nil:
		return e.URL, "", nil
	case mirror == "":
		return newest(ctx, e.URL, e.dated, opts)
	case e.dated == nil:
		return folder + e.File, "", nil
	default:
		if address, release, err = newest(ctx, folder, e.dated, opts); err != nil {
			return folder + e.File, "", nil //nolint:nilerr // a mirror need not list its files
		}
		return address, release, nil
	}
}

var link = regexp.MustCompile(`(?i)\bhref\s*=\s*["']?([^"'\s>]+)`)

// newest returns the page's link to the latest of the dated files. It follows none to another host.
func newest(ctx context.Context, index string, dated *regexp.Regexp, opts download.Options) (address, release string, err error) {
	page, base, err := download.Page(ctx, index, opts)
	if err != nil {
		return "", "", err
	}
	for _, m := range link.FindAllStringSubmatch(string(page), -1) {
		target, err := url.Parse(m[1])
		if err != nil {
			continue
		}
		target = base.ResolveReference(target)
		if date := dated.FindStringSubmatch(path.Base(target.Path)); date != nil && date[1] > release && target.Host == base.Host {
			target.Scheme = base.Scheme
			address, release = target.String(), date[1]
		}
	}
	if address == "" {
		return "", "", fmt.Errorf("%s: found no link to a release: download the file by hand, and load it", base.Redacted())
	}
	return address, release, nil
}
