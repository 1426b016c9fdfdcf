package store

// A release's first part describes it, and the others hold its concepts.

import (
	"context"
	"slices"

	"healthlex/graph/release"
	"healthlex/internal/bolt"
)

// ReleaseKeys changes whenever a release is made or removed.
func (s State) ReleaseKeys() (keys string) {
	for _, ref := range s.Records {
		if ref.Kind == releaseRecord {
			keys += ref.Key
		}
	}
	return keys
}

// Releases describes those of a state, newest first.
func (s *Store) Releases(ctx context.Context, state State) ([]release.Info, error) {
	infos := []release.Info{}
	for _, ref := range state.Records {
		if ref.Kind == releaseRecord {
			parts, err := s.readParts(ctx, ref, 0, 1)
			if err != nil {
				return nil, err
			}
			infos = append(infos, parts[0].Release.Info)
		}
	}
	slices.SortStableFunc(infos, func(a, b release.Info) int { return b.At.Compare(a.At) })
	return infos, nil
}

// Vocabulary returns the release with a name.
func (s *Store) Vocabulary(ctx context.Context, name string, choice release.Choice) (*release.Vocabulary, error) {
	if len(choice.Sources) > 0 {
		return nil, &release.Refusal{Message: "a release holds its sources joined, so they cannot be chosen: choose a branch or a group"}
	}
	state, err := s.State(ctx)
	if err != nil {
		return nil, err
	}
	ref, found := state.record(restrictedReleaseRecord, name)
	if !found || !choice.Restricted {
		if ref, found = state.record(releaseRecord, name); !found {
			return nil, release.Unknown(name)
		}
	}
	parts, err := s.readRecord(ctx, ref)
	if err != nil {
		return nil, err
	}
	v := parts[0].Release
	v.Concepts = gather(parts, func(p part) []release.Concept { return p.Release.Concepts })
	return v, nil
}

// SaveRelease adds a release to the state that was read in this turn. whole is nil unless open withholds a source.
func (w *Writer) SaveRelease(ctx context.Context, from State, open, whole *release.Vocabulary) error {
	return w.putRelease(ctx, from, open.Info.Name, releaseParts(open), releaseParts(whole))
}

// RemoveRelease deletes a release for good.
func (w *Writer) RemoveRelease(ctx context.Context, name string) error {
	state, err := w.State(ctx)
	if err != nil {
		return err
	}
	if _, found := state.record(releaseRecord, name); !found {
		return release.Unknown(name)
	}
	return w.putRelease(ctx, state, name, nil, nil)
}

// putRelease leaves the revision alone, so that no server builds its index again.
func (w *Writer) putRelease(ctx context.Context, state State, name string, open, whole []part) error {
	if err := state.writable(); err != nil {
		return err
	}
	r := &recordWriter{Writer: w, refs: slices.Clone(state.Records)}
	r.put(ctx, recordName{releaseRecord, name}, open)
	if r.put(ctx, recordName{restrictedReleaseRecord, name}, whole); r.err != nil {
		return r.err
	}
	state.Records = r.refs
	return w.db.Write(ctx, func(tx bolt.Tx) error {
		if err := sweepParts(ctx, tx, state); err != nil {
			return err
		}
		return state.save(ctx, tx)
	})
}

func releaseParts(v *release.Vocabulary) []part {
	if v == nil {
		return nil
	}
	head := *v
	head.Concepts = nil
	return appendParts([]part{{Release: &head}}, v.Concepts, func(list []release.Concept) part { return part{Release: &release.Vocabulary{Concepts: list}} })
}
