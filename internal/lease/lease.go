// Package lease lets processes that share a Neo4j database take turns.
//
// A lease is a node that names its holder and a time of expiry by the database's clock. The holder keeps moving that
// time on, so the lease of a process that has died comes free by itself. A holder that merely stalls may lose its lease
// without knowing; it must therefore call Check as the last step of each transaction that the lease protects.
package lease

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
)

const (
	lifetime    = 10 * time.Second
	renewEvery  = lifetime / 5
	commitTime  = lifetime / 2 // what Check leaves a transaction to commit in
	firstPause  = 5 * time.Millisecond
	latestPause = 100 * time.Millisecond
)

// Constraint names the uniqueness constraint on lease nodes. This package creates it, because migrations need a lease.
const Constraint = "healthlex_lease_name"

// ErrLost means that the lease expired and another process took it, or that it was released.
var ErrLost = errors.New("this process no longer holds the lease")

// Setting and removing a property takes the node's write lock, so that what is read after it stays true until commit.
const (
	lockNode = `MATCH (l:HealthlexLease {name: $name}) SET l.lock = true REMOVE l.lock `
	now      = `datetime.realtime().epochMillis`

	takeQuery = lockNode + `
		WITH l, l.holder IS NULL OR l.holder = $holder OR l.expires <= ` + now + ` AS free
		FOREACH (_ IN CASE WHEN free THEN [1] ELSE [] END | SET l.holder = $holder, l.expires = ` + now + ` + $lifetime)
		RETURN free`
	renewQuery   = lockNode + `WITH l WHERE l.holder = $holder SET l.expires = ` + now + ` + $lifetime RETURN true`
	releaseQuery = lockNode + `WITH l WHERE l.holder = $holder REMOVE l.holder, l.expires`
	checkQuery   = `MATCH (l:HealthlexLease {name: $name}) WHERE l.holder = $holder RETURN l.expires - ` + now

	constraintQuery = `CREATE CONSTRAINT ` + Constraint + ` IF NOT EXISTS FOR (l:HealthlexLease) REQUIRE l.name IS UNIQUE`
	createQuery     = `MERGE (:HealthlexLease {name: $name})`
)

// Lease is a held lease. It is safe for concurrent use.
type Lease struct {
	driver   neo4j.DriverWithContext
	database string
	name     string
	holder   string

	stopRenewing context.CancelFunc
}

// Acquire waits until it holds the named lease or ctx ends. If it has to wait it first calls onWait, which may be nil.
// The lease outlives ctx: it is renewed until Release.
func Acquire(ctx context.Context, driver neo4j.DriverWithContext, database, name string, onWait func()) (*Lease, error) {
	l := &Lease{driver: driver, database: database, name: name, holder: rand.Text()}
	if err := l.await(ctx, onWait); err != nil {
		return nil, fmt.Errorf("taking the %s lease: %w", name, err)
	}
	renewing, stop := context.WithCancel(context.WithoutCancel(ctx))
	l.stopRenewing = stop
	go l.keepRenewed(renewing)
	return l, nil
}

// Check fails with ErrLost unless the lease is still held, with time left for tx to commit.
// It writes nothing in tx and takes no lock, so concurrent transactions of one holder do not queue behind each other.
func (l *Lease) Check(ctx context.Context, tx neo4j.ManagedTransaction) error {
	result, err := tx.Run(ctx, checkQuery, l.parameters())
	if err != nil {
		return err
	}
	rows, err := result.Collect(ctx)
	if err != nil {
		return err
	}
	if len(rows) == 0 {
		return l.lost()
	}
	if left, _ := rows[0].Values[0].(int64); left < commitTime.Milliseconds() {
		return l.renew(ctx)
	}
	return nil
}

// Release frees the lease, even if ctx has ended. It does nothing to a lease that is already released or lost.
// If it fails, the lease expires by itself.
func (l *Lease) Release(ctx context.Context) error {
	l.stopRenewing()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lifetime)
	defer cancel()
	if _, err := l.run(ctx, releaseQuery); err != nil {
		return fmt.Errorf("releasing the %s lease: %w", l.name, err)
	}
	return nil
}

func (l *Lease) await(ctx context.Context, onWait func()) error {
	for pause := firstPause; ; pause = min(2*pause, latestPause) {
		taken, err := l.take(ctx)
		if ctx.Err() != nil && !taken {
			return ctx.Err()
		}
		if taken || err != nil {
			return err
		}
		if pause == firstPause && onWait != nil {
			onWait()
		}
		time.Sleep(pause)
	}
}

func (l *Lease) take(ctx context.Context) (bool, error) {
	for {
		rows, err := l.run(ctx, takeQuery)
		if err != nil {
			return false, err
		}
		if len(rows) > 0 {
			free, _ := rows[0].Values[0].(bool)
			return free, nil
		}
		if err := l.create(ctx); err != nil {
			return false, err
		}
	}
}

// create makes the lease's node, free. The constraint comes first: without it, two MERGEs at once make two nodes.
func (l *Lease) create(ctx context.Context) error {
	// Of two processes that create one constraint at once, one can get a schema error despite IF NOT EXISTS.
	_, err := l.run(ctx, constraintQuery)
	giveUp := time.Now().Add(lifetime)
	for isSchemaError(err) && time.Now().Before(giveUp) {
		time.Sleep(latestPause)
		_, err = l.run(ctx, constraintQuery)
	}
	if err == nil {
		_, err = l.run(ctx, createQuery)
	}
	return err
}

func isSchemaError(err error) bool {
	failure, ok := errors.AsType[*neo4j.Neo4jError](err)
	return ok && strings.Contains(failure.Code, ".Schema.")
}

// keepRenewed outlasts failures to reach the database: whether they cost the lease is for Check to find.
func (l *Lease) keepRenewed(ctx context.Context) {
	tick := time.NewTicker(renewEvery)
	defer tick.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-tick.C:
			if errors.Is(l.renew(ctx), ErrLost) {
				return
			}
		}
	}
}

// renew also revives a lease that has expired, provided that nobody has taken it since.
func (l *Lease) renew(ctx context.Context) error {
	rows, err := l.run(ctx, renewQuery)
	if err == nil && len(rows) == 0 {
		return l.lost()
	}
	return err
}

func (l *Lease) lost() error { return fmt.Errorf("%s: %w", l.name, ErrLost) }

func (l *Lease) parameters() map[string]any {
	return map[string]any{"name": l.name, "holder": l.holder, "lifetime": lifetime.Milliseconds()}
}

// run uses the driver's shared bookmarks, so on a cluster a new holder's reads see all that the last one wrote.
func (l *Lease) run(ctx context.Context, query string) ([]*neo4j.Record, error) {
	result, err := neo4j.ExecuteQuery(ctx, l.driver, query, l.parameters(), neo4j.EagerResultTransformer,
		neo4j.ExecuteQueryWithDatabase(l.database))
	if err != nil {
		return nil, err
	}
	return result.Records, nil
}
