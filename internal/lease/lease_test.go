package lease

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"time"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
	"golang.org/x/sync/errgroup"

	"healthlex/internal/testing/neo4jtest"
)

const expire = `MATCH (l:HealthlexLease) SET l.expires = 0`

func TestMain(m *testing.M) { neo4jtest.Main(m) }

func mustAcquire(tb testing.TB, driver neo4j.DriverWithContext, onWait func()) *Lease {
	tb.Helper()
	l, err := Acquire(tb.Context(), driver, "", "write", onWait)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(l.stopRenewing)
	return l
}

// held reports whether a newcomer would have to wait for the lease.
func held(t *testing.T, driver neo4j.DriverWithContext, name string) bool {
	t.Helper()
	ctx, giveUp := context.WithCancel(t.Context())
	defer giveUp()
	l, err := Acquire(ctx, driver, "", name, giveUp)
	if errors.Is(err, context.Canceled) {
		return true
	}
	if err == nil {
		err = l.Release(ctx)
	}
	if err != nil {
		t.Fatal(err)
	}
	return false
}

// write commits one node behind the lease's fence.
func write(ctx context.Context, l *Lease) error {
	session := l.driver.NewSession(ctx, neo4j.SessionConfig{})
	defer session.Close(ctx)
	_, err := session.ExecuteWrite(ctx, func(tx neo4j.ManagedTransaction) (any, error) {
		if _, err := tx.Run(ctx, `CREATE (:Written)`, nil); err != nil {
			return nil, err
		}
		return nil, l.Check(ctx, tx)
	})
	return err
}

func TestHoldersTakeTurnsOnADatabaseWithNoSchema(t *testing.T) {
	c := neo4jtest.Empty(t)
	neo4jtest.Query(t, neo4jtest.Driver(t, c), `DROP CONSTRAINT `+Constraint+` IF EXISTS`)
	var inside atomic.Int32
	var holders errgroup.Group
	for range 6 {
		driver := neo4jtest.Driver(t, c)
		holders.Go(func() error {
			for range 5 {
				l, err := Acquire(t.Context(), driver, "", "write", nil)
				if err != nil {
					return err
				}
				if n := inside.Add(1); n != 1 {
					t.Errorf("%d holders at once", n)
				}
				err = write(t.Context(), l)
				inside.Add(-1)
				if err := errors.Join(err, l.Release(t.Context())); err != nil {
					return err
				}
			}
			return nil
		})
	}
	if err := holders.Wait(); err != nil {
		t.Fatal(err)
	}
}

func TestALeaseIsHeldByNameUntilReleased(t *testing.T) {
	driver := neo4jtest.Driver(t, neo4jtest.Empty(t))
	l := mustAcquire(t, driver, func() { t.Error("waited for a free lease") })
	if !held(t, driver, "write") || held(t, driver, "other") {
		t.Error("want write held and other free")
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if err := l.Release(ended); err != nil || held(t, driver, "write") {
		t.Errorf("not freed by a release after Ctrl-C: %v", err)
	}
}

func TestALivingHolderRenews(t *testing.T) {
	driver := neo4jtest.Driver(t, neo4jtest.Empty(t))
	mustAcquire(t, driver, nil)
	neo4jtest.Query(t, driver, expire)
	for giveUp := time.Now().Add(time.Minute); len(neo4jtest.Query(t, driver, `MATCH (l:HealthlexLease {expires: 0}) RETURN 1`)) > 0; {
		if time.Now().After(giveUp) {
			t.Fatal("the lease was never renewed")
		}
		time.Sleep(latestPause)
	}
}

func TestASilentHolderLosesTheLeaseAndCannotCommit(t *testing.T) {
	driver := neo4jtest.Driver(t, neo4jtest.Empty(t))
	silent := mustAcquire(t, driver, nil)
	silent.stopRenewing()
	neo4jtest.Query(t, driver, `MATCH (l:HealthlexLease) SET l.expires = timestamp() + 300`)
	next := mustAcquire(t, driver, nil)
	if err := write(t.Context(), silent); !errors.Is(err, ErrLost) {
		t.Errorf("the old holder's write gave %v, want ErrLost", err)
	}
	if rows := neo4jtest.Query(t, driver, `MATCH (n:Written) RETURN n`); len(rows) != 0 {
		t.Error("the old holder's write was committed")
	}
	if err := errors.Join(silent.Release(t.Context()), write(t.Context(), next)); err != nil {
		t.Errorf("the old holder's release disturbed the new one: %v", err)
	}
}

func TestAStalledHolderGoesOnIfNobodyTookOver(t *testing.T) {
	driver := neo4jtest.Driver(t, neo4jtest.Empty(t))
	l := mustAcquire(t, driver, nil)
	l.stopRenewing()
	neo4jtest.Query(t, driver, expire)
	if err := write(t.Context(), l); err != nil || !held(t, driver, "write") {
		t.Errorf("want the write to succeed and hold the lease again; got %v", err)
	}
}

func BenchmarkAcquireAndRelease(b *testing.B) {
	driver := neo4jtest.Driver(b, neo4jtest.Empty(b))
	for b.Loop() {
		if err := mustAcquire(b, driver, nil).Release(b.Context()); err != nil {
			b.Fatal(err)
		}
	}
}
