// Package local installs and runs the managed Neo4j Community server, for users who name no server of their own.
//
// The server is a detached process that outlives the command that started it. All that is known of it is in its folder:
//
//	conf/ data/ logs/   Neo4j's own
//	password            readable by its owner alone
//	control.lock        held by the one command that is starting, stopping, backing up, restoring or importing
//	alive.lock          held by the server process itself, so the system frees it however that process ends
//	server.json         its process id and port; the id is believed only while alive.lock is held
//	withdrawn.json      what no restore may bring back
//	cut/                what was cut off the torn ends of its logs
//	copying/ restoring/ a second database, during a backup or a restore
//	importing/          a first load, as files and then as a database
package local

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"healthlex/config"
)

const (
	user     = "neo4j"
	database = "neo4j"
	// systemDatabase holds Neo4j's users, and none of the graph.
	systemDatabase = "system"
	pollEvery      = 50 * time.Millisecond
)

// Server is the managed server of one home, running or not. Any number of processes may use one home at once.
type Server struct {
	dir      string
	settings config.Neo4j
	progress io.Writer
	// readOnly starts a server that takes no writes, for a backup.
	readOnly bool
}

// New returns the server of c.Home. Its methods write a line to progress before each step that takes a while.
func New(c config.Config, progress io.Writer) *Server {
	return &Server{dir: filepath.Join(c.Home, "neo4j"), settings: c.Neo4j, progress: progress}
}

// Status says whether the server runs and how to connect to it. URI and PID are set only while it does.
type Status struct {
	Running bool `json:"running"`
	// Ready says that the database has just answered a query, and is not being started, stopped or backed up.
	Ready bool `json:"ready"`
	// Problem says why a server that should be ready is not, or that the disk is too full for writes.
	Problem      string `json:"problem,omitempty"`
	PID          int    `json:"pid,omitempty"`
	URI          string `json:"uri,omitempty"`
	User         string `json:"user"`
	PasswordFile string `json:"passwordFile"`
	Database     string `json:"database"`
	Folder       string `json:"folder"`
	LogFile      string `json:"logFile"`
}

// Status changes nothing, and waits for no other command.
func (s *Server) Status() (Status, error) {
	status := Status{User: user, PasswordFile: s.passwordFile(), Database: database, Folder: s.dir, LogFile: s.logFile()}
	running, err := s.running()
	if err != nil || !exists(s.dir) {
		return status, err
	}
	var fault error
	if last := s.lastLaunch(); running {
		status.Running, status.PID, status.URI = true, last.PID, last.uri()
		if last.Ready && !last.ReadOnly && listening(last.Port) {
			fault = s.probe()
			status.Ready = fault == nil
		}
	}
	if errors.Is(fault, errFailed) {
		fault = fmt.Errorf("%w; the next command restarts it", fault)
	}
	if problem := errors.Join(fault, s.CheckRoom()); problem != nil {
		status.Problem = problem.Error()
	}
	return status, nil
}

// Start returns the settings that connect to the server, having installed, started or restarted it if need be.
// If ctx ends first, a server that was launched goes on starting.
func (s *Server) Start(ctx context.Context) (config.Neo4j, error) {
	status, err := s.Status()
	if err == nil && !status.Ready {
		err = s.exclusively(ctx, s.start)
	} else if err == nil {
		err = s.clearKilledImport(ctx)
	}
	if err != nil {
		return config.Neo4j{}, err
	}
	return s.connection()
}

// Stop shuts the server down cleanly, if it runs, and waits until it has gone.
func (s *Server) Stop(ctx context.Context) error {
	if _, err := os.Stat(s.dir); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return s.exclusively(ctx, s.stop)
}

// stop kills a server that cannot write: what it has acknowledged is in its log, which a shutdown could only tear.
func (s *Server) stop(ctx context.Context) error {
	if running, err := s.running(); err != nil || !running {
		return err
	}
	if s.hasFailed() || s.checkRoom(roomToStart) != nil {
		return s.kill(ctx)
	}
	last := s.lastLaunch()
	last.Ready = false
	if err := s.record(last); err != nil {
		return err
	}
	return s.end(ctx, terminate)
}

