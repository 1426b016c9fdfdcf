// Package mapped saves values in files that are used where they lie, and so are
// shared by the processes of a machine. It is a cache: a file that is missing,
// damaged or another program's is not opened, and a failure to save loses nothing.
//
// A value may hold anything but functions, channels and interfaces. A field with
// the tag mapped:"-" is left out, and is zero when opened.
package mapped

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"runtime/debug"
	"unsafe"

	"github.com/edsrzf/mmap-go"
	"github.com/zeebo/xxh3"

	"healthlex/internal/diskspace"
)

// spare is the room that a file must leave on its disk, which a database may share.
const spare = 256 << 20

// program tells this executable from any other, whose types may be laid out otherwise.
// It is taken at once, before an upgrade can replace the file.
var program = func() string {
	path, _ := os.Executable()
	file, err := os.Stat(path)
	if err != nil {
		return fmt.Sprint("process ", os.Getpid())
	}
	build, _ := debug.ReadBuildInfo()
	return fmt.Sprint(file.Size(), file.ModTime().UnixNano(), build)
}()

// Folder holds the values that were worked out from one key. The zero Folder holds nothing.
type Folder struct {
	path string
	// Copy reads files into memory, which the garbage collector frees. A mapping lasts as long as its process.
	Copy bool
}

// In returns a key's folder within a cache, or the zero Folder if that is "".
func In(cache, key string) Folder {
	if cache == "" {
		return Folder{}
	}
	sum := sha256.Sum256([]byte(program + key))
	return Folder{path: filepath.Join(cache, hex.EncodeToString(sum[:12]))}
}

// Create makes the folder, for its owner alone. Until then, and once it is removed, nothing is saved in it.
func (f Folder) Create() error {
	if f.path == "" {
		return fs.ErrInvalid
	}
	return os.MkdirAll(f.path, 0o700)
}

// RemoveOthers deletes the folders of all other keys in its cache.
func (f Folder) RemoveOthers() (err error) {
	if f.path == "" {
		return nil
	}
	entries, _ := os.ReadDir(filepath.Dir(f.path))
	for _, entry := range entries {
		if entry.Name() != filepath.Base(f.path) {
			err = errors.Join(err, os.RemoveAll(filepath.Join(filepath.Dir(f.path), entry.Name())))
		}
	}
	return err
}

// A file ends with a hash of the rest, seeded with its path's last two parts.
const sumBytes = 8

func (f Folder) seed(name string) uint64 { return xxh3.HashString(filepath.Base(f.path) + "/" + name) }

// Open returns the value that was saved under a name, if it is there and whole.
func Open[T any](f Folder, name string) (*T, bool) {
	if f.path == "" {
		return nil, false
	}
	data, release, err := f.read(name)
	if err != nil {
		return nil, false
	}
	end := len(data) - sumBytes
	if end < 0 || xxh3.HashSeed(data[:end], f.seed(name)) != binary.LittleEndian.Uint64(data[end:]) {
		_ = release()
		return nil, false
	}
	value := new(T)
	codecOf(reflect.TypeFor[T]()).read(&reader{data: data}, unsafe.Pointer(value))
	return value, true
}

func (f Folder) read(name string) (data []byte, release func() error, err error) {
	path := filepath.Join(f.path, name)
	if f.Copy {
		data, err = os.ReadFile(path)
		return data, func() error { return nil }, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	mapping, err := mmap.Map(file, mmap.COPY, 0)
	return mapping, mapping.Unmap, err
}

// Save writes a value, which must not change meanwhile, in place of any with that name.
func Save[T any](f Folder, name string, value *T) error {
	if f.path == "" {
		return fs.ErrInvalid
	}
	free, err := diskspace.Free(f.path)
	if err != nil {
		return err
	}
	file, err := os.CreateTemp(f.path, ".part-")
	if err != nil {
		return err
	}
	sum := xxh3.NewSeed(f.seed(name))
	w := &writer{Writer: bufio.NewWriterSize(io.MultiWriter(&budget{free - spare}, file, sum), 1<<20), pointers: map[target]int{}}
	codecOf(reflect.TypeFor[T]()).write(w, unsafe.Pointer(value))
	if err = w.Flush(); err == nil {
		err = binary.Write(file, binary.LittleEndian, sum.Sum64())
	}
	if err = cmp.Or(err, file.Close()); err == nil {
		err = os.Rename(file.Name(), filepath.Join(f.path, name))
	}
	if err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return nil
}

// budget refuses bytes past a number.
type budget struct{ left int64 }

func (b *budget) Write(p []byte) (int, error) {
	if b.left -= int64(len(p)); b.left < 0 {
		return 0, errors.New("the disk is nearly full")
	}
	return len(p), nil
}
