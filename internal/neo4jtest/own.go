package neo4jtest

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"testing"
	"time"

	"healthlex/config"
	"healthlex/graph/local"
)

// janitorVariable makes a copy of the test program the janitor of the home that it names.
const janitorVariable = "HEALTHLEX_TEST_JANITOR"

// Server is a server that one test has to itself.
type Server struct {
	*local.Server
	Home string
}

// Own returns a server, not yet started, in a new home. Both go when the test ends.
// A benchmark gets the settings that users get; a test gets those of Settings.
func Own(tb testing.TB) *Server {
	tb.Helper()
	requireMain(tb)
	home, remove, err := temporaryHome()
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		if err := remove(); err != nil {
			tb.Errorf("removing %s: %v", home, err)
		}
	})
	c := Settings(tb, home)
	if _, ok := tb.(*testing.B); ok {
		c.Neo4j = settings.Neo4j
	}
	return &Server{Server: local.New(c, io.Discard), Home: home}
}

// MustStart starts the server, or starts it again on the same port, and returns its connection.
func (s *Server) MustStart(tb testing.TB) config.Neo4j {
	tb.Helper()
	c, err := s.Start(tb.Context())
	if err != nil {
		tb.Fatal(err)
	}
	return c
}

// Kill ends the server as a crash would, and waits until it has gone.
func (s *Server) Kill(tb testing.TB) {
	tb.Helper()
	if err := kill(s.Server); err != nil {
		tb.Fatal(err)
	}
}

func kill(server *local.Server) error {
	status, err := server.Status()
	if err != nil || !status.Running {
		return err
	}
	if status.PID == 0 {
		return server.Stop(context.Background())
	}
	process, err := os.FindProcess(status.PID)
	if err == nil {
		err = process.Kill()
	}
	for err == nil && status.Running {
		time.Sleep(10 * time.Millisecond)
		status, err = server.Status()
	}
	return err
}

// temporaryHome makes a home and a janitor process that removes it, with its server, when a pipe from this process
// closes. A test that panics, times out or is interrupted thus leaves no server behind.
func temporaryHome() (home string, remove func() error, err error) {
	program, err := os.Executable()
	if err != nil {
		return "", nil, err
	}
	if home, err = os.MkdirTemp("", "healthlex-test-"); err != nil {
		return "", nil, err
	}
	janitor := exec.Command(program)
	janitor.Env = append(os.Environ(), janitorVariable+"="+home)
	pipe, err := janitor.StdinPipe()
	if err != nil {
		return "", nil, err
	}
	return home, func() error { return errors.Join(pipe.Close(), janitor.Wait()) }, janitor.Start()
}

func runJanitor(home string) error {
	signal.Ignore(os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	_, err := io.Copy(io.Discard, os.Stdin)
	return errors.Join(err, kill(local.New(config.Config{Home: home}, io.Discard)), os.RemoveAll(home))
}
