package schema

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
	"golang.org/x/sync/errgroup"

	"healthlex/internal/testing/neo4jtest"
)

func TestMain(m *testing.M) { neo4jtest.Main(m) }

const ourIndexes = `SHOW INDEXES YIELD name, state WHERE name STARTS WITH 'healthlex_' AND state = 'ONLINE' RETURN count(*)`

// unmigrated returns a database with no nodes and none of the migrations' indexes.
func unmigrated(t *testing.T) (neo4j.DriverWithContext, *target) {
	driver := neo4jtest.Driver(t, neo4jtest.Empty(t))
	db := &target{ctx: t.Context(), driver: driver}
	if err := db.Drop(); err != nil {
		t.Fatal(err)
	}
	return driver, db
}

func mustMigrate(t *testing.T, driver neo4j.DriverWithContext) {
	t.Helper()
	if err := Migrate(t.Context(), driver, ""); err != nil {
		t.Fatal(err)
	}
}

func want(t *testing.T, driver neo4j.DriverWithContext, cypher, rows string) {
	t.Helper()
	if got := fmt.Sprint(neo4jtest.Query(t, driver, cypher)); got != rows {
		t.Errorf("%s\ngot %s, want %s", cypher, got, rows)
	}
}

func TestMigrationsAreNumberedUpToVersion(t *testing.T) {
	files, _ := fs.Glob(migrations, "migrations/*")
	if len(files) != Version {
		t.Errorf("found %v for version %d", files, Version)
	}
	for n := 1; n <= Version; n++ {
		if found, _ := fs.Glob(migrations, fmt.Sprintf("migrations/%d_*.up.cypher", n)); len(found) != 1 {
			t.Errorf("migration %d: found %v", n, found)
		}
	}
}

func TestProgramsThatMigrateAtOnceAllSucceed(t *testing.T) {
	driver, _ := unmigrated(t)
	var programs errgroup.Group
	for range 4 {
		programs.Go(func() error { return Migrate(t.Context(), driver, "") })
	}
	if err := programs.Wait(); err != nil {
		t.Fatal(err)
	}
	want(t, driver, ourIndexes, "[[18]]")
	want(t, driver, `MATCH (s:HealthlexSchema) RETURN s.version, s.dirty`, fmt.Sprintf("[[%d false]]", Version))
}

func TestMigratingACurrentDatabaseWritesNothing(t *testing.T) {
	driver := neo4jtest.Driver(t, neo4jtest.Empty(t))
	mustMigrate(t, driver)
	neo4jtest.Query(t, driver, `MATCH (l:HealthlexLease) DELETE l`)
	mustMigrate(t, driver)
	want(t, driver, `MATCH (n) RETURN labels(n)`, "[[[HealthlexSchema]]]")
}

func TestAnInterruptedMigrationIsFinished(t *testing.T) {
	driver := neo4jtest.Driver(t, neo4jtest.Empty(t))
	mustMigrate(t, driver)
	neo4jtest.Query(t, driver, `DROP INDEX healthlex_part_record`)
	neo4jtest.Query(t, driver, `MATCH (s:HealthlexSchema) SET s.version = 1, s.dirty = true`)
	if version, err := Current(t.Context(), driver, ""); version != 0 || err != nil {
		t.Errorf("Current = %d, %v, want 0", version, err)
	}
	mustMigrate(t, driver)
	want(t, driver, ourIndexes, "[[18]]")
}

func TestANewerDatabaseIsRefusedWithBothVersions(t *testing.T) {
	driver := neo4jtest.Driver(t, neo4jtest.Empty(t))
	for _, dirty := range []bool{false, true} {
		neo4jtest.Query(t, driver, fmt.Sprintf(`MERGE (s:HealthlexSchema) SET s.version = %d, s.dirty = %t`, Version+1, dirty))
		err := Migrate(t.Context(), driver, "")
		if _, ok := errors.AsType[*NewerError](err); !ok {
			t.Fatalf("dirty %t: got %v, want a NewerError", dirty, err)
		}
		for _, version := range []int{Version, Version + 1} {
			if !strings.Contains(err.Error(), fmt.Sprint("version ", version)) {
				t.Errorf("%q does not name version %d", err, version)
			}
		}
	}
}

func TestMigrateAndDropLeaveOtherPeoplesNodesAndIndexes(t *testing.T) {
	driver, db := unmigrated(t)
	neo4jtest.Query(t, driver, `CREATE INDEX analysts IF NOT EXISTS FOR (n:Concept) ON (n.colour)`)
	defer neo4jtest.Query(t, driver, `DROP INDEX analysts`)
	neo4jtest.Query(t, driver, `CREATE (:Concept {id: 'theirs'})-[:LIKES]->(:Concept:Healthlex {id: 'ours'}), (:HealthlexPart), ({id: 'unlabelled'})`)
	mustMigrate(t, driver)
	if err := db.Drop(); err != nil {
		t.Fatal(err)
	}
	want(t, driver, `MATCH (n) WHERE NOT n:HealthlexLease RETURN n.id ORDER BY n.id`, "[[theirs] [unlabelled]]")
	want(t, driver, `SHOW RANGE INDEXES YIELD name ORDER BY name`, "[[analysts] [healthlex_lease_name]]")
}
