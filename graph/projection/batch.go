package projection

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
	"golang.org/x/sync/errgroup"

	"healthlex/graph"
	"healthlex/internal/bolt"
)

// batchRows bounds a transaction. An open one holds about 1.5 kB of the
// server's heap for each node or edge.
const batchRows = 10_000

// ErrDrift means that the projection is not what the records say: someone has
// changed it by hand, or it was made by other rules.
var ErrDrift = errors.New("the graph's nodes and edges differ from its records")

// errRetry leaves a managed transaction that the driver has begun to try again.
var errRetry = errors.New("the batch must be tried again")

func concurrentWriters() int { return min(max(runtime.GOMAXPROCS(0), 2), 4) }

// batch is one operation on facts of one shape.
type batch struct {
	op    operation
	shape *shape
	facts []fact
	// size counts nodes and edges.
	size int
}

// batches groups a step's operations, and sends each group when it is full.
func (s step) batches(send func(batch)) {
	var open []batch
	s(func(op operation, f fact) {
		i := 0
		for i < len(open) && (open[i].op != op || open[i].shape != f.shape) {
			i++
		}
		if i == len(open) {
			open = append(open, batch{op: op, shape: f.shape})
		}
		b := &open[i]
		if b.facts, b.size = append(b.facts, f), b.size+1+f.bundled; b.size >= batchRows {
			send(*b)
			b.facts, b.size = make([]fact, 0, len(b.facts)), 0
		}
	})
	for _, b := range open {
		if len(b.facts) > 0 {
			send(b)
		}
	}
}

// elements remembers the element ids of nodes, which spares edges an index
// look-up at each end. The ids hold because nodes are deleted last, under the lease.
type elements struct {
	mutex sync.RWMutex
	ids   map[identity]string
}

func newElements() *elements { return &elements{ids: map[identity]string{}} }

func (e *elements) learn(b batch, ids []any) {
	var h hasher
	e.mutex.Lock()
	defer e.mutex.Unlock()
	for i, id := range ids {
		e.ids[h.identity(b.shape.name, b.facts[i].keys)], _ = id.(string)
	}
}

// write runs a step on several connections, a transaction a batch.
func (s step) write(ctx context.Context, db bolt.DB, known *elements, done func(int)) error {
	writers, ctx := errgroup.WithContext(ctx)
	writers.SetLimit(concurrentWriters())
	var turn sync.RWMutex
	s.batches(func(b batch) {
		if ctx.Err() != nil {
			return
		}
		writers.Go(func() error {
			created, err := b.write(ctx, db, known, &turn)
			known.learn(b, created)
			done(b.size)
			return err
		})
	})
	interrupted := context.Cause(ctx)
	if err := writers.Wait(); err != nil {
		return err
	}
	return interrupted
}

// write tries a batch once beside others, and then alone: two that meet at
// the same nodes can deadlock each time they are tried.
func (b batch) write(ctx context.Context, db bolt.DB, known *elements, turn *sync.RWMutex) (created []any, err error) {
	attempt := func(tx bolt.Tx) (err error) {
		created, err = b.apply(ctx, tx, known)
		return err
	}
	tried := false
	turn.RLock()
	err = db.Write(ctx, func(tx bolt.Tx) error {
		if tried {
			return errRetry
		}
		tried = true
		return attempt(tx)
	})
	turn.RUnlock()
	if errors.Is(err, errRetry) {
		turn.Lock()
		defer turn.Unlock()
		err = db.Write(ctx, attempt)
	}
	return created, err
}

// apply runs a batch, and returns the element ids of the nodes that it created.
func (b batch) apply(ctx context.Context, tx bolt.Tx, known *elements) ([]any, error) {
	if b.op == reattach {
		return nil, b.reattach(ctx, tx)
	}
	rows, err := b.rows(ctx, tx, known)
	if err != nil {
		return nil, err
	}
	result, err := tx.Rows(ctx, b.shape.statements[b.op], bolt.Params{"rows": rows})
	if failure, ok := errors.AsType[*neo4j.Neo4jError](err); ok && failure.Code == "Neo.ClientError.Schema.ConstraintValidationFailed" {
		return nil, fmt.Errorf("%w: %s", ErrDrift, failure.Msg)
	}
	if err != nil {
		return nil, fmt.Errorf("write %s: %w", b.shape.name, err)
	}
	created := bolt.Column[[]any](result[0], 0)
	if n := len(created) + int(bolt.Column[int64](result[0], 0)); n != len(rows) {
		return nil, fmt.Errorf("%w: found %d of %d %s", ErrDrift, n, len(rows), b.shape.name)
	}
	return created, nil
}

// rows lays the facts out as their shape's statements read them.
func (b batch) rows(ctx context.Context, tx bolt.Tx, known *elements) ([]any, error) {
	existing := b.shape.ends
	if b.shape.kind != nil && b.op != create {
		existing = []*kind{b.shape.kind}
	}
	rows := make([][]any, len(b.facts))
	for i, f := range b.facts {
		rows[i] = make([]any, len(existing), len(f.keys)+len(f.values))
	}
	used := 0 // keys
	for place, k := range existing {
		keysOf := func(i int) []string { return b.facts[i].keys[used : used+len(k.keys)] }
		if err := k.locate(ctx, tx, keysOf, known, rows, place); err != nil {
			return nil, err
		}
		used += len(k.keys)
	}
	boxed := make([]any, len(rows))
	for i, f := range b.facts {
		boxed[i] = appendCells(rows[i], f.keys[used:], f.values)
	}
	return boxed, nil
}

func appendCells(row []any, keys []string, values []any) []any {
	for _, key := range keys {
		row = append(row, key)
	}
	return append(row, values...)
}

// locate puts into one place of each row the element id of a node.
func (k *kind) locate(ctx context.Context, tx bolt.Tx, keysOf func(int) []string, known *elements, rows [][]any, place int) error {
	var h hasher
	var sought []any
	var waiting [][]int // the rows for each one sought
	asked := map[identity]int{}
	known.mutex.RLock()
	for i := range rows {
		keys := keysOf(i)
		id := h.identity(k.label, keys)
		if element, found := known.ids[id]; found {
			rows[i][place] = element
			continue
		}
		if _, found := asked[id]; !found {
			asked[id], waiting = len(sought), append(waiting, nil)
			sought = append(sought, k.findRow(len(sought), keys))
		}
		waiting[asked[id]] = append(waiting[asked[id]], i)
	}
	known.mutex.RUnlock()
	if len(sought) == 0 {
		return nil
	}
	found, err := tx.Rows(ctx, k.find(), bolt.Params{"rows": sought})
	if err != nil {
		return fmt.Errorf("find %s: %w", k.label, err)
	}
	if len(found) != len(sought) {
		return fmt.Errorf("%w: found %d of %d %s", ErrDrift, len(found), len(sought), k.label)
	}
	for _, row := range found {
		for _, i := range waiting[bolt.Column[int64](row, 0)] {
			rows[i][place] = row.Values[1]
		}
	}
	return nil
}

func (k *kind) findRow(n int, keys []string) []any {
	row := []any{n, keys[0]}
	if k == termKind {
		row[1] = graph.Key(keys[0])
	}
	for _, key := range keys {
		row = append(row, key)
	}
	return row
}
