// Package bolt runs Cypher in managed transactions, which the driver tries again after a passing fault.
package bolt

import (
	"cmp"
	"context"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
)

// Params are the parameters of a statement. Users' text only ever travels in them.
type Params = map[string]any

// DB is one database of a server, safe for concurrent use.
type DB struct {
	Driver neo4j.DriverWithContext
	Name   string
	// Guard, unless nil, ends every writing transaction, and may refuse it.
	Guard func(context.Context, neo4j.ManagedTransaction) error
	// Room, unless nil, fails when the server's disk is too full for a write.
	Room func() error
}

// Tx is a managed transaction. Its work may run more than once.
type Tx struct{ neo4j.ManagedTransaction }

// session shares its bookmarks with all others, so that on a cluster a read sees this process's writes.
func (db DB) session(ctx context.Context) neo4j.SessionWithContext {
	return db.Driver.NewSession(ctx, neo4j.SessionConfig{DatabaseName: db.Name, BookmarkManager: db.Driver.ExecuteQueryBookmarkManager()})
}

// Read does some work in a transaction that refuses writes.
func (db DB) Read(ctx context.Context, work func(Tx) error) error {
	session := db.session(ctx)
	defer session.Close(ctx)
	_, err := session.ExecuteRead(ctx, func(tx neo4j.ManagedTransaction) (any, error) { return nil, work(Tx{tx}) })
	return err
}

// Write does some work in a transaction, all of it or none.
func (db DB) Write(ctx context.Context, work func(Tx) error) error {
	if err := db.CheckRoom(); err != nil {
		return err
	}
	session := db.session(ctx)
	defer session.Close(ctx)
	_, err := session.ExecuteWrite(ctx, func(tx neo4j.ManagedTransaction) (any, error) {
		if err := work(Tx{tx}); err != nil || db.Guard == nil {
			return nil, err
		}
		return nil, db.Guard(ctx, tx)
	})
	if err != nil { // Neo4j does not tell its clients that a full disk was the cause
		return cmp.Or(db.CheckRoom(), err)
	}
	return nil
}

// AutoCommit runs a statement that may open transactions of its own, once, and lets read take its result. It heeds no Guard.
func (db DB) AutoCommit(ctx context.Context, cypher string, p Params, read func(neo4j.ResultWithContext) error) error {
	if err := db.CheckRoom(); err != nil {
		return err
	}
	session := db.session(ctx)
	defer session.Close(ctx)
	result, err := session.Run(ctx, cypher, p)
	if err == nil {
		err = read(result)
	}
	if err != nil {
		return cmp.Or(db.CheckRoom(), err)
	}
	return nil
}

// CheckRoom calls Room, if there is one.
func (db DB) CheckRoom() error {
	if db.Room == nil {
		return nil
	}
	return db.Room()
}

// ResetBookmarks replaces the shared bookmarks with the leader's own. After a database has been restored in place,
// they name a transaction that it has not reached, and every new transaction waits for that one in vain.
func (db DB) ResetBookmarks(ctx context.Context) error {
	shared := db.Driver.ExecuteQueryBookmarkManager()
	old, err := shared.GetBookmarks(ctx)
	if err != nil {
		return err
	}
	session := db.Driver.NewSession(ctx, neo4j.SessionConfig{DatabaseName: db.Name})
	defer session.Close(ctx)
	result, err := session.Run(ctx, `MATCH (n) RETURN 1 LIMIT 1`, nil)
	if err == nil {
		_, err = result.Consume(ctx)
	}
	if err != nil {
		return err
	}
	return shared.UpdateBookmarks(ctx, old, session.LastBookmarks())
}

// Query runs one reading statement in a transaction of its own.
func (db DB) Query(ctx context.Context, cypher string, p Params) (rows []*neo4j.Record, err error) {
	err = db.Read(ctx, func(tx Tx) error {
		rows, err = tx.Rows(ctx, cypher, p)
		return err
	})
	return rows, err
}

// Exec runs one writing statement in a transaction of its own.
func (db DB) Exec(ctx context.Context, cypher string, p Params) error {
	return db.Write(ctx, func(tx Tx) error { return tx.Exec(ctx, cypher, p) })
}

// Rows runs a statement and returns all that it gives.
func (tx Tx) Rows(ctx context.Context, cypher string, p Params) ([]*neo4j.Record, error) {
	result, err := tx.Run(ctx, cypher, p)
	if err != nil {
		return nil, err
	}
	return result.Collect(ctx)
}

// Exec runs a statement for its effect.
func (tx Tx) Exec(ctx context.Context, cypher string, p Params) error {
	_, err := tx.Rows(ctx, cypher, p)
	return err
}

// Column returns a value of a row, or the zero value for null.
func Column[T any](row *neo4j.Record, i int) T {
	value, _ := row.Values[i].(T)
	return value
}

// OrNull leaves a zero value out of the graph.
func OrNull[T comparable](value T) any {
	var zero T
	if value == zero {
		return nil
	}
	return value
}
