package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"healthlex/graph/live"
	"healthlex/graph/review"
	"healthlex/graph/store"
	"healthlex/internal/testing/neo4jtest"
)

// managedHarness has the commands run a server themselves, as they do for a user who names none.
func managedHarness(t *testing.T, server *neo4jtest.Server) *harness {
	c := neo4jtest.Settings(t, server.Home).Neo4j
	for name, value := range map[string]string{
		"HOME": server.Home, "NEO4J_URI": "", "NEO4J_HEAP": c.Heap, "NEO4J_PAGE_CACHE": c.PageCache,
		"NEO4J_JAVA_OPTIONS": strings.Join(c.JavaOptions, ","),
	} {
		t.Setenv("HEALTHLEX_"+name, value)
	}
	return &harness{t: t, dir: t.TempDir()}
}

// unpacked returns all the files of a dump, end to end.
func (h *harness) unpacked(dump string) []byte {
	packed, err := os.ReadFile(dump)
	h.check(err)
	archive, err := zstd.NewReader(bytes.NewReader(bytes.TrimPrefix(packed, []byte("DZV1"))))
	h.check(err)
	defer archive.Close()
	files, err := io.ReadAll(archive)
	h.check(err)
	return files
}

// The steps share one server and one backup, because each start costs seconds.
func TestWhatIsErasedIsInNoBackupAndServersFollowRestores(t *testing.T) {
	database := neo4jtest.Own(t)
	h := managedHarness(t, database)
	h.loadSmall()
	const padding = ", which is long enough for Neo4j to store it as plain text."
	h.run("load", h.file("forum.csv", `id,parent,user,subject,body
1,,pat,Gout,"Keepsake's question`+padding+`"
2,1,zorblax,,"I am Zorblaxian`+padding+`"
`), h.file("unloaded.csv", `id,subject`+"\n"+`1,"Quuxitis again`+padding+`"`))
	h.run("cypher", "--write", `CREATE INDEX bodies FOR (a:Answer) ON (a.body)`)
	token := strings.TrimSpace(h.run("token", "add", "editor", "--curator"))
	h.run("forget", "forum:zorblax")
	h.run("unload", "unloaded")
	h.run("release", "v1")
	released := h.run("export", "--release", "v1", "--format", "obo")
	server := h.startServer("serve")
	server.token = token
	driver := neo4jtest.Driver(t, database.MustStart(t))
	before := neo4jtest.Projection(t, driver)

	backup := filepath.Join(h.dir, "backup.dump")
	h.run("db", "backup", backup)
	files := h.unpacked(backup)
	for text, want := range map[string]bool{"Keepsake": true, "cotton mouth": true, "Zorblaxian": false, "zorblax": false, "Quuxitis": false} {
		if got := bytes.Contains(files, []byte(text)); got != want {
			t.Errorf("%q is in the backup: %t, want %t", text, got, want)
		}
	}

	// A load in place keeps the database's identity, and sets its count of transactions back.
	const log = `{ viewer { name } decisions { nodes { id curator } } }`
	for i := range 20 {
		awaitText(t, `{"data":{"addSynonym":{"id"`, func() string {
			return server.post(fmt.Sprintf(`mutation { addSynonym(id: "S:1", text: "stray %d") { id } }`, i))
		})
	}
	h.check(os.Rename(backup, filepath.Join(h.dir, "neo4j.dump")))
	h.check(database.Admin(t.Context(), io.Discard, "database", "load", "neo4j", "--from-path="+h.dir, "--overwrite-destination=true"))
	h.run("db", "start")
	awaitText(t, `{"viewer":{"name":"editor"},"decisions":{"nodes":[{"id":"1","curator":"tester"}]}}`, func() string { return server.post(log) })
	awaitText(t, smallAnswer, func() string { return server.post(smallQuery) })
	neo4jtest.SameProjection(t, neo4jtest.Projection(t, neo4jtest.Driver(t, database.MustStart(t))), before)

	h.run("forget", "forum:pat")
	h.run("token", "remove", "editor")
	h.run("unload", "asked")
	h.run("release", "v1", "--remove")
	h.run("db", "restore", filepath.Join(h.dir, "neo4j.dump"))
	wantText(t, h.run("export", "--release", "v1", "--format", "obo"), released)
	awaitText(t, "UNAUTHENTICATED", func() string { return server.post(log) })
	server.token = ""
	awaitText(t, smallAnswer, func() string { return server.post(smallQuery) })
	h.expect(`MATCH (n:Question|User|HealthlexToken) RETURN n.id`, "asked:1")
}

func TestAServerNoticesThatTheLogHasAnotherHistory(t *testing.T) {
	for _, restored := range [][]string{{"parched"}, {"parched", "sticky"}} {
		t.Run(fmt.Sprint(len(restored), " decisions for one"), func(t *testing.T) {
			connection := neo4jtest.Empty(t)
			h := harnessOn(t, connection)
			h.loadSmall()
			first := h.backUpLog()
			for _, text := range restored {
				h.ask(`mutation { addSynonym(id: "S:1", text: "` + text + `") { id } }`)
			}
			second := h.backUpLog()
			first()
			h.ask(`mutation { addSynonym(id: "S:1", text: "stray") { id } }`)
			s, err := store.Open(t.Context(), connection)
			h.check(err)
			defer s.Close(t.Context())
			running, err := live.Open(t.Context(), s)
			h.check(err)

			second()
			h.check(running.Refresh(t.Context()))
			if log := fmt.Sprint(running.Index().Log()); strings.Contains(log, "stray") || !strings.Contains(log, "parched") {
				t.Errorf("the server's log is %s", log)
			}
			_, undone, err := running.Decide(t.Context(), "editor", review.Undo(2))
			h.check(err)
			wantText(t, undone[0].Summary, "parched")
		})
	}
}

// backUpLog returns what puts the state and the decisions back as they are now, without a restart.
func (h *harness) backUpLog() (restore func()) {
	driver := h.driver()
	const log = `MATCH (n:HealthlexState|HealthlexDecision) `
	nodes := neo4jtest.Query(h.t, driver, log+`RETURN collect({labels: labels(n), properties: properties(n)})`)[0][0]
	return func() {
		neo4jtest.Query(h.t, driver, log+`DELETE n`)
		_, err := neo4j.ExecuteQuery(h.t.Context(), driver, `UNWIND $nodes AS node CREATE (n:$(node.labels)) SET n = node.properties`,
			map[string]any{"nodes": nodes}, neo4j.EagerResultTransformer)
		h.check(err)
	}
}
