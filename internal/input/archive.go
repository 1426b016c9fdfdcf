package input

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bodgit/sevenzip"
)

const (
	tarMagic   = "ustar"
	tarMagicAt = 257
)

// IsZip reports whether a file that starts with head is a zip archive, as XLSX workbooks are.
func IsZip(head []byte) bool { return bytes.HasPrefix(head, []byte("PK\x03\x04")) }

// isWorkbook reports whether a zip archive is one Office, OpenDocument or iWork file.
func isWorkbook(r io.ReaderAt, size int64) bool {
	archive, err := zip.NewReader(r, size)
	return err == nil && slices.ContainsFunc(archive.File, func(f *zip.File) bool {
		return f.Name == "[Content_Types].xml" || f.Name == "mimetype" || f.Name == iWorkMember
	})
}

func (w *walker) walkTar(r io.Reader) error {
	// The archive's own bytes count against the budget even where members are skipped.
	var skipped budget
	archive := tar.NewReader(readerFunc(func(p []byte) (int, error) {
		skipped.packed.Store(w.size.packed.Load())
		return skipped.limit(r).Read(p)
	}))
	for {
		header, err := archive.Next()
		if err == io.EOF {
			// A compressor's checksum follows the archive's end.
			_, err := io.Copy(io.Discard, w.size.limit(r))
			return err
		}
		if err != nil {
			return damaged("tar", err)
		}
		open := func() (io.ReadCloser, error) { return io.NopCloser(archive), nil }
		if err := w.member("tar", header.Name, header.FileInfo(), open); err != nil {
			return err
		}
	}
}

func (w *walker) walkZip(size int64) error {
	archive, err := zip.NewReader(w, size)
	if errors.Is(err, zip.ErrFormat) {
		return fmt.Errorf("%w: its zip directory is missing", ErrCutOff)
	}
	if err != nil {
		return damaged("zip", err)
	}
	for _, f := range archive.File {
		if err := w.member("zip", f.Name, f.FileInfo(), f.Open); err != nil {
			return err
		}
	}
	return nil
}

func (w *walker) walk7z(size int64) error {
	archive, err := sevenzip.NewReader(w, size)
	if err != nil {
		return damaged("7z", err)
	}
	for _, f := range archive.File {
		if err := w.member("7z", f.Name, f.FileInfo(), f.Open); err != nil {
			return err
		}
	}
	return nil
}

func (w *walker) member(format, name string, info fs.FileInfo, open func() (io.ReadCloser, error)) error {
	if !info.Mode().IsRegular() || strings.HasSuffix(name, "pax_global_header") {
		return nil
	}
	file := File{Path: w.path, Member: path.Clean("/" + strings.ReplaceAll(name, `\`, "/"))[1:]}
	file.Hidden = w.hidden || hidden(file.Member)
	packed, err := open()
	if err != nil {
		return Named(file.Name(), damaged(format, err))
	}
	defer packed.Close()
	content, err := decompress(unpacked(format, packed))
	if err != nil {
		return Named(file.Name(), err)
	}
	defer content.Close()
	file.Reader = w.size.limit(content)
	return Named(file.Name(), w.visit(file))
}
