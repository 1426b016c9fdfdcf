package store

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"healthlex/graph"
	"healthlex/internal/bolt"
)

// State names what a database holds at one moment. It is small, and one
// transaction replaces it whole.
type State struct {
	Version
	// Revision changes whenever a load or a miner changes a record. It is empty in a new database.
	Revision string
	// Basis changes with those loads that give the index another foundation.
	Basis   string  `json:",omitempty"`
	Journal Journal `json:",omitzero"`
	// Decisions is the length of the log.
	Decisions int
	// Loading are the sources whose last load or unload has not finished.
	Loading   []graph.Source
	Tagging   graph.Tagging
	Forgotten []string
	// Erasures counts the times that posts were forgotten or unloaded. What was
	// worked out from a state with fewer may hold their words, and must not be stored.
	Erasures int `json:",omitempty"`
	Records  []recordRef
	// Fingerprint sums the hashes of the projection's derived facts. A program
	// that would project the same records differently sees so by it.
	Fingerprint uint64
	// Unsettled says that the projection may be anywhere between two states.
	Unsettled bool
}

// recordKind is what a record holds.
type recordKind string

const (
	sourceRecord     recordKind = "source"
	answersRecord    recordKind = "answers" // the bodies, which no index needs
	runRecord        recordKind = "run"
	clusteringRecord recordKind = "clustering"
	expertsRecord    recordKind = "experts"
	// A release is read only when it is asked for. It has a second record if it holds restricted sources.
	releaseRecord           recordKind = "release"
	restrictedReleaseRecord recordKind = "restricted release"
)

// recordRef finds the parts of one version of a record.
type recordRef struct {
	Kind      recordKind
	Name, Key string
	Parts     int
	// The rest is for a source. Its Counts include the journal's posts.
	Counts graph.Counts `json:",omitzero"`
	// Overlaid says that the index's foundation lacks it: it is a small table, or has all its posts in the journal.
	Overlaid bool `json:",omitempty"`
	// Loaded is the Key that it had before any fold.
	Loaded string `json:",omitempty"`
	// Appended is the ID of its last entry, and Unembedded that of the last without vectors of Model.
	Appended, Model, Unembedded string `json:",omitempty"`
}

// recordName is what all versions of a record share.
type recordName struct {
	kind recordKind
	name string
}

func (n recordName) names(ref recordRef) bool { return ref.Kind == n.kind && ref.Name == n.name }

// State reads the current state.
func (s *Store) State(ctx context.Context) (State, error) {
	if s.draft != nil {
		return State{Version: current}, nil
	}
	rows, err := s.db.Query(ctx, `
		OPTIONAL MATCH (s:HealthlexState {id: 'graph'})
		RETURN s.json, s IS NULL AND EXISTS { (:Healthlex) }`, nil)
	if err != nil {
		return State{}, err
	}
	state := State{Version: current, Unsettled: bolt.Column[bool](rows[0], 1)}
	if stored := bolt.Column[string](rows[0], 0); stored != "" {
		state.Version = first // which did not record itself
		if err := json.Unmarshal([]byte(stored), &state); err != nil {
			return State{}, fmt.Errorf("the HealthlexState node is damaged; restore a backup: %w", err)
		}
	}
	return state, state.readable()
}

func (s State) record(kind recordKind, name string) (recordRef, bool) {
	i := slices.IndexFunc(s.Records, recordName{kind, name}.names)
	if i < 0 {
		return recordRef{}, false
	}
	return s.Records[i], true
}

func (s State) save(ctx context.Context, tx bolt.Tx) error {
	stored, err := json.Marshal(s)
	if err != nil {
		return err
	}
	return tx.Exec(ctx, `MERGE (state:HealthlexState {id: 'graph'}) SET state.json = $json`, bolt.Params{"json": string(stored)})
}

// saveSources makes the Source nodes say what a list does.
func saveSources(ctx context.Context, tx bolt.Tx, sources []graph.SourceState) error {
	nodes := make([]bolt.Params, len(sources))
	for i, s := range sources {
		nodes[i] = sourceNode(s)
	}
	return tx.Exec(ctx, `
		FOREACH (source IN $sources | MERGE (s:Source:Healthlex {name: source.name}) SET s += source)
		WITH 1 AS saved
		MATCH (s:Source:Healthlex) WHERE NOT s.name IN [source IN $sources | source.name]
		DETACH DELETE s`, bolt.Params{"sources": nodes})
}

func sourceNode(s graph.SourceState) bolt.Params {
	node := bolt.Params{
		"name": s.Name, "format": bolt.OrNull(string(s.Format)), "title": bolt.OrNull(s.Title), "version": bolt.OrNull(s.Version),
		"licence": bolt.OrNull(s.Licence), "restricted": s.Restricted, "status": "loading",
	}
	if s.Complete {
		node["status"] = "complete"
	}
	return node
}
