package schema

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"time"

	"github.com/golang-migrate/migrate/v4/database"
	"github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"healthlex/internal/lease"
)

var statementEnd = regexp.MustCompile(`(?m);\s*$`)

// target is golang-migrate's database.Driver for Neo4j 5. The one that golang-migrate ships speaks Neo4j 4's Cypher,
// locks only within a process, and drops other people's nodes.
type target struct {
	ctx      context.Context // database.Driver's methods take none
	driver   neo4j.DriverWithContext
	database string
	lease    *lease.Lease // between Lock and Unlock
}

func (t *target) Open(string) (database.Driver, error) {
	return nil, errors.New("the schema driver takes an open connection, not a URL")
}

// Close leaves the connection to its owner.
func (t *target) Close() error { return nil }

func (t *target) Lock() (err error) {
	t.lease, err = lease.Acquire(t.ctx, t.driver, t.database, "schema", nil)
	return err
}

func (t *target) Unlock() error { return t.lease.Release(t.ctx) }

func (t *target) Run(migration io.Reader) error {
	text, err := io.ReadAll(migration)
	if err != nil {
		return err
	}
	for _, statement := range statementEnd.Split(string(text), -1) {
		if statement = strings.TrimSpace(statement); statement == "" {
			continue
		}
		if err := t.run(statement); err != nil {
			return fmt.Errorf("%s: %w", statement, err)
		}
	}
	return t.awaitIndexes()
}

// awaitIndexes waits for ours alone, where db.awaitIndexes would also wait for, and fail on, an analyst's.
func (t *target) awaitIndexes() error {
	for {
		pending, err := t.query(`SHOW INDEXES YIELD name, state WHERE name STARTS WITH 'healthlex_' AND state <> 'ONLINE'`)
		if err != nil || len(pending) == 0 {
			return err
		}
		for _, index := range pending {
			if name, state := index.Values[0], index.Values[1]; state == "FAILED" {
				return fmt.Errorf("Neo4j could not build the index %s: see its failureMessage in SHOW INDEXES YIELD *, drop it, and run again", name)
			}
		}
		time.Sleep(50 * time.Millisecond)
	}
}

func (t *target) SetVersion(version int, dirty bool) error {
	session := t.session()
	defer session.Close(t.ctx)
	_, err := session.ExecuteWrite(t.ctx, func(tx neo4j.ManagedTransaction) (any, error) {
		_, err := tx.Run(t.ctx, `MERGE (s:HealthlexSchema) SET s.version = $version, s.dirty = $dirty`,
			map[string]any{"version": version, "dirty": dirty})
		if err != nil {
			return nil, err
		}
		return nil, t.lease.Check(t.ctx, tx)
	})
	return err
}

// Version never reports a dirty state, at which the engine would stop: an unfinished migration counts as not run.
func (t *target) Version() (version int, dirty bool, err error) {
	if version, err = t.finished(); version == 0 {
		version = database.NilVersion
	}
	return version, false, err
}

func (t *target) finished() (int, error) {
	rows, err := t.query(`MATCH (s:HealthlexSchema) RETURN s.version, s.dirty`, neo4j.ExecuteQueryWithReadersRouting())
	if err != nil {
		return 0, fmt.Errorf("reading the schema version: %w", err)
	}
	if len(rows) == 0 {
		return 0, nil
	}
	version, _ := rows[0].Values[0].(int64)
	if version > Version {
		return 0, &NewerError{Found: int(version)}
	}
	if dirty, _ := rows[0].Values[1].(bool); dirty {
		version--
	}
	return int(version), nil
}

// Drop deletes our nodes, constraints and indexes. It spares the leases, since it runs under one.
func (t *target) Drop() error {
	if err := t.dropNodes(); err != nil {
		return err
	}
	for _, kind := range []string{"CONSTRAINT", "INDEX"} {
		rows, err := t.query(`SHOW ` + kind + ` YIELD name WHERE name =~ 'healthlex_\\w+' AND name <> '` + lease.Constraint + `'`)
		if err != nil {
			return err
		}
		for _, row := range rows {
			if _, err := t.query(fmt.Sprintf("DROP %s %s IF EXISTS", kind, row.Values[0])); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *target) dropNodes() error {
	return t.run(`
		MATCH (n:!HealthlexLease) WHERE any(label IN labels(n) WHERE label STARTS WITH 'Healthlex')
		CALL { WITH n DETACH DELETE n } IN TRANSACTIONS`)
}

// run has a statement tried again after a passing fault, unless it commits in batches: Neo4j allows that only outside a managed transaction.
func (t *target) run(statement string) error {
	if !strings.Contains(statement, "IN TRANSACTIONS") {
		_, err := t.query(statement)
		return err
	}
	session := t.session()
	defer session.Close(t.ctx)
	result, err := session.Run(t.ctx, statement, nil)
	if err == nil {
		_, err = result.Consume(t.ctx)
	}
	return err
}

func (t *target) session() neo4j.SessionWithContext {
	return t.driver.NewSession(t.ctx, neo4j.SessionConfig{DatabaseName: t.database, BookmarkManager: t.driver.ExecuteQueryBookmarkManager()})
}

func (t *target) query(cypher string, options ...neo4j.ExecuteQueryConfigurationOption) ([]*neo4j.Record, error) {
	options = append(options, neo4j.ExecuteQueryWithDatabase(t.database))
	result, err := neo4j.ExecuteQuery(t.ctx, t.driver, cypher, nil, neo4j.EagerResultTransformer, options...)
	if err != nil {
		return nil, err
	}
	return result.Records, nil
}
