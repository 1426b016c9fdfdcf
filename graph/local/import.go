package local

// A large first load is quicker through Neo4j's offline importer than through transactions. The importer makes a
// new database beside the empty one, which is not touched until the two are swapped, as in a restore.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/gofrs/flock"
	"golang.org/x/sync/errgroup"

	"healthlex/internal/bulk"
)

// ErrNotImported means that the database is as it was, and that the load is to go by transactions.
var ErrNotImported = errors.New("not imported")

// Import replaces a database that is missing or vacant with one made of what write puts in some files.
// The caller is to give it the schema, so one whose schema is later than schemaVersion is not vacant.
// An error is write's own, or ErrNotImported, unless the swap itself fails. A server that was running is started again.
func (s *Server) Import(ctx context.Context, schemaVersion int, write func(*bulk.Files) error) error {
	return s.exclusively(ctx, func(ctx context.Context) error {
		jvm, err := s.jvm(ctx)
		if err != nil {
			return err
		}
		if _, err := s.checkVacant(ctx, schemaVersion); err != nil {
			return err
		}
		staged := s.beside(importing)
		defer func() { _ = staged.remove(context.WithoutCancel(ctx)) }() // the next command tries again
		if err := os.MkdirAll(staged.dir, 0o700); err != nil {
			return s.decline(ctx, err)
		}
		var password errgroup.Group // takes a Java of its own, and a second or two
		password.Go(func() error { return s.setPassword(ctx, jvm) })
		files := bulk.In(staged.dir)
		err = write(files)
		input, filesErr := files.Close()
		if err == nil && filesErr == nil {
			filesErr = s.runImporter(ctx, jvm, staged, input)
		}
		if err = cmp.Or(err, password.Wait()); err != nil {
			return err
		}
		if filesErr != nil {
			return s.decline(ctx, filesErr)
		}
		return s.replaceVacant(ctx, schemaVersion, staged)
	})
}

// decline says why a database that could have been imported is not.
func (s *Server) decline(ctx context.Context, cause error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	s.say(fmt.Sprintf("Loading by transactions, which is slower than an import, because %v", cause))
	return ErrNotImported
}

// storeGrowth bounds how many times the size of its files a new database is, with its indexes.
const storeGrowth = 3

func (s *Server) runImporter(ctx context.Context, jvm jvm, staged *Server, input bulk.Input) error {
	if err := s.checkRoom(roomToWrite + storeGrowth*input.Bytes); err != nil {
		return errors.New("the disk has too little room for one")
	}
	s.say("Importing the nodes and edges")
	// The importer holds the claim of a server, so that the next command can end it if this one is killed.
	alive, err := claim(staged.aliveFile())
	if err != nil {
		return err
	}
	defer alive.Close()
	started := func(pid int) error { return staged.record(launch{PID: pid}) }
	if err := staged.runAdmin(ctx, jvm, alive, nil, started, slices.Concat([]string{"database", "import", "full", database}, input.Args)); err != nil {
		return err
	}
	return shrinkLogs(staged.logFiles(database, transactionLogs))
}

// shrinkLogs takes back the 256 MB that the importer sets aside for a log, whatever its settings.
func shrinkLogs(paths []string) error {
	const kept = 4096
	for _, path := range paths {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		head, err := io.ReadAll(io.LimitReader(file, 2*kept))
		if err = cmp.Or(err, file.Close()); err == nil && len(head) == 2*kept && isBlank(head[kept:]) {
			err = os.Truncate(path, kept)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// replaceVacant swaps in the staged database, unless anything has been written to this one or may be.
func (s *Server) replaceVacant(ctx context.Context, schemaVersion int, staged *Server) error {
	end, err := s.checkVacant(ctx, schemaVersion)
	if err != nil {
		return err
	}
	return s.whileStopped(ctx, func() error {
		if s.logEnd() != end {
			return s.decline(ctx, errInUse)
		}
		if err := s.copyUsers(staged); err != nil {
			return s.decline(ctx, err)
		}
		return s.swapIn(staged.path("data"))
	})
}

// copyUsers copies all of a stopped server's data that is not the graph.
func (s *Server) copyUsers(to *Server) error {
	for _, folder := range userFolders {
		if !exists(s.path(folder)) {
			continue
		}
		if err := cmp.Or(os.RemoveAll(to.path(folder)), os.CopyFS(to.path(folder), os.DirFS(s.path(folder)))); err != nil {
			return err
		}
	}
	id, err := os.ReadFile(s.path("data", "server_id"))
	if err != nil { // it has never run
		return nil
	}
	return writeFile(to.path("data", "server_id"), id)
}

// clearKilledImport removes the files of an import that no command is running, since they hold all that was being loaded.
func (s *Server) clearKilledImport(ctx context.Context) error {
	if !exists(s.path(importing)) {
		return nil
	}
	control := flock.New(s.controlFile())
	if free, err := control.TryLock(); err != nil || !free {
		return err
	}
	return errors.Join(s.beside(importing).remove(ctx), control.Unlock())
}
