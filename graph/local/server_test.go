//go:build unix

package local_test

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"healthlex/config"
	"healthlex/graph/local"
	"healthlex/internal/testing/neo4jtest"
)

func TestMain(m *testing.M) {
	time.Local, _ = time.LoadLocation("Europe/Berlin") // where 02:30 on 31 March 2024 never came
	neo4jtest.Main(m)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func status(t *testing.T, server *neo4jtest.Server) local.Status {
	t.Helper()
	s, err := server.Status()
	check(t, err)
	return s
}

func wantNotes(t *testing.T, c config.Neo4j, want string) {
	t.Helper()
	rows := neo4jtest.Query(t, neo4jtest.Driver(t, c), `MATCH (n:Note) RETURN n.text ORDER BY n.text`)
	if got := fmt.Sprint(rows); got != want {
		t.Errorf("the database holds %s, want %s", got, want)
	}
}

// analystsOwn has every kind of value, index and constraint that Neo4j Community stores.
var analystsOwn = []string{
	"CREATE (a:Mine:`Odd `` label` {key: 1, text: 'é\\n\"', none: '', big: 9223372036854775807, nan: 0.0/0.0, whole: 2.0, yes: true, empty: []," + `
		texts: ['a', ''], numbers: [1, 2], vector: [0.5, 1.0], day: date('1850-02-03'), clock: localtime('02:30:00.123456789'),
		offset: time('02:30+05:30'), zoned: datetime('2024-10-27T02:30+01:00[Europe/Berlin]'), utc: datetime('2024-01-01T00:00Z'),
		skipped: localdatetime('2024-03-31T02:30'), several: [localdatetime('2024-03-31T02:30')], span: duration('P1M2DT-3.5S'),
		place: point({latitude: 1.5, longitude: 2}), places: [point({x: 1, y: 2, z: 3})]}),
		(a)-[:LIKES {at: localdatetime('2024-03-31T02:30')}]->(a), (a)-[:LIKES {rank: 1}]->(b {key: 2}), (a)-[:LIKES]->(b), ` + "(b)-[:`$odd`]->(a)",
	`CREATE CONSTRAINT pair FOR (n:Mine) REQUIRE (n.key, n.text) IS UNIQUE`,
	`CREATE CONSTRAINT ranks FOR ()-[e:LIKES]-() REQUIRE e.rank IS UNIQUE`,
	"CREATE INDEX `odd name` FOR (n:`Odd `` label`) ON (n.day)",
	`CREATE TEXT INDEX texts FOR (n:Mine) ON (n.text)`,
	`CREATE POINT INDEX places FOR (n:Mine) ON (n.place)`,
	"CREATE FULLTEXT INDEX words FOR (n:Mine|Note) ON EACH [n.text] OPTIONS {indexConfig: {`fulltext.analyzer`: 'english'}}",
	"CREATE VECTOR INDEX vectors FOR (n:Mine) ON (n.vector) OPTIONS {indexConfig: {`vector.dimensions`: 2}}",
}

// contents has Neo4j describe all that a database holds, so that no value passes through the driver's types.
func contents(t *testing.T, c config.Neo4j) string {
	t.Helper()
	const values = `COLLECT { UNWIND keys(x) AS k RETURN [k, valueType(x[k]), toStringList([] + x[k])] ORDER BY k }`
	driver := neo4jtest.Driver(t, c)
	neo4jtest.Query(t, driver, `CALL db.awaitIndexes()`)
	var lines []string
	for _, query := range []string{
		`MATCH (x) RETURN COLLECT { UNWIND labels(x) AS l RETURN l ORDER BY l }, ` + values,
		`MATCH (a)-[x]->(b) RETURN a.key, type(x), b.key, ` + values,
		`SHOW INDEXES YIELD name, type, state, labelsOrTypes, properties, options`,
		`SHOW CONSTRAINTS YIELD createStatement`,
	} {
		for _, row := range neo4jtest.Query(t, driver, query) {
			lines = append(lines, fmt.Sprintln(row...))
		}
	}
	slices.Sort(lines)
	return strings.Join(lines, "")
}

// tear ends a log as a full disk and a shutdown after it do: with the start of a transaction, twice.
func tear(t *testing.T, path string) (torn []byte) {
	t.Helper()
	log, err := os.ReadFile(path)
	check(t, err)
	torn = bytes.Repeat(log[128:228], 2)
	check(t, os.WriteFile(path, append(log, torn...), 0o600))
	return torn
}

// The steps follow one server through its life, because each start costs seconds.
func TestLifeOfAServer(t *testing.T) {
	server := neo4jtest.Own(t)
	backup := filepath.Join(t.TempDir(), "my backup.dump")
	var backedUp string
	step := func(name string, test func(*testing.T)) {
		if !t.Run(name, test) {
			t.FailNow()
		}
	}

	step("commands that start at once get one server", func(t *testing.T) {
		var commands errgroup.Group
		var uris [3]string
		for i := range uris {
			commands.Go(func() error {
				c, err := local.New(neo4jtest.Settings(t, server.Home), io.Discard).Start(t.Context())
				uris[i] = c.URI
				return err
			})
		}
		check(t, commands.Wait())
		if uri := status(t, server).URI; uris != [3]string{uri, uri, uri} {
			t.Errorf("got %v, want %s for all", uris, uri)
		}
	})

	step("it is private", func(t *testing.T) {
		c := server.MustStart(t)
		info, err := os.Stat(status(t, server).PasswordFile)
		check(t, err)
		if info.Mode().Perm() != 0o600 {
			t.Errorf("the password file has mode %v", info.Mode())
		}
		got := fmt.Sprint(neo4jtest.Query(t, neo4jtest.Driver(t, c), `SHOW SETTINGS 'dbms.security.auth_enabled',
			'dbms.usage_report.enabled', 'server.bolt.listen_address', 'server.http.enabled' YIELD name, value RETURN value ORDER BY name`))
		if want := "[[true] [false] [" + strings.TrimPrefix(c.URI, "bolt://") + "] [false]]"; got != want || !strings.Contains(got, "127.0.0.1:") {
			t.Errorf("got settings %s, want %s on loopback", got, want)
		}
	})

	step("it can be backed up after a crash that tore its logs and left its indexes to be built, though its port is taken", func(t *testing.T) {
		c := server.MustStart(t)
		driver := neo4jtest.Driver(t, c)
		for _, statement := range append(analystsOwn, `CREATE (:Note {text: 'before'})`) {
			neo4jtest.Query(t, driver, statement)
		}
		backedUp = contents(t, c)
		neo4jtest.Query(t, driver, `CREATE (:HealthlexServer {id: 'one that no restore brings back'})`)
		server.Kill(t)
		dir := status(t, server).Folder
		torn := tear(t, filepath.Join(dir, "data", "transactions", "neo4j", "neostore.transaction.db.0"))
		tear(t, filepath.Join(dir, "data", "transactions", "system", "checkpoint.0"))
		check(t, os.RemoveAll(filepath.Join(dir, "data", "databases", "neo4j", "schema", "index", "range-1.0")))
		squatter, err := net.Listen("tcp", strings.TrimPrefix(c.URI, "bolt://"))
		check(t, err)
		defer squatter.Close()
		check(t, server.Backup(t.Context(), backup))
		if status(t, server).Running {
			t.Error("the backup left a stopped server running")
		}
		copies, _ := filepath.Glob(filepath.Join(dir, "cut", "*"))
		if len(copies) != 2 {
			t.Fatalf("got %v, want a copy of each torn end", copies)
		}
		if copied, _ := os.ReadFile(copies[0]); !bytes.Equal(copied, torn) {
			t.Errorf("%s holds %d bytes, want the %d of the torn end", copies[0], len(copied), len(torn))
		}
	})

	step("a lost password is replaced", func(t *testing.T) {
		check(t, os.Remove(status(t, server).PasswordFile))
		wantNotes(t, server.MustStart(t), "[[before]]")
	})

	step("a wrong password is named as the cause", func(t *testing.T) {
		c, file := server.MustStart(t), status(t, server).PasswordFile
		check(t, os.WriteFile(file, []byte("mistaken"), 0o600))
		if s := status(t, server); s.Ready || !strings.Contains(s.Problem, "refuses the password") {
			t.Errorf("got %+v", s)
		}
		check(t, os.WriteFile(file, []byte(c.Password), 0o600))
	})

	step("a backup overwrites no file", func(t *testing.T) {
		if err := server.Backup(t.Context(), backup); err == nil || !strings.Contains(err.Error(), "exists") {
			t.Errorf("got %v, want a refusal", err)
		}
	})

	step("a backup that is cut off does not even stop the server", func(t *testing.T) {
		before := status(t, server)
		whole, err := os.ReadFile(backup)
		check(t, err)
		check(t, os.WriteFile(backup+".cut", whole[:len(whole)/2], 0o600))
		if err := server.Restore(t.Context(), backup+".cut", nil); err == nil || status(t, server) != before {
			t.Errorf("got %v and status %+v, want an error and %+v", err, status(t, server), before)
		}
		wantNotes(t, server.MustStart(t), "[[before]]")
	})

	step("a restore goes back to the backup, and connected clients follow", func(t *testing.T) {
		c := server.MustStart(t)
		client := neo4jtest.Driver(t, c)
		for range 20 {
			neo4jtest.Query(t, client, `CREATE (:Note {text: 'after'})`)
		}
		check(t, server.Restore(t.Context(), backup, nil))
		if got := fmt.Sprint(neo4jtest.Query(t, client, `MATCH (n:Note) RETURN n.text`)); got != "[[before]]" {
			t.Errorf("the client sees %s", got)
		}
		check(t, server.Stop(t.Context()))
	})

	step("the backup restores whole into another home", func(t *testing.T) {
		other := neo4jtest.Own(t)
		settings, temporary := neo4jtest.Settings(t, other.Home), t.TempDir()
		settings.Neo4j.JavaOptions = settings.Neo4j.JavaOptions[:1]
		t.Setenv("JAVA_TOOL_OPTIONS", "-Djava.io.tmpdir="+temporary) // in place of the system's folder
		t.Setenv("TMPDIR", temporary)
		check(t, local.New(settings, io.Discard).Restore(t.Context(), backup, nil))
		if left, _ := os.ReadDir(temporary); len(left) > 0 {
			t.Errorf("neo4j-admin left %v", left)
		}
		if got := contents(t, other.MustStart(t)); got != backedUp {
			t.Errorf("got\n%swant\n%s", got, backedUp)
		}
	})
}

func TestAReusedProcessIDIsNotTakenForTheServer(t *testing.T) {
	bystander := exec.Command("sleep", "600")
	check(t, bystander.Start())
	server := neo4jtest.Own(t)
	dir := status(t, server).Folder
	check(t, os.MkdirAll(dir, 0o700))
	check(t, os.WriteFile(filepath.Join(dir, "alive.lock"), nil, 0o600))
	check(t, os.WriteFile(filepath.Join(dir, "server.json"), fmt.Appendf(nil, `{"pid":%d,"ready":true}`, bystander.Process.Pid), 0o600))
	if status(t, server).Running {
		t.Error("the server counts as running")
	}
	check(t, server.Stop(t.Context()))
	check(t, bystander.Process.Kill())
	if err := bystander.Wait(); bystander.ProcessState.Sys().(syscall.WaitStatus).Signal() != syscall.SIGKILL {
		t.Errorf("Stop ended the bystander: %v", err)
	}
}

func TestARestoreKilledHalfWayThroughItsSwapLosesNothing(t *testing.T) {
	server := neo4jtest.Own(t)
	dir := status(t, server).Folder
	check(t, os.MkdirAll(filepath.Join(dir, "data.replaced", "databases"), 0o700))
	check(t, server.Stop(t.Context()))
	_, err := os.Stat(filepath.Join(dir, "data", "databases"))
	check(t, err)
}

func TestStartSaysWhatToInstall(t *testing.T) {
	script := func(body string) string {
		path := filepath.Join(t.TempDir(), "program")
		check(t, os.WriteFile(path, []byte("#!/bin/sh\n"+body), 0o700))
		return path
	}
	absent := filepath.Join(t.TempDir(), "absent")
	for _, test := range []struct {
		name     string
		settings config.Neo4j
		want     string
	}{
		{"no Java", config.Neo4j{Java: absent}, "install Java 17"},
		{"Java 8", config.Neo4j{Java: script(`echo 'java version "1.8.0_402"' >&2`)}, "is Java 8, too old"},
		{"Java 11", config.Neo4j{Java: script(`echo 'openjdk version "11.0.22" 2024-01-16' >&2`)}, "is Java 11, too old"},
		{"a stub for Java", config.Neo4j{Java: script(`echo No runtime; exit 1`)}, "not a working Java"},
		{"no Maven", config.Neo4j{Maven: absent}, "HEALTHLEX_NEO4J_DISTRIBUTION"},
		{"Maven fails half way", config.Neo4j{Maven: script(`mkdir lib; echo '[ERROR] no route'; exit 1`)}, "[ERROR] no route"},
		{"a folder that is no distribution", config.Neo4j{Distribution: t.TempDir()}, "found no Neo4j"},
	} {
		t.Run(test.name, func(t *testing.T) {
			test.settings.Cache = t.TempDir()
			_, err := local.New(config.Config{Home: t.TempDir(), Neo4j: test.settings}, io.Discard).Start(t.Context())
			if err == nil || !strings.Contains(err.Error(), test.want) {
				t.Errorf("got %v, want an error with %q", err, test.want)
			}
			if _, err := os.Stat(filepath.Join(test.settings.Cache, "neo4j-"+local.Version)); err == nil {
				t.Error("the failure left what looks like an installation")
			}
		})
	}
}

func BenchmarkFindingARunningServer(b *testing.B) {
	server := neo4jtest.Own(b)
	server.MustStart(b)
	for b.Loop() {
		server.MustStart(b)
	}
}
