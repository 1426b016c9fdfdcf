package local

import (
	"cmp"
	"context"
	"fmt"

	"time"
	_ "time/tzdata" // the driver drops a time whose zone the system does not know

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
	"golang.org/x/sync/errgroup"
)

// A transaction of the copy ends at whichever of these it reaches first.
const (
	copyRows  = 10_000
	copyBytes = 4 * megabyte
)

// Local date-times travel as text as well, because the driver puts them in this machine's zone,
// and so moves one that falls in the hour that the clocks skip.
const (
	readProperties = `properties(x), [k IN keys(x) WHERE x[k] IS :: LOCAL DATETIME | LIST<LOCAL DATETIME> |
		[k, CASE WHEN x[k] IS :: LOCAL DATETIME THEN toString(x[k]) ELSE [t IN x[k] | toString(t)] END]]`
	writeProperties = ` SET x = row[0] FOREACH (p IN row[1] |
		SET x[p[0]] = CASE WHEN p[1] IS :: STRING THEN localdatetime(p[1]) ELSE [t IN p[1] | localdatetime(t)] END) `

	readNodes  = `MATCH (x:!HealthlexServer) RETURN ` + readProperties + `, labels(x), id(x)`
	writeNodes = `UNWIND $rows AS row CREATE (x:$(row[2]))` + writeProperties + `RETURN collect([row[3], id(x)])`
	readEdges  = `MATCH (a)-[x]->(b) RETURN ` + readProperties + `, type(x), id(a), id(b)`
	writeEdges = `UNWIND $rows AS row MATCH (a) WHERE id(a) = row[3] MATCH (b) WHERE id(b) = row[4]
		CREATE (a)-[x:$(row[2])]->(b)` + writeProperties + `RETURN count(x)`
)

// copier writes all that a query can see of one database, which nobody may change meanwhile, into a new one. Nothing
// that was deleted can come along. The list of running servers stays behind, or erasures after a restore would wait for them.
type copier struct {
	from, to  neo4j.DriverWithContext
	checkRoom func() error
	// ids gives a node's id in the new database by its id in the old one. Neo4j counts both from zero.
	ids []int64
}

func (c *copier) run(ctx context.Context) error {
	// A new database comes with two indexes, which the old one may have lost or renamed.
	if err := c.derive(ctx, c.to, "SHOW INDEXES YIELD name RETURN 'DROP INDEX `' + name + '`'"); err != nil {
		return err
	}
	if err := c.inBatches(ctx, readNodes, c.addNodes); err != nil {
		return fmt.Errorf("copying the nodes: %w", err)
	}
	if err := c.inBatches(ctx, readEdges, c.addEdges); err != nil {
		return fmt.Errorf("copying the edges: %w", err)
	}
	for _, statements := range []string{
		`SHOW CONSTRAINTS YIELD createStatement`,
		`SHOW INDEXES YIELD createStatement, owningConstraint WHERE owningConstraint IS NULL RETURN createStatement`,
	} {
		if err := c.derive(ctx, c.from, statements); err != nil {
			return fmt.Errorf("copying the constraints and indexes: %w", err)
		}
	}
	return awaitIndexes(ctx, c.to)
}

// derive runs on the new database the statements that a query returns.
func (c *copier) derive(ctx context.Context, source neo4j.DriverWithContext, query string) error {
	statements, err := texts(ctx, source, query)
	for _, statement := range statements {
		if _, err := texts(ctx, c.to, statement); err != nil {
			return err
		}
	}
	return err
}

// awaitIndexes takes an index that fails for finished: it has failed on the same data in the old database.
func awaitIndexes(ctx context.Context, driver neo4j.DriverWithContext) error {
	for {
		unfinished, err := texts(ctx, driver, `SHOW INDEXES YIELD name, state WHERE state = 'POPULATING' RETURN name`)
		if err != nil || len(unfinished) == 0 {
			return err
		}
		time.Sleep(4 * pollEvery)
	}
}

// inBatches reads the next batch while the last is written.
func (c *copier) inBatches(ctx context.Context, query string, write func(context.Context, []any) error) error {
	writer, ctx := errgroup.WithContext(ctx)
	writer.SetLimit(1)
	var rows []any
	size := 0
	flush := func() {
		full := rows
		rows, size = nil, 0
		writer.Go(func() error {
			if err := c.checkRoom(); err != nil {
				return err
			}
			return write(ctx, full)
		})
	}
	readErr := stream(ctx, c.from, query, nil, func(row []any) error {
		if rows, size = append(rows, row), size+weight(row[0]); len(rows) == copyRows || size >= copyBytes {
			flush()
		}
		return ctx.Err()
	})
	if readErr == nil && len(rows) > 0 {
		flush()
	}
	return cmp.Or(writer.Wait(), readErr)
}

func (c *copier) addNodes(ctx context.Context, rows []any) error {
	return stream(ctx, c.to, writeNodes, map[string]any{"rows": rows}, func(result []any) error {
		for _, pair := range result[0].([]any) {
			old, created := pair.([]any)[0].(int64), pair.([]any)[1].(int64)
			c.ids = append(c.ids, make([]int64, max(0, int(old)+1-len(c.ids)))...)
			c.ids[old] = created
		}
		return nil
	})
}

func (c *copier) addEdges(ctx context.Context, rows []any) error {
	for _, row := range rows {
		ends := row.([]any)[3:]
		ends[0], ends[1] = c.ids[ends[0].(int64)], c.ids[ends[1].(int64)]
	}
	return stream(ctx, c.to, writeEdges, map[string]any{"rows": rows}, func(result []any) error {
		if written := result[0].(int64); written != int64(len(rows)) {
			return fmt.Errorf("wrote %d of %d", written, len(rows))
		}
		return nil
	})
}

// weight is roughly how many bytes a value of the driver's takes.
func weight(value any) int {
	size := 8
	switch v := value.(type) {
	case string:
		size += len(v)
	case []byte:
		size += len(v)
	case []any:
		for _, item := range v {
			size += weight(item)
		}
	case map[string]any:
		for _, item := range v {
			size += weight(item)
		}
	}
	return size
}

// texts returns a statement's one column.
func texts(ctx context.Context, driver neo4j.DriverWithContext, cypher string) (column []string, err error) {
	err = stream(ctx, driver, cypher, nil, func(row []any) error {
		column = append(column, row[0].(string))
		return nil
	})
	return column, err
}
