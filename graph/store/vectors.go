package store

// The encoder's vectors are no records: nothing follows from them, and they can
// always be made again. A HealthlexVectors node stands for those of one source
// under one model, and HealthlexPack nodes hold them.

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"

	"healthlex/graph/query/meaning"
	"healthlex/internal/bolt"
)

// VectorSet describes the vectors of one source under one model.
type VectorSet struct {
	Source, Model string
	// Digest is that of the model's files, or empty while the set has had no vector.
	Digest string
	// Edition is that of the source when the set was last compared with it. Complete says that no text then lacked a vector.
	Edition  string
	Complete bool
	// Stamp changes when servers should read the set again.
	Stamp string
}

// SourceVersion changes whenever a source is loaded or loses a post. It is empty for one that is not loaded.
func (s State) SourceVersion(source string) string {
	ref, _ := s.record(sourceRecord, source)
	return cmp.Or(ref.Loaded, ref.Key)
}

// Edition changes whenever a source may have texts that a model has no vector for. It starts with its SourceVersion.
func (s State) Edition(source, model string) string {
	ref, _ := s.record(sourceRecord, source)
	if model != "" && model == ref.Model {
		ref.Appended = ref.Unembedded
	}
	return fmt.Sprint(s.SourceVersion(source), ref.Appended, "/", meaning.Recipe)
}

// Covers reports whether the set has a vector for every text that its source has in a state.
func (v VectorSet) Covers(s State) bool {
	return v.Complete && v.Edition == s.Edition(v.Source, v.Model)
}

func (v VectorSet) params() bolt.Params {
	return bolt.Params{"source": v.Source, "model": v.Model, "digest": v.Digest, "edition": v.Edition, "complete": v.Complete, "stamp": v.Stamp}
}

// VectorSets lists those of all models, by source and model.
func (s *Store) VectorSets(ctx context.Context) ([]VectorSet, error) {
	rows, err := s.db.Query(ctx, `
		MATCH (v:HealthlexVectors)
		RETURN v.source, v.model, v.digest, v.edition, v.complete, v.stamp ORDER BY v.source, v.model`, nil)
	sets := make([]VectorSet, len(rows))
	for i, row := range rows {
		text := func(column int) string { return bolt.Column[string](row, column) }
		sets[i] = VectorSet{text(0), text(1), text(2), text(3), bolt.Column[bool](row, 4), text(5)}
	}
	return sets, err
}

// Embedded names the sources of which a model has given every text a vector.
func (s *Store) Embedded(ctx context.Context, model string) (sources []string, err error) {
	state, err := s.State(ctx)
	if err != nil {
		return nil, err
	}
	sets, err := s.VectorSets(ctx)
	for _, set := range sets {
		if set.Model == model && set.Covers(state) {
			sources = append(sources, set.Source)
		}
	}
	return sources, err
}

// StoredPack is a pack with the id of its node.
type StoredPack struct {
	ID string
	meaning.Pack
}

// PackKeys returns the packs of a set, without their Data.
func (s *Store) PackKeys(ctx context.Context, set VectorSet) ([]StoredPack, error) {
	return s.packs(ctx, set, false, nil)
}

// Packs returns those of a set that have some ids, or with no ids all.
func (s *Store) Packs(ctx context.Context, set VectorSet, ids ...string) ([]meaning.Pack, error) {
	stored, err := s.packs(ctx, set, true, ids)
	packs := make([]meaning.Pack, len(stored))
	for i, p := range stored {
		if packs[i] = p.Pack; !p.Whole() {
			return nil, fmt.Errorf("the vectors of %s are damaged: run `healthlex embed --afresh`", set.Source)
		}
	}
	return packs, err
}

func (s *Store) packs(ctx context.Context, set VectorSet, withData bool, ids []string) ([]StoredPack, error) {
	params := set.params()
	params["withData"], params["ids"] = withData, append([]string{}, ids...)
	rows, err := s.db.Query(ctx, `
		MATCH (p:HealthlexPack {source: $source, model: $model}) WHERE p.digest = $digest AND ($ids = [] OR p.id IN $ids)
		RETURN p.id, p.kind, p.dimensions, p.keys, CASE WHEN $withData THEN p.data END ORDER BY p.id`, params)
	packs := make([]StoredPack, len(rows))
	for i, row := range rows {
		packs[i] = StoredPack{bolt.Column[string](row, 0), meaning.Pack{
			Kind: meaning.Kind(bolt.Column[int64](row, 1)), Dimensions: int(bolt.Column[int64](row, 2)),
			Keys: bolt.Column[[]byte](row, 3), Data: bolt.Column[[]byte](row, 4),
		}}
	}
	return packs, err
}

// SaveVectors stores a set's description, adds some packs to it and removes those with
// some ids, all at once. The packs that were made under another digest go too.
func (w *Writer) SaveVectors(ctx context.Context, set VectorSet, add []meaning.Pack, remove []string) error {
	return w.db.Write(ctx, func(tx bolt.Tx) error { return saveVectors(ctx, tx, set, add, remove) })
}

func saveVectors(ctx context.Context, tx bolt.Tx, set VectorSet, add []meaning.Pack, remove []string) error {
	packs := []bolt.Params{}
	for _, p := range add {
		if p.Len() > 0 {
			packs = append(packs, bolt.Params{"id": rand.Text(), "kind": int(p.Kind), "dimensions": p.Dimensions, "keys": p.Keys, "data": p.Data})
		}
	}
	params := set.params()
	params["set"], params["add"], params["remove"] = set.params(), packs, append([]string{}, remove...)
	return tx.Exec(ctx, `
		MERGE (v:HealthlexVectors {source: $source, model: $model}) SET v = $set
		FOREACH (pack IN $add | CREATE (p:HealthlexPack {source: $source, model: $model, digest: $digest}) SET p += pack)
		WITH v
		MATCH (p:HealthlexPack {source: $source, model: $model}) WHERE p.id IN $remove OR p.digest <> $digest
		DELETE p`, params)
}

// DropVectors deletes those of all models.
func (w *Writer) DropVectors(ctx context.Context) error {
	return w.db.Write(ctx, func(tx bolt.Tx) error { return sweepVectors(ctx, tx, nil) })
}

// sweepVectors deletes the vectors of all sources but some.
func sweepVectors(ctx context.Context, tx bolt.Tx, keep []string) error {
	return tx.Exec(ctx, `MATCH (n:HealthlexVectors|HealthlexPack) WHERE NOT n.source IN $keep DELETE n`,
		bolt.Params{"keep": append([]string{}, keep...)})
}
