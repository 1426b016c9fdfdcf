package store

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"healthlex/graph"
)

// State names what a database holds at one moment. It is small, and one
// transaction replaces it whole.
type State struct {
	// Revision changes whenever a record does. It is empty in a new database.
	Revision string
	// Decisions is the length of the log.
	Decisions int
	// Loading are the sources whose last load or unload has not finished.
	Loading   []graph.Source
	Tagging   graph.Tagging
	Forgotten []string
	Records   []recordRef
	// Fingerprint sums the hashes of the picture's derived facts. A program
	// that would draw another picture of the same records sees so by it.
	Fingerprint uint64
	// Filing hashes what the directories were made with.
	Filing uint64
	Totals graph.Totals
	// Unsettled says that the picture may be anywhere between two drawings.
	Unsettled bool
}

// recordKind is what a record holds.
type recordKind string

const (
	sourceRecord     recordKind = "source"
	answersRecord    recordKind = "answers" // the bodies, which no index needs
	directoryRecord  recordKind = "directory"
	wordsRecord      recordKind = "words" // the directory's rare words
	runRecord        recordKind = "run"
	clusteringRecord recordKind = "clustering"
	expertsRecord    recordKind = "experts"
)

// recordRef finds the parts of one version of a record.
type recordRef struct {
	Kind      recordKind
	Name, Key string
	Parts     int
	// Counts are a source's.
	Counts graph.Counts `json:",omitzero"`
}

// recordName is what all versions of a record share.
type recordName struct {
	kind recordKind
	name string
}

func (n recordName) names(ref recordRef) bool { return ref.Kind == n.kind && ref.Name == n.name }

// State reads the current state.
func (s *Store) State(ctx context.Context) (State, error) {
	rows, err := s.query(ctx, `
		OPTIONAL MATCH (s:HealthlexState {id: 'graph'})
		RETURN s.json, s IS NULL AND EXISTS { (:Healthlex) }`, nil)
	if err != nil {
		return State{}, err
	}
	state := State{Unsettled: column[bool](rows[0], 1)}
	if stored := column[string](rows[0], 0); stored != "" {
		if err := json.Unmarshal([]byte(stored), &state); err != nil {
			return State{}, fmt.Errorf("the HealthlexState node is damaged; restore a backup: %w", err)
		}
	}
	return state, nil
}

func (s State) record(kind recordKind, name string) (recordRef, bool) {
	i := slices.IndexFunc(s.Records, recordName{kind, name}.names)
	if i < 0 {
		return recordRef{}, false
	}
	return s.Records[i], true
}

// saveState also makes the Source nodes say what sources does.
func (tx transaction) saveState(ctx context.Context, state State, sources []graph.SourceState) error {
	stored, err := json.Marshal(state)
	if err != nil {
		return err
	}
	nodes := make([]params, len(sources))
	for i, s := range sources {
		nodes[i] = params{
			"name": s.Name, "format": orNull(string(s.Format)), "title": orNull(s.Title), "version": orNull(s.Version),
			"licence": orNull(s.Licence), "restricted": s.Restricted, "status": "loading",
		}
		if s.Complete {
			nodes[i]["status"] = "complete"
		}
	}
	return tx.exec(ctx, `
		MERGE (state:HealthlexState {id: 'graph'}) SET state.json = $json
		FOREACH (source IN $sources | MERGE (s:Source:Healthlex {name: source.name}) SET s += source)
		WITH state
		MATCH (s:Source:Healthlex) WHERE NOT s.name IN [source IN $sources | source.name]
		DETACH DELETE s`, params{"json": string(stored), "sources": nodes})
}

// Decisions returns the log after one Seq, up to and with another.
func (s *Store) Decisions(ctx context.Context, after, last int) ([]graph.Decision, error) {
	if after == last {
		return nil, nil
	}
	rows, err := s.query(ctx, `
		MATCH (d:HealthlexDecision) WHERE $after < d.seq <= $last
		RETURN d.json ORDER BY d.seq`, params{"after": after, "last": last})
	if err != nil {
		return nil, err
	}
	if len(rows) != last-after {
		return nil, fmt.Errorf("found %d HealthlexDecision nodes after number %d, want %d: restore a backup", len(rows), after, last-after)
	}
	log := make([]graph.Decision, len(rows))
	for i, row := range rows {
		if err := json.Unmarshal([]byte(column[string](row, 0)), &log[i]); err != nil {
			return nil, fmt.Errorf("decision %d is damaged; restore a backup: %w", after+i+1, err)
		}
	}
	return log, nil
}

func (tx transaction) appendDecisions(ctx context.Context, decisions []graph.Decision) error {
	if len(decisions) == 0 {
		return nil
	}
	nodes := make([]params, len(decisions))
	for i, d := range decisions {
		stored, err := json.Marshal(d)
		if err != nil {
			return err
		}
		nodes[i] = params{"seq": d.Seq, "curator": d.Curator, "at": d.At.UTC(), "summary": d.Summary, "json": string(stored)}
	}
	return tx.exec(ctx, `UNWIND $nodes AS node CREATE (d:HealthlexDecision) SET d = node`, params{"nodes": nodes})
}
