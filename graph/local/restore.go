package local

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"healthlex/config"
)

// Amendment takes what is withdrawn out of the database at a connection.
type Amendment func(context.Context, config.Neo4j, Withdrawn) error

// Restore replaces the database with a backup from this home or any other. The backup is unpacked and checked beside
// the database, which is not touched unless that succeeds. If anything is withdrawn in this home, amend is called
// on the unpacked backup, so that no client ever sees it back. A running server is stopped for the swap and started again.
func (s *Server) Restore(ctx context.Context, path string, amend Amendment) error {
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
		if err := s.checkRoom(roomToWrite); err != nil {
			return err
		}
		staged := s.beside(restoring)
		defer func() { _ = staged.remove(context.WithoutCancel(ctx)) }() // the next command tries again
		s.say("Unpacking and checking the backup")
		if err := staged.unpack(ctx, jvm, backup); err != nil {
			if full := s.checkRoom(roomToStart); full != nil {
				return fmt.Errorf("could not restore %s, so the database is as it was: %w", path, full)
			}
			return fmt.Errorf("could not restore %s, so the database is as it was; is this a whole backup? %w", path, err)
		}
		if err := s.withdrawFrom(ctx, staged, amend); err != nil {
			return fmt.Errorf("could not restore %s, so the database is as it was: %w", path, err)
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

func (s *Server) withdrawFrom(ctx context.Context, staged *Server, amend Amendment) error {
	withdrawn, err := s.withdrawn()
	if err != nil || withdrawn.isEmpty() {
		return err
	}
	s.say("Taking forgotten users and removed tokens out of it")
	connection, err := staged.Start(ctx)
	if err != nil {
		return err
	}
	if err := errors.Join(amend(ctx, connection, withdrawn), staged.stop(ctx)); err != nil {
		return err
	}
	return staged.dropUsers()
}

func (s *Server) swapIn(data string) error {
	if exists(s.path("data")) {
		if err := os.Rename(s.path("data"), s.replacedDir()); err != nil {
			return err
		}
	}
	return errors.Join(os.Rename(data, s.path("data")), s.settleSwap())
}

// settleSwap clears up after a swap, wherever it ended: between the two renames, the old data is put back.
func (s *Server) settleSwap() error {
	if exists(s.replacedDir()) && !exists(s.path("data")) {
		if err := os.Rename(s.replacedDir(), s.path("data")); err != nil {
			return err
		}
	}
	return os.RemoveAll(s.replacedDir())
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

func (s *Server) replacedDir() string { return s.path("data.replaced") }
