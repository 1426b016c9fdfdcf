package store

// A record is stored as a run of HealthlexPart nodes, each a zstd frame of one
// gob value or, in a directory, a shard. Parts never change: a new version gets a new key.

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/gob"
	"errors"
	"fmt"
	"runtime"
	"sync"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/sync/errgroup"

	"healthlex/graph"
)

// part holds a slice of one record, in the field for the record's kind.
type part struct {
	Facts      *graph.Facts
	Bodies     []string
	Words      []string
	Candidates []graph.Candidate
	Clustering *graph.Clustering
	Experts    *graph.Experts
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

// onEveryCore calls work with each number below n.
func onEveryCore(n int, work func(int) error) error {
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i := range n {
		workers.Go(func() error { return work(i) })
	}
	return workers.Wait()
}

// readData returns what some parts of a record hold, in the order of their numbers.
func (s *Store) readData(ctx context.Context, ref recordRef, numbers []int) ([][]byte, error) {
	if len(numbers) == 0 {
		return nil, nil
	}
	rows, err := s.query(ctx, `UNWIND $numbers AS n MATCH (p:HealthlexPart {record: $key, n: n}) RETURN p.data ORDER BY n`,
		params{"key": ref.Key, "numbers": numbers})
	if err == nil && len(rows) != len(numbers) {
		err = ErrReplaced
	}
	if err != nil {
		return nil, fmt.Errorf("read %s %s: %w", ref.Kind, ref.Name, err)
	}
	data := make([][]byte, len(rows))
	for i, row := range rows {
		data[i] = column[[]byte](row, 0)
	}
	return data, nil
}

func (s *Store) readParts(ctx context.Context, ref recordRef, numbers []int) ([]part, error) {
	data, err := s.readData(ctx, ref, numbers)
	if err != nil {
		return nil, err
	}
	parts := make([]part, len(data))
	return parts, onEveryCore(len(parts), func(i int) error { return ref.damaged(parts[i].decode(data[i])) })
}

func (s *Store) readRecord(ctx context.Context, ref recordRef) ([]part, error) {
	return s.readParts(ctx, ref, upTo[int](ref.Parts))
}

func (ref recordRef) damaged(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s %s is damaged; restore a backup: %w", ref.Kind, ref.Name, err)
}

func encodeParts(parts []part) ([][]byte, error) {
	data := make([][]byte, len(parts))
	return data, onEveryCore(len(parts), func(i int) (err error) {
		data[i], err = parts[i].encode()
		return err
	})
}

// writeBytes is about how much of a record one transaction writes.
const writeBytes = 2 << 20

// writeRecord stores a record that nothing refers to yet.
func (w *Writer) writeRecord(ctx context.Context, name recordName, data [][]byte) (recordRef, error) {
	ref := recordRef{Kind: name.kind, Name: name.name, Key: rand.Text(), Parts: len(data)}
	for first, end := 0, 0; first < len(data); first = end {
		for size := 0; end < len(data) && size < writeBytes; end++ {
			size += len(data[end])
		}
		err := w.write(ctx, func(tx transaction) error {
			return tx.exec(ctx, `UNWIND range(0, size($data) - 1) AS i CREATE (:HealthlexPart {record: $key, n: $first + i, data: $data[i]})`,
				params{"key": ref.Key, "first": first, "data": data[first:end]})
		})
		if err != nil {
			return ref, err
		}
	}
	return ref, nil
}

// sweepParts deletes replaced records, and those that a killed load left.
func (tx transaction) sweepParts(ctx context.Context, keep []recordRef) error {
	keys := make([]string, len(keep))
	for i, ref := range keep {
		keys[i] = ref.Key
	}
	return tx.exec(ctx, `MATCH (p:HealthlexPart) WHERE NOT p.record IN $keys DELETE p`, params{"keys": keys})
}
