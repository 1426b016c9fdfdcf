package store

import (
	"context"
	"fmt"
	"os"
	"sync"
	"sync/atomic"

	"healthlex/graph/index"
	"healthlex/internal/mapped"
)

// cache is where a machine keeps the index of a database. The zero cache keeps nothing.
type cache struct {
	path string
	// first is the only folder that is mapped, so that a server does not hold on to every index that it has had.
	first     mapped.Folder
	takeFirst sync.Once
	copies    atomic.Bool
}

// MapNoMore has each index that is opened from here on read into memory, which can be freed, as a mapping cannot.
func (s *Store) MapNoMore() { s.cache.copies.Store(true) }

// KeepIndexIn names a folder of this database's own, in which its index is saved for the processes of this machine.
func (s *Store) KeepIndexIn(path string) { s.cache = &cache{path: path} }

// folder is chosen by all that the saved parts of an index depend on. Records never change under a key.
func (c *cache) folder(state State) mapped.Folder {
	key := fmt.Sprint(index.Rules, state.Tagging, state.Erasures)
	for _, ref := range state.Records {
		if ref.Kind == sourceRecord && !ref.Overlaid {
			key += ref.Key
		}
	}
	return mapped.In(c.path, key)
}

func (c *cache) toOpen(state State) mapped.Folder {
	folder := c.folder(state)
	c.takeFirst.Do(func() { c.first = folder })
	folder.Copy = folder != c.first || c.copies.Load()
	return folder
}

// SavedIndex opens the snapshot's index, if this machine has it.
func (s *Snapshot) SavedIndex() (*index.Index, bool) {
	return index.Open(s.store.cache.toOpen(s.State), s.Outline, s.tables)
}

// Index returns the snapshot's index. It builds and saves one that this machine lacks.
func (s *Snapshot) Index(ctx context.Context) (*index.Index, error) {
	if ix, saved := s.SavedIndex(); saved {
		return ix, nil
	}
	records, err := s.Foundation(ctx)
	if err != nil {
		return nil, err
	}
	ix := index.Build(records)
	return ix, s.store.keep(ctx, s.State, ix)
}

// keep saves an index, and then removes all but the present one's, which may be a later one by now: the others may hold erased posts.
func (s *Store) keep(ctx context.Context, state State, ix *index.Index) error {
	if s.cache.path == "" || len(state.SourceNames()) == 0 {
		return s.EraseIndex()
	}
	ix.Keep(s.cache.toOpen(state))
	return s.removeOtherIndexes(ctx)
}

func (s *Store) removeOtherIndexes(ctx context.Context) error {
	now, err := s.State(ctx)
	if err != nil {
		return err
	}
	_ = s.cache.folder(now).RemoveOthers() // what another process holds open on Windows goes the next time
	return nil
}

// EraseIndex deletes what this machine has saved of the index.
func (s *Store) EraseIndex() error { return os.RemoveAll(s.cache.path) }
