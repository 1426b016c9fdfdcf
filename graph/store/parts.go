package store

// A record is stored as a run of HealthlexPart nodes, each a zstd frame of one
// gob value. Parts never change: a new version gets a new key.

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/gob"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/sync/errgroup"

	"healthlex/graph"
)

// partItems is how many classes, posts or candidates a part holds.
const partItems = 5000

// part holds a slice of one record, in the field for the record's kind.
type part struct {
	Facts      *graph.Facts
	Bodies     []string
	Candidates []graph.Candidate
	Clustering *graph.Clustering
	Experts    *graph.Experts
}

// errReplaced means that a record was replaced while it was being read.
var errReplaced = errors.New("HealthlexPart nodes are missing: if no load is running, restore a backup")

var (
	compressor = sync.OnceValues(func() (*zstd.Encoder, error) {
		return zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest))
	})
	decompressor = sync.OnceValues(func() (*zstd.Decoder, error) { return zstd.NewReader(nil) })
)

func (p *part) encode() ([]byte, error) {
	var plain bytes.Buffer
	if err := gob.NewEncoder(&plain).Encode(p); err != nil {
		return nil, err
	}
	encoder, err := compressor()
	if err != nil {
		return nil, err
	}
	return encoder.EncodeAll(plain.Bytes(), nil), nil
}

func (p *part) decode(data []byte) error {
	decoder, err := decompressor()
	if err != nil {
		return err
	}
	plain, err := decoder.DecodeAll(data, nil)
	if err != nil {
		return err
	}
	return gob.NewDecoder(bytes.NewReader(plain)).Decode(p)
}

// readParts returns the parts of each record, in order.
func (s *Store) readParts(ctx context.Context, refs []recordRef) ([][]part, error) {
	parts := make([][]part, len(refs))
	var decoders errgroup.Group
	decoders.SetLimit(runtime.GOMAXPROCS(0))
	for i, ref := range refs {
		rows, err := s.query(ctx, `MATCH (p:HealthlexPart {record: $key}) RETURN p.data ORDER BY p.n`, params{"key": ref.Key})
		if err == nil && len(rows) != ref.Parts {
			err = errReplaced
		}
		if err != nil {
			return nil, errors.Join(fmt.Errorf("read %s %s: %w", ref.Kind, ref.Name, err), decoders.Wait())
		}
		parts[i] = make([]part, len(rows))
		for n, row := range rows {
			decoders.Go(func() error {
				if err := parts[i][n].decode(column[[]byte](row, 0)); err != nil {
					return fmt.Errorf("%s %s is damaged; restore a backup: %w", ref.Kind, ref.Name, err)
				}
				return nil
			})
		}
	}
	return parts, decoders.Wait()
}

// writeRecord stores a record that nothing refers to yet.
func (w *Writer) writeRecord(ctx context.Context, kind recordKind, name string, parts []part) (recordRef, error) {
	ref := recordRef{Kind: kind, Name: name, Key: rand.Text(), Parts: len(parts)}
	writers, ctx := errgroup.WithContext(ctx)
	writers.SetLimit(concurrentWriters())
	for n := range parts {
		writers.Go(func() error {
			data, err := parts[n].encode()
			if err != nil {
				return err
			}
			return w.write(ctx, func(tx transaction) error {
				return tx.exec(ctx, `CREATE (:HealthlexPart {record: $key, n: $n, data: $data})`, params{"key": ref.Key, "n": n, "data": data})
			})
		})
	}
	return ref, writers.Wait()
}

// sweepParts deletes replaced records, and those that a killed load left.
func (tx transaction) sweepParts(ctx context.Context, keep []recordRef) error {
	keys := make([]string, len(keep))
	for i, ref := range keep {
		keys[i] = ref.Key
	}
	return tx.exec(ctx, `MATCH (p:HealthlexPart) WHERE NOT p.record IN $keys DELETE p`, params{"keys": keys})
}

// splitFacts cuts a source into parts, and its answers' bodies into others.
func splitFacts(f *graph.Facts) (facts, bodies []part) {
	facts = []part{{Facts: &graph.Facts{Source: f.Source, Mappings: f.Mappings, Exclusions: f.Exclusions, Friendships: f.Friendships}}}
	for classes := range slices.Chunk(f.Classes, partItems) {
		facts = append(facts, part{Facts: &graph.Facts{Classes: classes}})
	}
	for questions := range slices.Chunk(f.Questions, partItems) {
		facts = append(facts, part{Facts: &graph.Facts{Questions: questions}})
	}
	for users := range slices.Chunk(f.Users, 10*partItems) {
		facts = append(facts, part{Facts: &graph.Facts{Users: users}})
	}
	for answers := range slices.Chunk(f.Answers, partItems) {
		texts := make([]string, len(answers))
		for i, a := range answers {
			texts[i] = a.Body
		}
		facts, bodies = append(facts, part{Facts: &graph.Facts{Answers: graph.WithoutBodies(answers)}}), append(bodies, part{Bodies: texts})
	}
	return facts, bodies
}

func joinFacts(parts []part) *graph.Facts {
	f := parts[0].Facts
	f.Classes = gather(parts, func(p part) []graph.Class { return p.Facts.Classes })
	f.Questions = gather(parts, func(p part) []graph.Question { return p.Facts.Questions })
	f.Users = gather(parts, func(p part) []graph.User { return p.Facts.Users })
	f.Answers = gather(parts, func(p part) []graph.Answer { return p.Facts.Answers })
	return f
}

func gather[T any](parts []part, field func(part) []T) []T {
	lists := make([][]T, len(parts))
	for i, p := range parts {
		lists[i] = field(p)
	}
	return slices.Concat(lists...)
}
