package input

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bodgit/sevenzip"
)

// File is one file met by Walk. It reads as its decompressed bytes.
type File struct {
	// Path is on disk: the file itself, or the archive that holds it.
	Path string
	// Member is the slash-separated name within the archive, or empty.
	Member string
	io.Reader
}

// Name names the file in messages. An archive counts as a folder.
func (f File) Name() string { return filepath.Join(f.Path, filepath.FromSlash(f.Member)) }

// Walk visits a file, or each file of a folder or of a tar, zip or 7z archive.
// Archives in a folder are entered, and hidden folders are not. A File can be
// read only during its visit. Errors, visit's too, come back with the file's
// name. Progress, if not nil, is told the bytes read from disk and their total.
func Walk(ctx context.Context, root string, progress func(done, total int64), visit func(File) error) error {
	files, total, err := list(root)
	if err != nil {
		return err
	}
	var done int64
	for _, file := range files {
		w := walker{path: file.path, visit: visit}
		w.onRead = func(n int) error {
			if read := w.size.packed.Add(int64(n)); progress != nil {
				progress(done+min(read, file.size), total)
			}
			return ctx.Err()
		}
		if err := w.walk(file.size); err != nil {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			return Named(file.path, err)
		}
		if done += file.size; progress != nil {
			progress(done, total)
		}
	}
	return nil
}

type diskFile struct {
	path string
	size int64
}

// list follows links to files but not to folders, which could form a loop.
func list(root string) (files []diskFile, total int64, err error) {
	info, err := os.Stat(root)
	if err != nil {
		return nil, 0, Named(root, errors.Unwrap(err))
	}
	if !info.IsDir() {
		return []diskFile{{root, info.Size()}}, info.Size(), nil
	}
	err = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		full := filepath.Join(root, filepath.FromSlash(name))
		if err != nil {
			return Named(full, err)
		}
		if entry.IsDir() && Hidden(name) {
			return fs.SkipDir
		}
		info, err := os.Stat(full)
		if err != nil && !Hidden(name) {
			return err
		}
		if err == nil && info.Mode().IsRegular() {
			files = append(files, diskFile{full, info.Size()})
			total += info.Size()
		}
		return nil
	})
	return files, total, err
}

// walker reads one file on disk.
type walker struct {
	path   string
	file   *os.File
	size   budget
	onRead func(n int) error
	visit  func(File) error
}

func (w *walker) Read(p []byte) (int, error) { return w.counted(w.file.Read(p)) }

func (w *walker) ReadAt(p []byte, offset int64) (int, error) {
	return w.counted(w.file.ReadAt(p, offset))
}

func (w *walker) counted(n int, err error) (int, error) {
	if stopped := w.onRead(n); stopped != nil {
		return 0, stopped
	}
	return n, err
}

func (w *walker) walk(size int64) (err error) {
	if w.file, err = os.Open(w.path); err != nil {
		return errors.Unwrap(err)
	}
	defer w.file.Close()
	content, err := decompress(w)
	if err != nil {
		return err
	}
	defer content.Close()
	buffered := bufio.NewReaderSize(content, bufferBytes)
	head, err := Peek(buffered, tarMagicAt+len(tarMagic))
	switch {
	case err != nil:
		return err
	case bytes.HasPrefix(head, []byte("7z\xbc\xaf\x27\x1c")):
		return w.walk7z(size)
	case IsZip(head) && !isWorkbook(w, size):
		return w.walkZip(size)
	case len(head) > tarMagicAt && string(head[tarMagicAt:]) == tarMagic:
		return w.walkTar(buffered)
	}
	return w.visit(File{Path: w.path, Reader: w.size.limit(buffered)})
}

const (
	tarMagic   = "ustar"
	tarMagicAt = 257
)

// IsZip reports whether a file that starts with head is a zip archive, as XLSX workbooks are.
func IsZip(head []byte) bool { return bytes.HasPrefix(head, []byte("PK\x03\x04")) }

// isWorkbook reports whether a zip archive is one Office or OpenDocument file.
func isWorkbook(r io.ReaderAt, size int64) bool {
	archive, err := zip.NewReader(r, size)
	return err == nil && slices.ContainsFunc(archive.File, func(f *zip.File) bool {
		return f.Name == "[Content_Types].xml" || f.Name == "mimetype"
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
