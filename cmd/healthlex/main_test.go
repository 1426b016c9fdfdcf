package main

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"healthlex/config"
	"healthlex/internal/testing/neo4jtest"
)

// programVariable makes a copy of the test program act as healthlex itself, for tests that need a process.
const programVariable = "HEALTHLEX_TEST_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(programVariable) != "" {
		go func() { // the test holds the other end, so this process never outlives it
			_, _ = io.Copy(io.Discard, os.Stdin)
			os.Exit(1)
		}()
		main()
	}
	neo4jtest.Main(m)
}

// harness runs command lines, as a user would, in an empty folder.
type harness struct {
	t   testing.TB
	dir string
	// stdin is what the next commands read.
	stdin string
}

// newHarness gives the commands an empty database.
func newHarness(t testing.TB) *harness {
	t.Helper()
	return harnessOn(t, neo4jtest.Empty(t))
}

func harnessOn(t testing.TB, c config.Neo4j) *harness {
	t.Helper()
	t.Setenv("HEALTHLEX_NEO4J_URI", c.URI)
	t.Setenv("HEALTHLEX_NEO4J_USER", c.User)
	t.Setenv("HEALTHLEX_NEO4J_PASSWORD", c.Password)
	return &harness{t: t, dir: t.TempDir()}
}

func (h *harness) exec(args ...string) (stdout, stderr string, status int) {
	var out, log bytes.Buffer
	status = run(h.t.Context(), args, strings.NewReader(h.stdin), &out, &log)
	return out.String(), log.String(), status
}

// run returns the standard output of a command that must succeed.
func (h *harness) run(args ...string) string {
	h.t.Helper()
	stdout, stderr, status := h.exec(args...)
	if status != 0 {
		h.t.Fatalf("healthlex %q ended with %d:\n%s%s", args, status, stdout, stderr)
	}
	return stdout
}

// decode runs a command that must succeed and print JSON.
func (h *harness) decode(result any, args ...string) {
	h.t.Helper()
	stdout := h.run(args...)
	if err := json.Unmarshal([]byte(stdout), result); err != nil {
		h.t.Fatalf("healthlex %q printed %q: %v", args, stdout, err)
	}
}

// fail runs a command that must fail with a message that holds want.
func (h *harness) fail(want string, args ...string) {
	h.t.Helper()
	stdout, stderr, status := h.exec(args...)
	if status == 0 || !strings.Contains(stderr, want) {
		h.t.Fatalf("healthlex %q ended with %d, want a failure that says %q:\n%s%s", args, status, want, stdout, stderr)
	}
}

// file writes a file under the harness's folder and returns its path.
func (h *harness) file(name, content string) string {
	h.t.Helper()
	path := filepath.Join(h.dir, filepath.FromSlash(name))
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		h.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		h.t.Fatal(err)
	}
	return path
}

// rows returns a Cypher statement's rows as lines of CSV, without the header.
func (h *harness) rows(cypher string) string {
	h.t.Helper()
	_, rows, _ := strings.Cut(h.run("cypher", "--output", "csv", cypher), "\n")
	return strings.TrimSpace(rows)
}

// expect checks what a Cypher statement returns, given a line of CSV a row.
func (h *harness) expect(cypher string, want ...string) {
	h.t.Helper()
	if got := h.rows(cypher); got != strings.Join(want, "\n") {
		h.t.Errorf("%s\ngave:\n%s\nwant:\n%s", cypher, got, strings.Join(want, "\n"))
	}
}
