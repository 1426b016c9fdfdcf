package embeddings

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"healthlex/loader/mine/embeddings/embedding"
)

// cacheEntries is the number of embeddings kept: the most recently used.
const cacheEntries = 8

// cache is a folder of trained embeddings. The empty one keeps nothing.
type cache string

func (c cache) path(key string) string { return filepath.Join(string(c), key+".vec") }

// get takes a damaged entry for a missing one, which training then replaces.
func (c cache) get(key string) (*embedding.Vectors, bool) {
	if c == "" {
		return nil, false
	}
	file, err := os.Open(c.path(key))
	if err != nil {
		return nil, false
	}
	defer file.Close()
	vectors, err := embedding.Read(file, func(word string) string { return strings.ReplaceAll(word, "_", " ") })
	_ = os.Chtimes(file.Name(), time.Time{}, time.Now()) // only orders eviction
	return vectors, err == nil
}

func (c cache) put(key string, vectors *embedding.Vectors) error {
	if c == "" {
		return nil
	}
	if err := os.MkdirAll(string(c), 0o700); err != nil {
		return err
	}
	if err := writeVectors(c.path(key), vectors); err != nil {
		return err
	}
	return c.evict()
}

func (c cache) evict() error {
	entries, err := os.ReadDir(string(c))
	var files []os.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && filepath.Ext(entry.Name()) == ".vec" {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b os.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, old := range files[min(cacheEntries, len(files)):] {
		err = errors.Join(err, os.Remove(filepath.Join(string(c), old.Name())))
	}
	return err
}

// writeVectors replaces the file at path whole, or not at all.
func writeVectors(path string, vectors *embedding.Vectors) error {
	file, err := os.CreateTemp(filepath.Dir(path), ".vectors-")
	if err != nil {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	if err = errors.Join(vectors.Write(file), file.Close()); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		return errors.Join(fmt.Errorf("writing %s: %w", path, err), os.Remove(file.Name()))
	}
	return nil
}
