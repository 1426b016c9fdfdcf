package neo4jtest

import (
	"context"
	"errors"
	"io"
	"os"
	"testing"
	"time"

	"healthlex/config"
	"healthlex/graph/local"
)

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
	home, err := temporaryHome()
	if err != nil {
		tb.Fatal(err)
	}
	c := Settings(tb, home)
	if _, ok := tb.(*testing.B); ok {
		c.Neo4j = settings.Neo4j
	}
	server := local.New(c, io.Discard)
	tb.Cleanup(func() {
		if err := errors.Join(kill(server), os.RemoveAll(home)); err != nil {
			tb.Errorf("removing %s: %v", home, err)
		}
	})
	return &Server{Server: server, Home: home}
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
