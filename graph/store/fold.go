package store

// Folding moves the journal's posts into their sources' records, and their vectors into the sources' sets.
// The graph stays the same. Every change that builds a new foundation folds too.

import (
	"cmp"
	"context"
	"crypto/rand"
	"slices"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/query/meaning"
	"healthlex/internal/bolt"
)

// folding is some entries on their way into the records.
type folding struct {
	entries []*Entry
	// sources are those that the entries add to, as they are to be stored, with their answers' bodies. One that goes is nil.
	sources map[string]*graph.Facts
}

// folding takes some sources as they are given, whatever the entries add to them.
func (s *Snapshot) folding(ctx context.Context, replaced []SourceChange) (f folding, err error) {
	f = folding{s.Entries, map[string]*graph.Facts{}}
	for _, facts := range PostsOf(s.Entries) {
		name := facts.Source.Name
		if i := slices.IndexFunc(replaced, func(c SourceChange) bool { return c.Name == name }); i >= 0 {
			f.sources[name] = replaced[i].After
		} else if f.sources[name] == nil {
			if f.sources[name], err = s.WithBodies(ctx, name); err != nil {
				return f, err
			}
		}
	}
	return f, nil
}

// fold stores a source again with its appended posts. To its vectors and passages it is the same version.
func (r *recordWriter) fold(ctx context.Context, name, key string, facts *graph.Facts) {
	was := *r.source(name)
	if r.putSourceAs(ctx, name, key, facts); r.err == nil {
		ref := r.source(name)
		ref.Counts, ref.Loaded = was.Counts, cmp.Or(was.Loaded, was.Key)
		ref.Appended, ref.Model, ref.Unembedded = was.Appended, was.Model, was.Unembedded
	}
}

// packsFor returns the entries' vectors for a set, less those of texts that its source no longer has.
func (f folding) packsFor(set VectorSet) (packs []meaning.Pack) {
	facts := f.sources[set.Source]
	if facts == nil {
		return nil
	}
	for _, kind := range []meaning.Kind{meaning.Questions, meaning.Passages} {
		var own []meaning.Pack
		for _, e := range f.entries {
			if e.Vectors.Model == set.Model && e.Vectors.Digest == set.Digest {
				own = append(own, e.Vectors.Packs[set.Source]...)
			}
		}
		if joined := meaning.Join(own, kind); joined.Len() > 0 {
			packs = append(packs, joined.For(facts))
		}
	}
	return packs
}

// vectorMove returns what stores the entries' vectors with their sets.
func (w *Writer) vectorMove(ctx context.Context, f folding) (func(bolt.Tx) error, error) {
	var sets []VectorSet
	var err error
	if len(f.entries) > 0 {
		sets, err = w.VectorSets(ctx)
	}
	packs := make([][]meaning.Pack, len(sets))
	for i := range sets {
		for _, e := range f.entries { // a source that had no text to embed has a set without a digest
			if sets[i].Digest == "" && e.Vectors.Model == sets[i].Model {
				sets[i].Digest = e.Vectors.Digest
			}
		}
		packs[i], sets[i].Stamp = f.packsFor(sets[i]), rand.Text()
	}
	return func(tx bolt.Tx) error {
		for i, set := range sets {
			if len(packs[i]) == 0 {
				continue
			}
			if err := saveVectors(ctx, tx, set, packs[i], nil); err != nil {
				return err
			}
		}
		return nil
	}, err
}

// Fold folds the journal as it stands. It builds and saves the new index, and calls warm with it,
// before it takes the turn to write. If a load or another fold comes first it does nothing.
func (s *Store) Fold(ctx context.Context, warm func(*index.Index)) error {
	return s.WithSnapshot(ctx, func(snapshot *Snapshot) error {
		from := snapshot.State
		f, err := snapshot.folding(ctx, nil)
		if err != nil || len(f.entries) == 0 {
			return err
		}
		records, err := snapshot.Records(ctx)
		if err != nil {
			return err
		}
		folded, keys := from, map[string]string{}
		folded.Records = slices.Clone(from.Records)
		for i, ref := range folded.Records {
			if ref.Kind == sourceRecord && f.sources[ref.Name] != nil {
				keys[ref.Name] = rand.Text()
				folded.Records[i].Key, folded.Records[i].Overlaid = keys[ref.Name], false
			}
		}
		ix := index.Build(&graph.Records{Sources: records.Sources, Tagging: records.Tagging})
		ix.Keep(s.cache.toOpen(folded))
		if now, err := s.State(ctx); err != nil || now.Basis != from.Basis { // what was just saved may hold erased posts
			return cmp.Or(err, s.removeOtherIndexes(ctx))
		}
		warm(ix)
		return cmp.Or(s.commitFold(ctx, from, f, keys), s.removeOtherIndexes(context.WithoutCancel(ctx)))
	})
}

func (s *Store) commitFold(ctx context.Context, from State, f folding, keys map[string]string) error {
	w, err := s.Lock(ctx, nil)
	if err != nil {
		return err
	}
	defer w.Unlock(ctx)
	next, err := w.State(ctx)
	if err != nil || next.Basis != from.Basis || next.Journal.Folded != from.Journal.Folded {
		return err
	}
	if err := next.writable(); err != nil {
		return err
	}
	if _, continues, err := w.EntriesAfter(ctx, from.Journal, next.Journal); !continues {
		return err
	}
	r := &recordWriter{Writer: w, refs: next.Records}
	for name, facts := range f.sources {
		r.fold(ctx, name, keys[name], facts)
	}
	moveVectors, err := w.vectorMove(ctx, f)
	if err = cmp.Or(r.err, err); err != nil {
		return err
	}
	next.Records, next.Journal.Folded, next.Journal.Posts = r.sorted(), from.Journal.End, next.Journal.Posts-from.Journal.Posts
	return w.db.Write(ctx, func(tx bolt.Tx) error {
		if err := tx.Exec(ctx, `MATCH (p:HealthlexPart {record: $key}) WHERE p.n < $first DELETE p`,
			bolt.Params{"key": from.Journal.Key, "first": from.Journal.Folded}); err != nil {
			return err
		}
		if err := moveVectors(tx); err != nil {
			return err
		}
		if err := sweepParts(ctx, tx, next); err != nil {
			return err
		}
		return next.save(ctx, tx)
	})
}
