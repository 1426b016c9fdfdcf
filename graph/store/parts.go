package store

// A record is stored as a run of HealthlexPart nodes, each a zstd frame of one
// gob value. Parts never change: a new version gets a new key.

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"sync"

	"github.com/klauspost/compress/zstd"

	"healthlex/graph"
	"healthlex/graph/release"
	"healthlex/internal/bolt"
	"healthlex/internal/parallel"
)

// part holds a slice of one record, in the field for the record's kind.
type part struct {
	Facts      *graph.Facts
	Bodies     []string
	Candidates []graph.Candidate
	Clustering *graph.Clustering
	Experts    *graph.Experts
	Release    *release.Vocabulary
	Entry      *Entry
}

// ErrReplaced means that a record was replaced while it was being read.
var ErrReplaced = errors.New("HealthlexPart nodes are missing: if a load has just run, try again, and otherwise restore a backup")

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

// readParts returns the parts of a record from one number up to, and without, another.
func (s *Store) readParts(ctx context.Context, ref recordRef, first, end int) ([]part, error) {
	rows, err := s.db.Query(ctx, `UNWIND range($first, $end - 1) AS n MATCH (p:HealthlexPart {record: $key, n: n}) RETURN p.data ORDER BY n`,
		bolt.Params{"key": ref.Key, "first": first, "end": end})
	if err == nil && len(rows) != end-first {
		err = ErrReplaced
	}
	if err != nil {
		return nil, fmt.Errorf("read %s %s: %w", ref.Kind, ref.Name, err)
	}
	parts := make([]part, len(rows))
	return parts, parallel.Try(ctx, len(parts), func(i int) error { return ref.damaged(parts[i].decode(bolt.Column[[]byte](rows[i], 0))) })
}

func (s *Store) readRecord(ctx context.Context, ref recordRef) ([]part, error) {
	return s.readParts(ctx, ref, 0, ref.Parts)
}

func (ref recordRef) damaged(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s %s is damaged; restore a backup: %w", ref.Kind, ref.Name, err)
}

func encodeParts(ctx context.Context, parts []part) ([][]byte, error) {
	data := make([][]byte, len(parts))
	return data, parallel.Try(ctx, len(parts), func(i int) (err error) {
		data[i], err = parts[i].encode()
		return err
	})
}

// writeBytes is about how much of a record one transaction writes.
const writeBytes = 2 << 20

// writeRecord stores a record that nothing refers to yet.
func (w *Writer) writeRecord(ctx context.Context, name recordName, key string, parts []part) (recordRef, error) {
	data, err := encodeParts(ctx, parts)
	if err != nil {
		return recordRef{}, err
	}
	ref := recordRef{Kind: name.kind, Name: name.name, Key: key, Parts: len(data)}
	if w.draft != nil {
		w.draft.addParts(ref.Key, data)
		return ref, nil
	}
	for first, end := 0, 0; first < len(data); first = end {
		for size := 0; end < len(data) && size < writeBytes; end++ {
			size += len(data[end])
		}
		err := w.db.Exec(ctx, `UNWIND range(0, size($data) - 1) AS i CREATE (:HealthlexPart {record: $key, n: $first + i, data: $data[i]})`,
			bolt.Params{"key": ref.Key, "first": first, "data": data[first:end]})
		if err != nil {
			return ref, err
		}
	}
	return ref, nil
}

// sweepParts deletes replaced records, and those that a killed load left.
func sweepParts(ctx context.Context, tx bolt.Tx, keep State) error {
	keys := []string{keep.Journal.Key}
	for _, ref := range keep.Records {
		keys = append(keys, ref.Key)
	}
	return tx.Exec(ctx, `MATCH (p:HealthlexPart) WHERE NOT p.record IN $keys DELETE p`, bolt.Params{"keys": keys})
}
