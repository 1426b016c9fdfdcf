package store

import (
	"context"
	"errors"
	"math"
	"strconv"
	"time"

	"healthlex/internal/bolt"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
	"github.com/neo4j/neo4j-go-driver/v5/neo4j/dbtype"
)

// ErrReadOnly refuses a statement that writes, where only reading was asked for.
var ErrReadOnly = errors.New("this statement writes")

// Table is the result of an analyst's statement.
type Table struct {
	Columns []string
	// Rows hold only what JSON can: nodes and edges are maps of their
	// properties, paths are lists of those, and times are text.
	Rows [][]any
}

// Cypher runs an analyst's statement, which can write only if write is true. It may then commit as it goes, with IN TRANSACTIONS.
func (s *Store) Cypher(ctx context.Context, statement string, parameters map[string]any, write bool) (table Table, err error) {
	read := func(result neo4j.ResultWithContext) (err error) {
		table = Table{}
		if table.Columns, err = result.Keys(); err != nil {
			return err
		}
		for result.Next(ctx) {
			table.Rows = append(table.Rows, plainList(result.Record().Values))
		}
		return result.Err()
	}
	if write {
		err = s.db.AutoCommit(ctx, statement, parameters, read)
	} else {
		err = s.db.Read(ctx, func(tx bolt.Tx) error {
			result, err := tx.Run(ctx, statement, parameters)
			if err != nil {
				return err
			}
			return read(result)
		})
	}
	if failure, ok := errors.AsType[*neo4j.Neo4jError](err); ok {
		if failure.Code == "Neo.ClientError.Statement.AccessMode" {
			return Table{}, ErrReadOnly
		}
		return Table{}, errors.New(failure.Msg)
	}
	return table, err
}

func plainList(values []any) []any {
	for i, value := range values {
		values[i] = plain(value)
	}
	return values
}

func plain(value any) any {
	switch v := value.(type) {
	case []any:
		return plainList(v)
	case map[string]any:
		for key, item := range v {
			v[key] = plain(item)
		}
	case dbtype.Entity:
		return plain(v.GetProperties())
	case dbtype.Path:
		steps := []any{v.Nodes[0]}
		for i, edge := range v.Relationships {
			steps = append(steps, edge, v.Nodes[i+1])
		}
		return plainList(steps)
	case time.Time:
		return v.Format(time.RFC3339Nano)
	case interface{ String() string }: // the other times, durations and points
		return v.String()
	case float64:
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return strconv.FormatFloat(v, 'g', -1, 64)
		}
	}
	return value
}
