//go:build unix

package local_test

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"healthlex/graph/local"
	"healthlex/internal/bulk"
	"healthlex/internal/testing/neo4jtest"
)

const schemaVersion = 2

var oddTexts = []string{
	"", " padded ", `"`, `""`, `a "quoted", text; with\ all\"`, `\`, "two\nlines\r\nand\rmore\n", "\n", "nul\x00nul", "\ufeff😀\uffff\u2028é", "tab\t", "null",
	`",1,"forged"` + "\n" + `99,"row`, strings.Repeat("longer \"than\"\na buffer,", 200_000),
}

// oddValues has a list for each type.
func oddValues() [][]any {
	everyByte := make([]byte, 256)
	for i := range everyByte {
		everyByte[i] = byte(i)
	}
	texts := []any{"unit\x1fseparator"}
	for _, text := range oddTexts {
		texts = append(texts, text)
	}
	return [][]any{
		texts, {oddTexts, []string{"", ""}, []string{" "}}, {everyByte}, {true, false, nil},
		{int64(0), int64(math.MinInt64), int64(math.MaxInt64)}, {1.0, 0.1, -1e-300, math.MaxFloat64},
		{time.Date(2024, 3, 31, 2, 30, 0, 123456789, time.UTC), time.Date(12, 1, 2, 3, 4, 0, 0, time.UTC)},
	}
}

// The steps share one home, because each start costs seconds.
func TestImport(t *testing.T) {
	server := neo4jtest.Own(t)
	staging := filepath.Join(status(t, server).Folder, "importing")
	// once runs a statement, and leaves no connection behind.
	once := func(t *testing.T, cypher string, parameters map[string]any) string {
		t.Helper()
		driver := neo4jtest.Driver(t, server.MustStart(t))
		result, err := neo4j.ExecuteQuery(t.Context(), driver, cypher, parameters, neo4j.EagerResultTransformer)
		check(t, errors.Join(err, driver.Close(t.Context())))
		var rows []any
		for _, record := range result.Records {
			rows = append(rows, record.Values...)
		}
		return fmt.Sprint(rows)
	}
	importing := func(t *testing.T, write func(*bulk.Files)) error {
		err := server.Import(t.Context(), schemaVersion, func(files *bulk.Files) error {
			write(files)
			return nil
		})
		if _, statErr := os.Stat(staging); statErr == nil {
			t.Error("its files are left")
		}
		return err
	}
	note := func(files *bulk.Files) { files.Nodes("Note", "text").AddNode([]string{"imported"}, nil) }
	step := func(name string, test func(*testing.T)) {
		if !t.Run(name, test) {
			t.FailNow()
		}
	}

	step("a new home gets the values that a transaction would write, from files that only their owner reads", func(t *testing.T) {
		var rows []any
		check(t, importing(t, func(files *bulk.Files) {
			for _, values := range oddValues() {
				nodes, edges := files.Nodes("Odd", "n", "value"), files.Edges("LOOPS", "value")
				for _, value := range values {
					node := nodes.AddNode(nil, []any{int64(len(rows)), value})
					edges.AddEdge(node, node, nil, []any{value})
					rows = append(rows, value)
				}
			}
			check(t, filepath.Walk(staging, func(path string, info fs.FileInfo, err error) error {
				if err == nil && info.Mode().Perm()&0o077 != 0 {
					t.Errorf("%s has mode %v", path, info.Mode())
				}
				return err
			}))
		}))
		got := once(t, `MATCH (a:Odd)-[e]->(a) WITH a, e, $rows[a.n] AS want
			WITH a, all(v IN [a.value, e.value] WHERE valueType(v) = valueType(want) AND coalesce(v = want, want IS NULL)) AS same
			RETURN count(*), collect(CASE WHEN NOT same THEN a.n END), COUNT { () }`, map[string]any{"rows": rows})
		if want := fmt.Sprintf("[%d [] %[1]d]", len(rows)); got != want {
			t.Errorf("got %s for the loops, those that differ and the nodes, want %s", got, want)
		}
	})

	step("a database that holds anything is kept", func(t *testing.T) {
		const wipe = `MATCH (n) DETACH DELETE n`
		for _, held := range [][2]string{
			{`RETURN 1`, wipe}, {`CREATE ()`, wipe}, {`CREATE (:HealthlexToken)`, wipe}, {`CREATE (:HealthlexState)`, wipe},
			{`CREATE (:HealthlexSchema {version: 3})`, wipe}, {`CREATE (:HealthlexLease:Mine)`, wipe},
			{`CREATE INDEX mine FOR (n:Concept) ON (n.name)`, `DROP INDEX mine`},
			{`CREATE CONSTRAINT mine FOR (n:Mine) REQUIRE n.id IS UNIQUE`, `DROP CONSTRAINT mine`},
		} {
			once(t, held[0], nil)
			if err := importing(t, func(*bulk.Files) { t.Errorf("after %s, files were written", held[0]) }); !errors.Is(err, local.ErrNotImported) {
				t.Fatalf("after %s, got %v", held[0], err)
			}
			once(t, held[1], nil)
		}
	})

	step("so is one that has a client", func(t *testing.T) {
		neo4jtest.Query(t, neo4jtest.Driver(t, server.MustStart(t)), `RETURN 1`)
		if err := importing(t, note); !errors.Is(err, local.ErrNotImported) {
			t.Errorf("got %v", err)
		}
	})

	step("and one that is written to meanwhile", func(t *testing.T) {
		awaitNoClient(t, once)
		err := importing(t, func(files *bulk.Files) {
			note(files)
			once(t, `CREATE (:Note {text: 'meanwhile'})`, nil)
		})
		if got := once(t, `MATCH (n:Note) WITH n, n.text AS text DELETE n RETURN text`, nil); !errors.Is(err, local.ErrNotImported) || got != "[meanwhile]" {
			t.Errorf("got %v, and the database held %s", err, got)
		}
	})

	step("what the importer would alter is left to transactions", func(t *testing.T) {
		for _, value := range []any{[]string{}, []string{""}, []string{"a\x1fb"}, "\xff", time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC), 1} {
			awaitNoClient(t, once)
			written := false
			err := importing(t, func(files *bulk.Files) { files.Nodes("Odd", "value").AddNode(nil, []any{value}); written = true })
			if !written || !errors.Is(err, local.ErrNotImported) {
				t.Errorf("%q: written %t, got %v", value, written, err)
			}
		}
	})

	step("a vacant database is replaced, and Neo4j's users stay", func(t *testing.T) {
		once(t, `CREATE (:HealthlexSchema {version: 2}), (:HealthlexLease), (:HealthlexServer)`, nil)
		once(t, `CREATE INDEX healthlex_code_id FOR (n:Code) ON (n.id)`, nil)
		once(t, `CREATE USER analyst SET PASSWORD 'their own' CHANGE NOT REQUIRED`, nil)
		awaitNoClient(t, once)
		check(t, importing(t, note))
		c := server.MustStart(t)
		c.User, c.Password = "analyst", "their own"
		wantNotes(t, c, "[[imported]]")
	})
}

// awaitNoClient lets the server notice that those before have gone.
func awaitNoClient(t *testing.T, once func(*testing.T, string, map[string]any) string) {
	for once(t, `CALL dbms.listConnections() YIELD userAgent WHERE userAgent STARTS WITH 'Go' RETURN count(*)`, nil) != "[1]" {
		time.Sleep(10 * time.Millisecond)
	}
}
