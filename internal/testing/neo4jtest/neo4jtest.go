// Package neo4jtest gives tests a real Neo4j. A package that uses it declares
//
//	func TestMain(m *testing.M) { neo4jtest.Main(m) }
//
// With HEALTHLEX_TEST_HOME set, Empty uses the server of that home, DELETING ITS DATA, and leaves it running, which
// spares each run the start. Test processes then take turns.
package neo4jtest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/gofrs/flock"
	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
	"github.com/spf13/pflag"

	"healthlex/config"
	"healthlex/graph/local"
)

var (
	// settings are read by Main, before any test changes the environment.
	settings *config.Config
	keptHome = os.Getenv("HEALTHLEX_TEST_HOME")

	sharedHome    = sync.OnceValues(openSharedHome)
	releaseShared = func() error { return nil }
)

// Main runs the package's tests, removes their servers and temporary files, and exits.
func Main(m *testing.M) {
	if folder := os.Getenv(janitorVariable); folder != "" {
		exit(0, runJanitor(folder))
	}
	c, err := config.Load(pflag.NewFlagSet("", pflag.ContinueOnError))
	if err != nil {
		exit(1, err)
	}
	c.Neo4j.URI = "" // tests delete data, so they never use the developer's server
	settings = &c
	if err := os.Setenv("HEALTHLEX_ENCODER_MODEL", config.EncoderOff); err != nil { // a test that concerns it turns it on
		exit(1, err)
	}
	removeScratch, err := openScratch()
	if err != nil {
		exit(1, err)
	}
	if err := os.Setenv("HEALTHLEX_HOME", filepath.Join(scratch, "cached")); err != nil {
		exit(1, err)
	}
	code := m.Run()
	exit(code, errors.Join(releaseShared(), removeScratch()))
}

func exit(code int, err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "neo4jtest:", err)
		code = 1
	}
	os.Exit(code)
}

// Empty returns the connection to the package's server, with every node deleted. Constraints and indexes stay.
// Tests that call it cannot run in parallel.
func Empty(tb testing.TB) config.Neo4j {
	tb.Helper()
	requireMain(tb)
	home, err := sharedHome()
	if err != nil {
		tb.Fatal(err)
	}
	c, err := local.New(Settings(tb, home), io.Discard).Start(tb.Context())
	if err != nil {
		tb.Fatal(err)
	}
	session := Driver(tb, c).NewSession(tb.Context(), neo4j.SessionConfig{DatabaseName: c.Database})
	defer session.Close(tb.Context())
	result, err := session.Run(tb.Context(), `MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS`, nil)
	if err == nil {
		_, err = result.Consume(tb.Context())
	}
	if err != nil {
		tb.Fatalf("emptying the database: %v", err)
	}
	return c
}

// Settings returns the settings of a small server in home that starts quickly, at some cost in peak speed.
func Settings(tb testing.TB, home string) config.Config {
	tb.Helper()
	requireMain(tb)
	c := *settings
	c.Home = home
	c.Neo4j.Heap, c.Neo4j.PageCache = "1g", "256m"
	c.Neo4j.JavaOptions = []string{"-XX:TieredStopAtLevel=1", "-Xms256m", "-XX:-UsePerfData", "-Djava.io.tmpdir=" + home}
	return c
}

// Driver returns a driver for c that is closed when the test ends.
func Driver(tb testing.TB, c config.Neo4j) neo4j.DriverWithContext {
	tb.Helper()
	driver, err := neo4j.NewDriverWithContext(c.URI, neo4j.BasicAuth(c.User, c.Password, ""))
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		if err := driver.Close(context.Background()); err != nil {
			tb.Error(err)
		}
	})
	return driver
}

// Query runs Cypher that must succeed, and returns its rows.
func Query(tb testing.TB, driver neo4j.DriverWithContext, cypher string) [][]any {
	tb.Helper()
	result, err := neo4j.ExecuteQuery(context.Background(), driver, cypher, nil, neo4j.EagerResultTransformer)
	if err != nil {
		tb.Fatalf("%s: %v", cypher, err)
	}
	rows := make([][]any, len(result.Records))
	for i, record := range result.Records {
		rows[i] = record.Values
	}
	return rows
}

func requireMain(tb testing.TB) {
	tb.Helper()
	if settings == nil {
		tb.Fatal("the package's TestMain must call neo4jtest.Main")
	}
}

func openSharedHome() (string, error) {
	if keptHome == "" {
		return temporaryHome()
	}
	home, err := filepath.Abs(keptHome)
	if err != nil {
		return "", err
	}
	turn := flock.New(filepath.Join(home, "test.lock"))
	releaseShared = turn.Unlock
	return home, errors.Join(os.MkdirAll(home, 0o700), turn.Lock())
}
