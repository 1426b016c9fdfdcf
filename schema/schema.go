// Package schema brings a database's constraints and indexes up to what the program expects.
//
// Migrations are the files migrations/N_name.up.cypher, numbered from 1 without gaps. A semicolon at the end of a line
// ends a statement. Each statement is its own transaction and must be safe to run twice, which is how an interrupted
// migration is finished. The names of constraints and indexes start with healthlex_.
package schema

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"math"

	"github.com/golang-migrate/migrate/v4"
	"github.com/golang-migrate/migrate/v4/source/iofs"
	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
)

// Version is the number of the last migration, and so the schema version that this program works with.
const Version = 2

//go:embed migrations/*.cypher
var migrations embed.FS

// NewerError refuses a database that a later release has migrated.
type NewerError struct{ Found int }

func (e *NewerError) Error() string {
	return fmt.Sprintf("the database has schema version %d, and this healthlex knows only up to version %d: upgrade healthlex", e.Found, Version)
}

// Current returns the last migration that the database has finished, or 0. It fails with a *NewerError as Migrate does.
func Current(ctx context.Context, driver neo4j.DriverWithContext, database string) (int, error) {
	return (&target{ctx: ctx, driver: driver, database: database}).finished()
}

// Migrate runs the migrations that the database lacks and waits for their indexes to come online.
// Processes that call it at once take turns. On a database that is up to date it costs one read.
func Migrate(ctx context.Context, driver neo4j.DriverWithContext, database string) error {
	t := &target{ctx: ctx, driver: driver, database: database}
	if version, err := t.finished(); err != nil || version == Version {
		return err
	}
	source, err := iofs.New(migrations, "migrations")
	if err != nil {
		return err
	}
	defer source.Close()
	engine, err := migrate.NewWithInstance("iofs", source, "neo4j", t)
	if err != nil {
		return err
	}
	engine.LockTimeout = math.MaxInt64 // ctx ends the wait; another process may be indexing a large graph
	if err := engine.Up(); err != nil && !errors.Is(err, migrate.ErrNoChange) {
		return fmt.Errorf("migrating the database to schema version %d: %w", Version, err)
	}
	return nil
}
