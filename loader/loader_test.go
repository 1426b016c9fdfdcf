package loader_test

import (
	"strings"
	"testing"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"healthlex/graph/store"
	"healthlex/internal/testing/neo4jtest"
	"healthlex/loader"
	"healthlex/loader/read"
)

func TestMain(m *testing.M) { neo4jtest.Main(m) }

// database is a loader on an empty database.
type database struct {
	*loader.Loader
	t      *testing.T
	driver neo4j.DriverWithContext
}

func open(t *testing.T) *database {
	t.Helper()
	connection := neo4jtest.Empty(t)
	s, err := store.Open(t.Context(), connection)
	check(t, err)
	t.Cleanup(func() { check(t, s.Close(t.Context())) })
	return &database{&loader.Loader{Store: s}, t, neo4jtest.Driver(t, connection)}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (db *database) load(sources ...read.Result) {
	db.t.Helper()
	_, err := db.Load(db.t.Context(), sources, loader.Options{Replace: true})
	check(db.t, err)
}

func (db *database) projection() []string { return neo4jtest.Projection(db.t, db.driver) }

func (db *database) state() store.State {
	db.t.Helper()
	state, err := db.Store.State(db.t.Context())
	check(db.t, err)
	return state
}

func TestAChainOfParentsHasALimit(t *testing.T) {
	chain := func(depth int) []read.Result {
		return []read.Result{{Facts: growthShapes["a chain with a forum"](depth)[0]}}
	}
	db := open(t)
	db.load(chain(200)...)
	if _, err := db.Load(t.Context(), chain(201), loader.Options{}); err == nil || !strings.Contains(err.Error(), "a chain of 201 parents, and the limit is 200") {
		t.Errorf("got %v", err)
	}
}
