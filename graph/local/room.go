package local

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"healthlex/internal/diskspace"
)

// A write needs more room than a start, so that a server that has been refused writes can still be restarted and read.
const (
	megabyte    = 1_000_000
	roomToStart = 4 * megabyte
	roomToWrite = 16 * megabyte
)

// FullDiskError refuses what the disk has no room for.
type FullDiskError struct {
	Folder       string
	Free, Needed int64 // in bytes
}

func (e *FullDiskError) Error() string {
	return fmt.Sprintf("the disk that holds %s is too full: %.1f MB of space is free, and Neo4j needs %.0f MB; "+
		"free some, and repeat the command", e.Folder, float64(e.Free)/megabyte, float64(e.Needed)/megabyte)
}

// CheckRoom fails with a FullDiskError unless Neo4j has room to commit a write, and to recover after it.
func (s *Server) CheckRoom() error { return s.checkRoom(roomToWrite) }

func (s *Server) checkRoom(wanted int64) error {
	free, err := diskspace.Free(s.dir)
	if err != nil {
		return fmt.Errorf("finding the free space in %s: %w", s.dir, err)
	}
	if needed := wanted + s.loggedSinceCheckpoint(); free < needed {
		return &FullDiskError{Folder: s.dir, Free: free, Needed: needed}
	}
	return nil
}

// loggedSinceCheckpoint stands for the changes that are only in the log and in memory, and have yet to claim
// their room in the store and its indexes.
func (s *Server) loggedSinceCheckpoint() (size int64) {
	var checkpointed time.Time
	for _, path := range s.logFiles(database, checkpointLogs) {
		if info, err := os.Stat(path); err == nil {
			checkpointed = info.ModTime()
		}
	}
	for _, path := range slices.Backward(s.logFiles(database, transactionLogs)) {
		info, err := os.Stat(path)
		if err != nil || !info.ModTime().After(checkpointed) {
			break
		}
		size += info.Size()
	}
	return size
}

// storeSize is that of the database's files without its logs.
func (s *Server) storeSize() (size int64, err error) {
	err = filepath.WalkDir(s.path("data", "databases", database), func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			size += info.Size()
		}
		return err
	})
	return size, err
}