func (s *Server) kill(ctx context.Context) error {
	return s.end(ctx, func(pid int) error {
		process, err := os.FindProcess(pid)
		if err != nil {
			return err
		}
		if err := errors.Join(process.Kill(), process.Release()); !errors.Is(err, os.ErrProcessDone) {
			return err
		}
		return nil
	})
}

// end signals the server, if it runs, and waits until it has gone.
func (s *Server) end(ctx context.Context, signal func(pid int) error) error {
	if running, err := s.running(); err != nil || !running {
		return err
	}
	pid := s.lastLaunch().PID
	if pid <= 0 {
		return fmt.Errorf("Neo4j is running, but its process id is not on record: end the java process with --home-dir=%s", s.dir)
	}
	if err := signal(pid); err != nil {
		return fmt.Errorf("stopping Neo4j (process %d): %w", pid, err)
	}
	return s.poll(ctx, "Neo4j is still writing its changes to disk", func() (bool, error) {
		running, err := s.running()
		return !running, err
	})
}

func (s *Server) connection() (config.Neo4j, error) {
	password, err := s.password()
	if err != nil {
		return config.Neo4j{}, err
	}
	c := s.settings
	c.URI, c.User, c.Password, c.Database = s.lastLaunch().uri(), user, password, database
	return c, nil
}

// exclusively runs work while no other command controls this server.
func (s *Server) exclusively(ctx context.Context, work func(context.Context) error) error {
	unlock, err := s.lock(ctx, s.controlFile(), "Waiting for another command that is starting, stopping, copying or filling Neo4j")
	if err != nil {
		return err
	}
	defer unlock()
	if err := errors.Join(s.settleSwap(), s.beside(copying).remove(ctx), s.beside(restoring).remove(ctx), s.beside(importing).remove(ctx)); err != nil {
		return err
	}
	return work(ctx)
}

func (s *Server) lock(ctx context.Context, path, waiting string) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	file := flock.New(path)
	locked, err := file.TryLock()
	if err == nil && !locked {
		s.say(waiting)
		_, err = file.TryLockContext(ctx, pollEvery)
	}
	if err != nil {
		return nil, fmt.Errorf("locking %s: %w", path, err)
	}
	return func() { _ = file.Unlock() }, nil
}

// poll has no time limit, since recovery has none; it gives the reason for a long wait now and then.
func (s *Server) poll(ctx context.Context, reason string, done func() (bool, error)) error {
	remind := time.NewTicker(20 * time.Second)
	defer remind.Stop()
	for {
		if ok, err := done(); ok || err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-remind.C:
			s.say(reason + "; see " + s.logFile())
		case <-time.After(pollEvery):
		}
	}
}

// launch is the record of the server's last start.
type launch struct {
	PID      int  `json:"pid"`
	Port     int  `json:"port"`
	Ready    bool `json:"ready"`
	ReadOnly bool `json:"readOnly,omitempty"`
}

func (l launch) uri() string { return "bolt://" + address(l.Port) }

// lastLaunch takes a missing or damaged record for none: the next start writes a new one.
func (s *Server) lastLaunch() launch {
	var last launch
	if data, err := os.ReadFile(s.path("server.json")); err != nil || json.Unmarshal(data, &last) != nil {
		return launch{}
	}
	return last
}

func (s *Server) record(l launch) error {
	data, err := json.Marshal(l)
	if err != nil {
		return err
	}
	return writeFile(s.path("server.json"), data)
}

func (s *Server) running() (bool, error) {
	held, err := claimed(s.aliveFile())
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return held, err
}

func (s *Server) say(line string) { fmt.Fprintln(s.progress, line) }

func (s *Server) path(parts ...string) string { return filepath.Join(s.dir, filepath.Join(parts...)) }
func (s *Server) passwordFile() string        { return s.path("password") }
func (s *Server) controlFile() string         { return s.path("control.lock") }
func (s *Server) aliveFile() string           { return s.path("alive.lock") }
func (s *Server) logFile() string             { return s.path("logs", "console.log") }
func (s *Server) debugLog() string            { return s.path("logs", "debug.log") }
