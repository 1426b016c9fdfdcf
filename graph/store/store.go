// Package store keeps the graph in Neo4j, and holds all of its Cypher.
//
// A database has two layers. The records are what sources, miners and curators
// said, kept compactly and replaced atomically; servers build their index from
// them. The picture is the nodes and edges that analysts query. It is drawn
// from the index, and every change writes only the difference between two
// drawings.
package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
	neo4jconfig "github.com/neo4j/neo4j-go-driver/v5/neo4j/config"

	"healthlex/config"
	"healthlex/schema"
)

// Store is a connection to one database, safe for concurrent use.
type Store struct {
	driver   neo4j.DriverWithContext
	database string
}

// params are the parameters of a statement. Users' text only ever travels in them.
type params = map[string]any

// Open connects to a server and brings its schema up to date.
func Open(ctx context.Context, c config.Neo4j) (*Store, error) {
	driver, err := neo4j.NewDriverWithContext(c.URI, neo4j.BasicAuth(c.User, c.Password, ""), func(c *neo4jconfig.Config) {
		c.UserAgent = "healthlex"
		c.TelemetryDisabled = true
		c.MaxTransactionRetryTime = 20 * time.Second
		c.FetchSize = neo4j.FetchAll
	})
	if err != nil {
		return nil, fmt.Errorf("neo4j.uri: %w", err)
	}
	if err = driver.VerifyConnectivity(ctx); err != nil {
		err = fmt.Errorf("connect to Neo4j at %s as %s: %w", driver.Target().Host, c.User, err)
	} else {
		err = schema.Migrate(ctx, driver, c.Database)
	}
	if err != nil {
		return nil, errors.Join(err, driver.Close(ctx))
	}
	return &Store{driver, c.Database}, nil
}

// Close ends the connection.
func (s *Store) Close(ctx context.Context) error { return s.driver.Close(context.WithoutCancel(ctx)) }

// session shares its bookmarks with all others, so that on a cluster a read sees this process's writes.
func (s *Store) session(ctx context.Context) neo4j.SessionWithContext {
	return s.driver.NewSession(ctx, neo4j.SessionConfig{
		DatabaseName: s.database, BookmarkManager: s.driver.ExecuteQueryBookmarkManager(),
	})
}

// transaction is a managed transaction. Its work may run more than once.
type transaction struct{ neo4j.ManagedTransaction }

func (s *Store) read(ctx context.Context, work func(transaction) error) error {
	session := s.session(ctx)
	defer session.Close(ctx)
	_, err := session.ExecuteRead(ctx, func(tx neo4j.ManagedTransaction) (any, error) { return nil, work(transaction{tx}) })
	return err
}

func (s *Store) write(ctx context.Context, work func(transaction) error) error {
	session := s.session(ctx)
	defer session.Close(ctx)
	_, err := session.ExecuteWrite(ctx, func(tx neo4j.ManagedTransaction) (any, error) { return nil, work(transaction{tx}) })
	return err
}

func (tx transaction) rows(ctx context.Context, cypher string, p params) ([]*neo4j.Record, error) {
	result, err := tx.Run(ctx, cypher, p)
	if err != nil {
		return nil, err
	}
	return result.Collect(ctx)
}

func (tx transaction) exec(ctx context.Context, cypher string, p params) error {
	_, err := tx.rows(ctx, cypher, p)
	return err
}

// query runs one reading statement in a transaction of its own.
func (s *Store) query(ctx context.Context, cypher string, p params) (rows []*neo4j.Record, err error) {
	err = s.read(ctx, func(tx transaction) error {
		rows, err = tx.rows(ctx, cypher, p)
		return err
	})
	return rows, err
}

// column returns a value of a row, or the zero value for null.
func column[T any](row *neo4j.Record, i int) T {
	value, _ := row.Values[i].(T)
	return value
}
