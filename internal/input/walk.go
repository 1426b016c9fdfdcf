package input

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"healthlex/internal/progress"
)

// File is one file met by Walk. It reads as its decompressed bytes.
type File struct {
	// Path is on disk: the file itself, or the archive that holds it.
	Path string
	// Member is the slash-separated name within the archive, or empty.
	Member string
	// Hidden is true of what systems leave among people's files, unless it is the path walked.
	Hidden bool
	io.Reader
}

// Name names the file in messages. An archive counts as a folder.
func (f File) Name() string { return filepath.Join(f.Path, filepath.FromSlash(f.Member)) }

// Walk visits a file, or each file of a folder or of a tar, zip or 7z archive.
// Archives in a folder are entered, and hidden folders are not. A File can be
// read only during its visit. Errors, visit's too, come back with the file's
// name. Watch is told the bytes read from disk and their total.
func Walk(ctx context.Context, root string, watch progress.Func, visit func(File) error) error {
	files, total, err := list(root)
	if err != nil {
		return err
	}
	var done int64
	for _, file := range files {
		w := walker{path: file.path, hidden: file.hidden, visit: visit}
		w.onRead = func(n int) error {
			watch.Tell(done+min(w.size.packed.Add(int64(n)), file.size), total)
			return ctx.Err()
		}
		if err := w.walk(file.size); err != nil {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			return Named(file.path, err)
		}
		done += file.size
		watch.Tell(done, total)
	}
	return nil
}

type diskFile struct {
	path   string
	size   int64
	hidden bool
}

// list follows links to files but not to folders, which could form a loop.
func list(root string) (files []diskFile, total int64, err error) {
	info, err := os.Stat(root)
	if err != nil {
		return nil, 0, Named(root, errors.Unwrap(err))
	}
	if !info.IsDir() {
		return []diskFile{{path: root, size: info.Size()}}, info.Size(), nil
	}
	err = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		full := filepath.Join(root, filepath.FromSlash(name))
		if err != nil {
			return Named(full, err)
		}
		if entry.IsDir() && hidden(name) {
			return fs.SkipDir
		}
		info, err := os.Stat(full)
		if err != nil && !hidden(name) {
			return err
		}
		if err == nil && info.Mode().IsRegular() {
			files = append(files, diskFile{full, info.Size(), hidden(name)})
			total += info.Size()
		}
		return nil
	})
	return files, total, err
}

// walker reads one file on disk.
type walker struct {
	path   string
	hidden bool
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
	return w.visit(File{Path: w.path, Hidden: w.hidden, Reader: w.size.limit(buffered)})
}
