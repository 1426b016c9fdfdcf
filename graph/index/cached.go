package index

import (
	"crypto/sha256"
	"encoding/hex"

	"healthlex/graph/query/meaning"
	"healthlex/internal/mapped"
)

// versioned is a value that depends on more than the folder's key does.
type versioned[T any] struct {
	version string
	value   *T
}

// Cached returns what the saved index has under a name, if that is of a version, or else builds it and saves it in its place.
// It is deleted with the index. An empty version saves nothing.
func Cached[T any](ix *Index, name, version string, build func() (*T, error)) (*T, error) {
	return cached(&ix.files, name, version, build)
}

func cached[T any](s *files, name, version string, build func() (*T, error)) (*T, error) {
	if version == "" {
		return build()
	}
	sum := sha256.Sum256([]byte(name)) // a source may have any name
	folder, file := s.toOpen(name), hex.EncodeToString(sum[:8])
	if saved, found := mapped.Open[versioned[T]](folder, file); found && saved.version == version {
		return saved.value, nil
	}
	value, err := build()
	if err == nil {
		_ = mapped.Save(folder, file, &versioned[T]{version, value}) // it is only a cache
	}
	return value, err
}

// toOpen maps only the first version of a name, since a mapping lasts as long as its process.
func (s *files) toOpen(name string) mapped.Folder {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	folder := s.folder
	if _, again := s.opened.LoadOrStore(name, true); again {
		folder.Copy = true
	}
	return folder
}

// cachedRows saves which vectors the foundation's items of one kind have.
func (f *foundation) cachedRows(name string) meaning.RowCache {
	return func(version string, build func() *meaning.Rows) *meaning.Rows {
		rows, _ := cached(&f.files, "rows of "+name, version, func() (*meaning.Rows, error) { return build(), nil })
		return rows
	}
}
