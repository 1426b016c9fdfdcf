// Package store keeps the records in Neo4j: what sources, miners and curators
// said, compactly, and replaced atomically. Servers build their index from them.
// Each commit also brings the projection, which analysts query, up to date.
package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
	neo4jconfig "github.com/neo4j/neo4j-go-driver/v5/neo4j/config"

	"healthlex/config"
	"healthlex/internal/bolt"
	"healthlex/schema"
)

// Store is a connection to one database, safe for concurrent use.
type Store struct {
	db    bolt.DB
	cache *cache
	// draft, unless nil, takes the place of db.
	draft *draft
}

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
	return &Store{db: bolt.DB{Driver: driver, Name: c.Database}, cache: &cache{}}, nil
}

// CheckRoomWith makes every write ask first whether the server's disk has room. It is called before any write.
func (s *Store) CheckRoomWith(check func() error) { s.db.Room = check }

// Rejoin lets this connection read a database that has been restored under it.
func (s *Store) Rejoin(ctx context.Context) error { return s.db.ResetBookmarks(ctx) }

// Close ends the connection.
func (s *Store) Close(ctx context.Context) error {
	return s.db.Driver.Close(context.WithoutCancel(ctx))
}
