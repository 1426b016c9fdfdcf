package local

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
)

// Checkpoints are frequent because a start after a crash replays all that was written since the last one.
const confTemplate = `# Written by healthlex at every start. Changes here are lost.
server.default_listen_address=127.0.0.1
server.bolt.listen_address=%[1]s
server.bolt.advertised_address=%[1]s
server.http.enabled=false
server.https.enabled=false
dbms.usage_report.enabled=false
server.bolt.telemetry.enabled=false
server.memory.pagecache.size=%[2]s
server.directories.import=import
db.tx_log.preallocate=false
db.tx_log.rotation.retention_policy=keep_none
db.checkpoint.interval.time=30s
db.checkpoint.interval.tx=10
internal.dbms.bolt.netty_server_shutdown_quiet_period=0
`

var (
	errExited    = errors.New("Neo4j stopped while starting")
	errPortTaken = errors.New("another program took Neo4j's port")
)

func (s *Server) start(ctx context.Context) error {
	running, err := s.running()
	if err != nil {
		return err
	}
	if running { // perhaps still starting for a command that was interrupted, or on its way down
		if err := s.awaitReady(ctx); !errors.Is(err, errExited) {
			return err
		}
	}
	jvm, err := s.jvm(ctx)
	if err != nil {
		return err
	}
	s.say("Starting Neo4j in " + s.dir)
	if err := s.setPassword(ctx, jvm); err != nil {
		return err
	}
	// A port that is free now can be taken in the seconds before Neo4j binds it.
	const attempts = 3
	for attempt := 1; ; attempt++ {
		if err := s.launch(ctx, jvm); err != nil {
			return err
		}
		if err := s.awaitReady(ctx); !errors.Is(err, errPortTaken) || attempt == attempts {
			return err
		}
	}
}

func (s *Server) password() (string, error) {
	data, err := os.ReadFile(s.passwordFile())
	if err != nil {
		return "", fmt.Errorf("reading the password of the managed Neo4j: %w", err)
	}
	return strings.TrimSpace(string(data)), nil
}

// setPassword gives a server that has never run its password. Neo4j reads auth.ini when it creates its system database.
func (s *Server) setPassword(ctx context.Context, jvm jvm) error {
	if exists(s.path("data", "databases", "system")) && exists(s.path("data", "dbms", "auth.ini")) {
		return nil
	}
	if !exists(s.passwordFile()) {
		if err := writeFile(s.passwordFile(), []byte(rand.Text()+"\n")); err != nil {
			return err
		}
	}
	// With @, neo4j-admin reads the argument from that file, which keeps it out of the process list.
	return s.admin(ctx, jvm, nil, nil, "dbms", "set-initial-password", "@"+s.passwordFile())
}

func (s *Server) writeConf(port int) error {
	return writeFile(s.path("conf", "neo4j.conf"), fmt.Appendf(nil, confTemplate, address(port), s.settings.PageCache))
}

func (s *Server) launch(ctx context.Context, jvm jvm) error {
	port, err := freePort(s.lastLaunch().Port)
	if err != nil {
		return err
	}
	// The old process id goes before the claim is made, so that it is never taken for the new server's.
	if err := errors.Join(s.record(launch{Port: port}), s.writeConf(port), os.MkdirAll(s.path("logs"), 0o700)); err != nil {
		return err
	}
	log, err := os.Create(s.logFile())
	if err != nil {
		return err
	}
	defer log.Close()
	alive, err := claim(s.aliveFile())
	if err != nil {
		return err
	}
	defer alive.Close()

	cmd := jvm.command(context.WithoutCancel(ctx), s.dir, "org.neo4j.server.CommunityEntryPoint",
		"--home-dir="+s.dir, "--config-dir="+s.path("conf"), "--console-mode")
	cmd.Stdin = alive // every system lets a child inherit its standard input, and the claim goes with the open file
	cmd.Stdout, cmd.Stderr = log, log
	cmd.SysProcAttr = detached()
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("starting Neo4j: %w", err)
	}
	go func() { _ = cmd.Wait() }() // leaves no zombie; how the server ended is in its log
	return s.record(launch{PID: cmd.Process.Pid, Port: port})
}

// awaitReady connects only once the server's own log says that it has started: until then the port may be a stranger's.
func (s *Server) awaitReady(ctx context.Context) error {
	last := s.lastLaunch()
	if last.Port == 0 {
		return fmt.Errorf("Neo4j is running, but its port is not on record: end the java process with --home-dir=%s", s.dir)
	}
	err := s.poll(ctx, "Neo4j is still starting; after a crash it first replays its latest writes", func() (bool, error) {
		running, err := s.running()
		if err != nil {
			return false, err
		}
		data, err := os.ReadFile(s.logFile())
		switch log := string(data); {
		case running:
			return (last.Ready || strings.Contains(log, " Started.")) && listening(last.Port), nil
		case strings.Contains(log, "BindException") || strings.Contains(log, "already in use"):
			return false, fmt.Errorf("%w: %w (%d)", errExited, errPortTaken, last.Port)
		default:
			return false, errors.Join(fmt.Errorf("%w; from %s:\n%s", errExited, s.logFile(), gist(log)), err)
		}
	})
	if err == nil {
		err = s.ping(ctx)
	}
	if err != nil {
		return err
	}
	last.Ready = true
	return s.record(last)
}

// ping runs a query, because Neo4j starts and accepts connections even when its database could not be opened.
func (s *Server) ping(ctx context.Context) error {
	c, err := s.connection()
	if err != nil {
		return err
	}
	driver, err := neo4j.NewDriverWithContext(c.URI, neo4j.BasicAuth(c.User, c.Password, ""))
	if err != nil {
		return err
	}
	defer driver.Close(ctx)
	_, err = neo4j.ExecuteQuery(ctx, driver, "RETURN 1", nil, neo4j.EagerResultTransformer, neo4j.ExecuteQueryWithDatabase(c.Database))
	if err != nil {
		return fmt.Errorf("Neo4j has started but does not answer with the password in %s (see %s): %w", s.passwordFile(), s.path("logs", "debug.log"), err)
	}
	return nil
}

func address(port int) string { return net.JoinHostPort("127.0.0.1", strconv.Itoa(port)) }

// freePort prefers the port of the last start, where running clients will try to reconnect. Zero prefers none.
func freePort(preferred int) (int, error) {
	listener, err := net.Listen("tcp", address(preferred))
	if err != nil {
		listener, err = net.Listen("tcp", address(0))
	}
	if err != nil {
		return 0, fmt.Errorf("finding a free port for Neo4j: %w", err)
	}
	return listener.Addr().(*net.TCPAddr).Port, listener.Close()
}

func listening(port int) bool {
	conn, err := net.DialTimeout("tcp", address(port), time.Second)
	return err == nil && conn.Close() == nil
}
