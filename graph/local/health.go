package local

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"time"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
	neo4jconfig "github.com/neo4j/neo4j-go-driver/v5/neo4j/config"
)

// probeTime is how long a server may take over the smallest query before it counts as not answering.
const probeTime = 5 * time.Second

// errFailed is the state of a process that runs and accepts connections, though its database could not be opened
// or has panicked, as it does when a write to its log fails. Only a restart ends it.
var errFailed = errors.New("Neo4j's database has failed")

// controlAgent tells the connections of this package from those of clients.
const controlAgent = "healthlex-control"

func (s *Server) driver() (neo4j.DriverWithContext, error) {
	c, err := s.connection()
	if err != nil {
		return nil, err
	}
	return neo4j.NewDriverWithContext(c.URI, neo4j.BasicAuth(c.User, c.Password, ""), func(c *neo4jconfig.Config) { c.UserAgent = controlAgent })
}

// ping runs a query on the database, once, and names what keeps it from answering.
func (s *Server) ping(ctx context.Context) error {
	driver, err := s.driver()
	if err != nil {
		return err
	}
	defer driver.Close(ctx)
	err = stream(ctx, driver, `MATCH (n) RETURN 1 LIMIT 1`, nil, func([]any) error { return nil })
	failure, told := errors.AsType[*neo4j.Neo4jError](err)
	switch {
	case err == nil:
		return nil
	case told && failure.IsAuthenticationFailed():
		return fmt.Errorf("Neo4j refuses the password in %s: put the right one there, or delete the file to have a new one set", s.passwordFile())
	case told && (failure.Title() == "DatabaseUnavailable" || strings.Contains(failure.Msg, "needs to be restarted")):
		return fmt.Errorf("%w (%s)", errFailed, s.lastCause())
	default:
		return fmt.Errorf("Neo4j runs but does not answer (see %s): %w", s.debugLog(), err)
	}
}

// probe is a ping that ends soon, whatever the server does.
func (s *Server) probe() error {
	ctx, cancel := context.WithTimeout(context.Background(), probeTime)
	defer cancel()
	return s.ping(ctx)
}

// lastCause quotes the root of the last exception in Neo4j's log, since clients are told none.
func (s *Server) lastCause() string {
	log, _ := os.ReadFile(s.debugLog()) // without it, the pointer alone will do
	see := "see " + s.debugLog()
	at := strings.LastIndex(string(log), "\nCaused by: ")
	if at < 0 {
		return see
	}
	line, _, _ := strings.Cut(string(log[at+len("\nCaused by: "):]), "\n")
	return fmt.Sprintf("%.200s; %s", strings.TrimSpace(line), see)
}

// Watch restarts a database that has failed, and logs when the disk becomes too full, until ctx ends.
// It asks the database only while a client's check reports trouble.
func (s *Server) Watch(ctx context.Context, check func() error, log *slog.Logger) {
	for pause, hadRoom := time.Second, true; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		full := s.CheckRoom()
		if full != nil && hadRoom {
			log.Error("refusing writes", "cause", full)
		}
		hadRoom = full == nil
		if pause = time.Second; check() == nil {
			continue
		}
		if err := s.revive(ctx); err != nil && ctx.Err() == nil {
			log.Error("could not restart the database", "cause", err)
			pause = 10 * time.Second
		}
	}
}

// revive leaves a server that has not failed as it is, even a stopped one.
func (s *Server) revive(ctx context.Context) error {
	if !s.hasFailed() {
		return nil
	}
	return s.exclusively(ctx, func(ctx context.Context) error {
		if !s.hasFailed() {
			return nil
		}
		if err := s.checkRoom(roomToStart); err != nil { // it stays as it is, and so is tried again
			return err
		}
		return s.start(ctx)
	})
}

func (s *Server) hasFailed() bool {
	running, _ := s.running() // whatever needs the server next reports the error
	return running && s.lastLaunch().Ready && errors.Is(s.probe(), errFailed)
}

// stream runs a statement once, in a transaction of its own, and hands over its rows as they come.
func stream(ctx context.Context, driver neo4j.DriverWithContext, cypher string, parameters map[string]any, each func(row []any) error) error {
	session := driver.NewSession(ctx, neo4j.SessionConfig{DatabaseName: database})
	defer session.Close(ctx)
	result, err := session.Run(ctx, cypher, parameters)
	if err != nil {
		return err
	}
	for result.Next(ctx) {
		if err := each(result.Record().Values); err != nil {
			return err
		}
	}
	return result.Err()
}
