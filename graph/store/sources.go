package store

import (
	"context"

	"healthlex/graph"
	"healthlex/graph/index"
)

// Sources lists what the index would, without opening it.
func (s *Store) Sources(ctx context.Context) (sources []graph.SourceState, err error) {
	err = s.withState(ctx, func(state State) error {
		var loaded []graph.SourceState
		for _, ref := range state.Records {
			if ref.Kind == sourceRecord {
				parts, err := s.readParts(ctx, ref, 0, 1)
				if err != nil {
					return err
				}
				loaded = append(loaded, graph.SourceState{Source: parts[0].Facts.Source, Counts: ref.Counts, Complete: true})
			}
		}
		log, err := s.Decisions(ctx, 0, state.Decisions)
		sources = index.ListSources(loaded, state.Loading, log)
		return err
	})
	return sources, err
}
