//go:build linux

package bench

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"healthlex/config"
	"healthlex/internal/input"
	"healthlex/internal/testing/neo4jtest"
)

func TestMain(m *testing.M) { neo4jtest.Main(m) }

// lab is the binary, and a folder for its input.
type lab struct {
	*testing.B
	dir string
}

func newLab(b *testing.B) *lab {
	l := &lab{b, b.TempDir()}
	l.output(exec.Command("go", "build", "-o", l.path("healthlex"), "healthlex/cmd/healthlex"))
	return l
}

func (l *lab) path(name string) string { return filepath.Join(l.dir, name) }

func (l *lab) check(err error) {
	l.Helper()
	if err != nil {
		l.Fatal(err)
	}
}

func (l *lab) output(cmd *exec.Cmd) string {
	l.Helper()
	output, err := cmd.CombinedOutput()
	if err != nil {
		l.Fatalf("%s: %v\n%s", cmd, err, output)
	}
	return string(output)
}

func (l *lab) write(name string, content func(io.Writer) error) string {
	file, err := os.Create(l.path(name))
	l.check(err)
	l.check(content(file))
	l.check(file.Close())
	return file.Name()
}

// show prints a figure at once, since a run is long.
func show(what, format string, args ...any) {
	fmt.Printf("  %-52s %s\n", what, fmt.Sprintf(format, args...))
}

func timed(work func()) float64 {
	start := time.Now()
	work()
	return time.Since(start).Seconds()
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// database is a newly started Neo4j with the settings that users get.
type database struct {
	*lab
	*neo4jtest.Server
	connection config.Neo4j
	driver     neo4j.DriverWithContext
}

func (l *lab) newDatabase() *database {
	db := &database{lab: l, Server: neo4jtest.Own(l.B)}
	db.start()
	return db
}

func (db *database) start() {
	db.connection = db.MustStart(db.B)
	db.driver = neo4jtest.Driver(db.B, db.connection)
}

func (db *database) stop() { db.check(db.Stop(db.Context())) }

func (db *database) query(cypher string, parameters map[string]any) []*neo4j.Record {
	db.Helper()
	result, err := neo4j.ExecuteQuery(db.Context(), db.driver, cypher, parameters, neo4j.EagerResultTransformer)
	db.check(err)
	return result.Records
}

func (db *database) command(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(db.Context(), program, args...)
	cmd.Env = append(os.Environ(), "HEALTHLEX_NEO4J_URI="+db.connection.URI, "HEALTHLEX_NEO4J_PASSWORD="+db.connection.Password)
	return cmd
}

// under returns the database for use in a sub-benchmark.
func (db database) under(b *testing.B) *database {
	db.lab = &lab{b, db.dir}
	return &db
}

func (l *lab) content(path string) string {
	file, err := input.Open(path)
	l.check(err)
	defer file.Close()
	content, err := io.ReadAll(file)
	l.check(err)
	return string(content)
}

func (l *lab) writeText(name, text string) string {
	return l.write(name, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

func (db *database) healthlex(args ...string) string {
	db.Helper()
	return db.output(db.command(db.path("healthlex"), args...))
}

func (l *lab) expect(text, want string) {
	l.Helper()
	if !strings.Contains(text, want) {
		l.Fatalf("found no %q in:\n%.2000s", want, text)
	}
}

// run is the time and the peak memory of a command.
type run struct{ seconds, megabytes float64 }

func (r run) String() string { return fmt.Sprintf("%.1f s, %.0f MB", r.seconds, r.megabytes) }

// load ends when the indexes can be queried.
func (db *database) load(paths ...string) run {
	cmd := db.command(db.path("healthlex"), append([]string{"load"}, paths...)...)
	var messages strings.Builder
	cmd.Stderr = &messages
	var r run
	r.seconds = timed(func() {
		db.check(cmd.Start())
		ended := make(chan error)
		go func() { ended <- cmd.Wait() }()
		for { // the peak that Wait reports would start from this process's own
			select {
			case <-time.After(50 * time.Millisecond):
				r.megabytes = max(r.megabytes, megabytes(cmd, "VmHWM"))
			case err := <-ended:
				if err != nil {
					db.Fatalf("%s: %v\n%s", cmd, err, &messages)
				}
				db.query(`CALL db.awaitIndexes(3600)`, nil)
				return
			}
		}
	})
	return r
}

// megabytes reads a line of a process's status, and is zero once it has ended.
func megabytes(cmd *exec.Cmd, name string) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
	_, line, _ := strings.Cut(string(status), name+":")
	var kilobytes float64
	_, _ = fmt.Sscan(line, &kilobytes)
	return kilobytes / 1024
}

// server is a process that answers GraphQL.
type server struct {
	*exec.Cmd
	url string
	// ready is how long it took to start, and its resident memory then.
	ready run
}

func (db *database) serve() *server {
	return db.startServer(db.command(db.path("healthlex"), "serve", "--listen", "127.0.0.1:0"))
}

func (db *database) startServer(cmd *exec.Cmd) *server {
	s := &server{Cmd: cmd}
	stdout, err := s.StdoutPipe()
	db.check(err)
	s.ready.seconds = timed(func() {
		db.check(s.Start())
		for lines := bufio.NewScanner(stdout); s.url == "" && lines.Scan(); {
			s.url = regexp.MustCompile(`http://\S+/graphql`).FindString(lines.Text())
		}
	})
	if s.url == "" {
		db.Fatalf("%s ended with %v", cmd, s.Wait())
	}
	s.ready.megabytes = megabytes(cmd, "VmRSS")
	return s
}

func (s *server) stop() {
	_ = s.Process.Kill()
	_ = s.Wait()
}

// number returns what a pattern's first group finds in a text.
func (l *lab) number(pattern, text string) float64 {
	l.Helper()
	found := regexp.MustCompile(pattern).FindStringSubmatch(text)
	if found == nil {
		l.Fatalf("found no %s in:\n%s", pattern, text)
	}
	n, err := strconv.ParseFloat(strings.TrimSpace(found[1]), 64)
	l.check(err)
	return n
}
