package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"healthlex/graph/local"
	"healthlex/internal/testing/neo4jtest"
)

// smallDisk puts a server's home on a file system of its own, and returns what leaves a number of bytes free there.
func smallDisk(t *testing.T, server *neo4jtest.Server) (leave func(free int64)) {
	if err := syscall.Mount("tmpfs", server.Home, "tmpfs", 0, "size=64m"); err != nil {
		t.Skipf("cannot mount a small file system: %v", err)
	}
	t.Cleanup(func() {
		server.Kill(t)
		if err := syscall.Unmount(server.Home, syscall.MNT_DETACH); err != nil {
			t.Error(err)
		}
	})
	filler := filepath.Join(server.Home, "filler")
	return func(free int64) {
		var disk syscall.Statfs_t
		err := errors.Join(os.RemoveAll(filler), syscall.Statfs(server.Home, &disk))
		if err = errors.Join(err, os.WriteFile(filler, make([]byte, max(0, int64(disk.Bavail)*disk.Bsize-free)), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAFullDiskLosesNothing(t *testing.T) {
	const plenty = 1 << 30
	database := neo4jtest.Own(t)
	leave := smallDisk(t, database)
	h := managedHarness(t, database)
	h.loadSmall()
	server := h.startServer("serve")
	status := func() (s local.Status) {
		h.decode(&s, "db", "status", "--json")
		return s
	}

	leave(1_500_000)
	h.fail("the disk that holds "+database.Home, "load", h.largeFile())
	h.fail("is too full", "cypher", "--write", `CREATE (:Note)`)
	h.fail("is too full", "query", "--curator", "tester", `mutation { addSynonym(id: "S:1", text: "refused") { id } }`)
	h.answers(smallQuery, smallAnswer)
	if s := status(); !s.Ready || !strings.Contains(s.Problem, "is too full") {
		t.Errorf("got %+v, want a ready server on a full disk", s)
	}

	// Another client asks nobody for room. Its edit changes no size in the store, so it is the log that fails.
	leave(plenty)
	analyst := neo4jtest.Driver(t, database.MustStart(t))
	neo4jtest.Query(t, analyst, `UNWIND range(1, 2000) AS i CREATE (:Note {n: 0})`)
	leave(20_000)
	if _, err := neo4j.ExecuteQuery(t.Context(), analyst, `MATCH (n:Note) SET n.n = 1`, nil, neo4j.EagerResultTransformer); err == nil {
		t.Fatal("the write fitted on the disk")
	}
	failed := status()
	if failed.Ready || !strings.Contains(failed.Problem, "has failed") {
		t.Errorf("got %+v, want a database that has failed", failed)
	}
	wantText(t, h.run("db", "status"), "not ready", "is too full")
	awaitText(t, "unavailable", func() string { return server.get("/readyz") })

	leave(plenty) // and the running server restarts Neo4j
	awaitText(t, smallAnswer, func() string { return server.post(smallQuery) })
	h.expect(`MATCH (d:HealthlexDecision), (n:Note) RETURN count(DISTINCT d), count(n), sum(n.n)`, "1,2000,0")
	if s := status(); !s.Ready || s.Problem != "" || s.PID == failed.PID {
		t.Errorf("got %+v, want a new and healthy process", s)
	}

	cut := filepath.Join(failed.Folder, "cut")
	_, err := os.Stat(cut)
	h.check(err)
	h.run("unload", "asked")
	if _, err := os.Stat(cut); err == nil {
		t.Error("what was cut off the log outlived an erasure")
	}

	leave(0)
	h.run("db", "stop")
	h.fail("is too full", "sources")
}
