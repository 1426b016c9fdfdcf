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
)

// Checkpoints are frequent because a start after a crash replays all that was written since the last one.
// Logs are small, so that the disk soon has them back. To preallocate them would only move the moment when it is full.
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
server.databases.default_to_read_only=%[3]t
db.tx_log.preallocate=false
db.tx_log.rotation.size=8m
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
	if ready, err := s.adopt(ctx); ready || err != nil {
		return err
	}
	jvm, err := s.jvm(ctx)
	if err != nil {
		return err
	}
	if err := s.checkRoom(roomToStart); err != nil {
		return err
	}
	s.say("Starting Neo4j in " + s.dir)
	if err := errors.Join(s.cutTornLogs(), s.setPassword(ctx, jvm)); err != nil {
		return err
	}
	// A port that is free now can be taken in the seconds before Neo4j binds it.
	const attempts = 3
	for attempt := 1; ; attempt++ {
		if err := s.launch(ctx, jvm); err != nil {
			return err
		}
		switch err := s.awaitReady(ctx); {
		case errors.Is(err, errPortTaken) && attempt < attempts:
		case errors.Is(err, errFailed):
			err = fmt.Errorf("%w: if its files are damaged, `healthlex db restore` replaces them with a backup", err)
			return errors.Join(err, s.kill(ctx), s.checkRoom(roomToStart))
		case errors.Is(err, errExited):
			return errors.Join(err, s.checkRoom(roomToStart))
		default:
			return err
		}
	}
}

// adopt waits for a server that is already running, perhaps for a command that was interrupted, or on its way down.
// Unless that server becomes ready, or there is an error, it has gone when adopt returns.
func (s *Server) adopt(ctx context.Context) (ready bool, err error) {
	if running, err := s.running(); err != nil || !running {
		return false, err
	}
	if s.lastLaunch().ReadOnly != s.readOnly || !exists(s.passwordFile()) {
		return false, s.stop(ctx)
	}
	switch err := s.awaitReady(ctx); {
	case errors.Is(err, errFailed):
		s.say(err.Error() + "; restarting it")
		return false, s.kill(ctx)
	case errors.Is(err, errExited):
		return false, nil
	default:
		return err == nil, err
	}
}

func (s *Server) password() (string, error) {
	data, err := os.ReadFile(s.passwordFile())
	if err != nil {
		return "", fmt.Errorf("reading the password of the managed Neo4j: %w", err)
	}
	return strings.TrimSpace(string(data)), nil
}

// setPassword gives a password to a server that has never run, or whose password is lost.
// Neo4j reads auth.ini when it creates its system database.
func (s *Server) setPassword(ctx context.Context, jvm jvm) error {
	system := s.path("data", "databases", systemDatabase)
	if !exists(s.passwordFile()) {
		if exists(system) {
			s.say("Setting a new password in " + s.passwordFile() + "; any other Neo4j users must be added again")
		}
		if err := s.dropUsers(); err != nil {
			return err
		}
		if err := writeFile(s.passwordFile(), []byte(rand.Text()+"\n")); err != nil {
			return err
		}
	}
	// Before the first start, the password may yet be changed by hand.
	if set, err := os.Stat(s.path("data", "dbms", "auth.ini")); err == nil {
		if chosen, err := os.Stat(s.passwordFile()); exists(system) || err == nil && set.ModTime().After(chosen.ModTime()) {
			return nil
		}
	}
	// With @, neo4j-admin reads the argument from that file, which keeps it out of the process list.
	return s.admin(ctx, jvm, nil, nil, "dbms", "set-initial-password", "@"+s.passwordFile())
}

// dropUsers deletes the system database of a stopped server. The next start makes a new one.
func (s *Server) dropUsers() (err error) {
	for _, folder := range userFolders {
		err = errors.Join(err, os.RemoveAll(s.path(folder)))
	}
	return err
}

// userFolders hold Neo4j's users.
var userFolders = []string{"data/dbms", "data/databases/" + systemDatabase, "data/transactions/" + systemDatabase}

func (s *Server) writeConf(port int) error {
	return writeFile(s.path("conf", "neo4j.conf"), fmt.Appendf(nil, confTemplate, address(port), s.settings.PageCache, s.readOnly))
}

func (s *Server) launch(ctx context.Context, jvm jvm) error {
	port, err := freePort(s.lastLaunch().Port)
	if err != nil {
		return err
	}
	// The old process id goes before the claim is made, so that it is never taken for the new server's.
	if err := errors.Join(s.record(launch{Port: port, ReadOnly: s.readOnly}), s.writeConf(port), os.MkdirAll(s.path("logs"), 0o700)); err != nil {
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
	return s.record(launch{PID: cmd.Process.Pid, Port: port, ReadOnly: s.readOnly})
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
	if err != nil || last.Ready {
		return err
	}
	last.Ready = true
	return s.record(last)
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
