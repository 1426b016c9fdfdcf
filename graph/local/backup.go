package local

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// Backup writes the whole database to a new file, in the format of neo4j-admin's dumps.
// Neo4j Community copies only a stopped database, so a running server is stopped meanwhile and started again.
func (s *Server) Backup(ctx context.Context, path string) error {
	if exists(path) {
		return fmt.Errorf("%s exists: name a new file for the backup", path)
	}
	if !exists(filepath.Dir(path)) {
		return fmt.Errorf("cannot back up to %s: its folder does not exist", path)
	}
	return s.exclusively(ctx, func(ctx context.Context) error {
		if !exists(s.path("data", "databases", database)) {
			return fmt.Errorf("there is no database in %s to back up", s.dir)
		}
		jvm, err := s.jvm(ctx)
		if err != nil {
			return err
		}
		return s.whileStopped(ctx, func() error {
			s.say("Writing the backup")
			dump := func(w io.Writer) error { return s.admin(ctx, jvm, nil, w, "database", "dump", database, "--to-stdout") }
			if err := replaceFile(path, dump); err == nil || ctx.Err() != nil {
				return err
			}
			// neo4j-admin refuses a database that has crashed until a start has recovered it.
			if err := errors.Join(s.start(ctx), s.stop(ctx)); err != nil {
				return err
			}
			return replaceFile(path, dump)
		})
	})
}

// Restore replaces the database with a backup from this home or any other. The backup is unpacked and checked beside
// the database, which is not touched unless that succeeds. A running server is stopped for the swap and started again.
func (s *Server) Restore(ctx context.Context, path string) error {
	backup, err := os.Open(path)
	if err != nil {
		return err
	}
	defer backup.Close()
	return s.exclusively(ctx, func(ctx context.Context) error {
		jvm, err := s.jvm(ctx)
		if err != nil {
			return err
		}
		staged := &Server{dir: s.stagingDir(), settings: s.settings}
		defer discard(staged.dir)
		s.say("Unpacking and checking the backup")
		if err := staged.unpack(ctx, jvm, backup); err != nil {
			return fmt.Errorf("could not restore %s, so the database is as it was; is this a whole backup? %w", path, err)
		}
		return s.whileStopped(ctx, func() error { return s.swapIn(staged.path("data")) })
	})
}

func (s *Server) unpack(ctx context.Context, jvm jvm, backup io.Reader) error {
	if err := s.admin(ctx, jvm, backup, nil, "database", "load", database, "--from-stdin"); err != nil {
		return err
	}
	return s.admin(ctx, jvm, nil, nil, "database", "check", database)
}

func (s *Server) swapIn(data string) error {
	if exists(s.path("data")) {
		if err := os.Rename(s.path("data"), s.replacedDir()); err != nil {
			return err
		}
	}
	return errors.Join(os.Rename(data, s.path("data")), s.settleRestore())
}

// settleRestore clears up after a restore, wherever it ended: between the two renames, the old data is put back.
func (s *Server) settleRestore() error {
	if exists(s.replacedDir()) && !exists(s.path("data")) {
		if err := os.Rename(s.replacedDir(), s.path("data")); err != nil {
			return err
		}
	}
	return errors.Join(os.RemoveAll(s.replacedDir()), os.RemoveAll(s.stagingDir()))
}

// whileStopped leaves the server running if it was, even when work fails or is interrupted.
func (s *Server) whileStopped(ctx context.Context, work func() error) error {
	running, err := s.running()
	if err != nil {
		return err
	}
	if !running {
		return work()
	}
	s.say("Stopping Neo4j")
	ctx = context.WithoutCancel(ctx)
	if err := s.stop(ctx); err != nil {
		return err
	}
	return errors.Join(work(), s.start(ctx))
}

func (s *Server) stagingDir() string  { return s.path("restoring") }
func (s *Server) replacedDir() string { return s.path("data.replaced") }
