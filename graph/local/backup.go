package local

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"golang.org/x/sync/errgroup"
)

// Backup writes the whole database to a new file, in the format of neo4j-admin's dumps.
//
// Neo4j's store files, indexes and logs keep text long after it is deleted, and Neo4j Community has no tool that
// leaves it behind. So what is dumped is a new database, into which a second server has copied the graph.
// Meanwhile this one is restarted to take no writes, which makes the copy that of one moment.
func (s *Server) Backup(ctx context.Context, path string) error {
	if exists(path) {
		return fmt.Errorf("%s exists: name a new file for the backup", path)
	}
	if !exists(filepath.Dir(path)) {
		return fmt.Errorf("cannot back up to %s: its folder does not exist", path)
	}
	return s.exclusively(ctx, func(ctx context.Context) (err error) {
		if !exists(s.path("data", "databases", database)) {
			return fmt.Errorf("there is no database in %s to back up", s.dir)
		}
		jvm, err := s.jvm(ctx)
		if err != nil {
			return err
		}
		size, err := s.storeSize()
		if err != nil {
			return err
		}
		if err := s.checkRoom(roomToWrite + size); err != nil {
			return err
		}
		clean := s.beside(copying)
		defer func() { err = errors.Join(err, clean.remove(context.WithoutCancel(ctx))) }()
		if err := s.whileStopped(ctx, func() error { return s.copyTo(ctx, clean) }); err != nil {
			return err
		}
		s.say("Writing the backup")
		return replaceFile(path, func(w io.Writer) error {
			return clean.admin(ctx, jvm, nil, w, "database", "dump", database, "--to-stdout")
		})
	})
}

// copyTo finds both servers stopped, and leaves them so.
func (s *Server) copyTo(ctx context.Context, clean *Server) (err error) {
	s.say("Copying the graph, without what was deleted from it")
	frozen := &Server{dir: s.dir, settings: s.settings, progress: s.progress, readOnly: true}
	defer func() { err = errors.Join(err, frozen.stop(context.WithoutCancel(ctx))) }()
	var starts errgroup.Group
	starts.Go(func() error {
		if err := frozen.start(ctx); !errors.Is(err, errFailed) {
			return err
		}
		if err := s.buildIndexes(ctx); err != nil {
			return err
		}
		return frozen.start(ctx)
	})
	starts.Go(func() error { return clean.exclusively(ctx, clean.start) })
	if err := starts.Wait(); err != nil {
		return err
	}
	c := copier{checkRoom: clean.CheckRoom}
	if c.from, err = frozen.driver(); err != nil {
		return err
	}
	defer c.from.Close(ctx)
	if c.to, err = clean.driver(); err != nil {
		return err
	}
	defer c.to.Close(ctx)
	if err := c.run(ctx); err != nil {
		return errors.Join(err, clean.checkRoom(roomToStart))
	}
	return clean.stop(ctx)
}

// buildIndexes runs a stopped server until it has built those that a crash or a
// stop left unfinished. With any such index it cannot start to take no writes.
func (s *Server) buildIndexes(ctx context.Context) (err error) {
	if err := s.start(ctx); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.stop(context.WithoutCancel(ctx))) }()
	driver, err := s.driver()
	if err != nil {
		return err
	}
	defer driver.Close(ctx)
	return awaitIndexes(ctx, driver)
}
