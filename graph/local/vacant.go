package local

// A database is vacant if it holds nothing that a new one would not come to hold, and nobody is connected to it.

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
)

var errInUse = errors.New("another program is using the database")

const (
	// A listed server that lives is connected, and so is whoever holds a lease.
	ownNodes = `MATCH (n) WHERE NOT (size(labels(n)) = 1 AND (n:HealthlexLease OR n:HealthlexServer OR n:HealthlexSchema AND n.version <= %d))
		OR EXISTS { (n)--() } RETURN 'node' LIMIT 1`
	// Every constraint that Neo4j Community has comes with an index.
	ownIndexes = `SHOW INDEXES YIELD name, type WHERE NOT (name STARTS WITH 'healthlex_' OR type = 'LOOKUP' AND name STARTS WITH 'index_') RETURN name`
	// A client has no agent until it has said hello.
	clients = `CALL dbms.listConnections() YIELD userAgent WHERE userAgent <> '` + controlAgent + `' RETURN userAgent`
)

// logPlace is a place in the log of transactions.
type logPlace struct {
	path   string
	offset int
}

// checkVacant fails with ErrNotImported unless the database is missing or vacant. It starts one that is there.
// A database whose log still ends at the place returned has not changed since.
func (s *Server) checkVacant(ctx context.Context, schemaVersion int) (logPlace, error) {
	running, err := s.running()
	if err != nil || !running && !exists(s.path("data", "databases", database)) && !exists(s.path("data", "transactions", database)) {
		return s.logEnd(), err
	}
	if err := s.start(ctx); err != nil {
		return logPlace{}, err
	}
	driver, err := s.driver()
	if err != nil {
		return logPlace{}, err
	}
	defer driver.Close(ctx)
	holds := func() error {
		for _, query := range []string{fmt.Sprintf(ownNodes, schemaVersion), ownIndexes} {
			if found, err := texts(ctx, driver, query); err != nil || len(found) > 0 {
				return cmp.Or(err, ErrNotImported)
			}
		}
		return nil
	}
	if err := holds(); err != nil {
		return logPlace{}, err
	}
	// What is logged before this place and not yet to be seen has a client that is still waiting for it.
	end := s.logEnd()
	if others, err := texts(ctx, driver, clients); err != nil || len(others) > 0 {
		return logPlace{}, s.decline(ctx, cmp.Or(err, errInUse))
	}
	return end, holds()
}

func (s *Server) logEnd() (end logPlace) {
	if paths := s.logFiles(database, transactionLogs); len(paths) > 0 {
		end.path = paths[len(paths)-1]
		log, _ := os.ReadFile(end.path) // it may have just been replaced, and then its name differs
		end.offset = len(bytes.TrimRight(log, "\x00"))
	}
	return end
}
