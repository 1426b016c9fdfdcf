package embedding

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
)

// cellsInMemory is how many cells are summed at a time: about 150 MB.
const cellsInMemory = 4 << 20

// cell is how often words a and b, a <= b, stand near each other; a meeting at
// distance d counts 1/d.
type cell struct {
	a, b  int32
	count float32
}

// cellSums holds counts under the key a<<32 | b.
type cellSums map[uint64]float32

func (s cellSums) add(a, b int32, count float32) { s[uint64(min(a, b))<<32|uint64(max(a, b))] += count }

// scramble gives keys an order that is fixed and unrelated to their words.
func scramble(key uint64) uint64 { return (*splitMix)(&key).next() }

// drain empties s and returns its cells in scrambled order, split into shards
// by the same rule on every call.
func (s cellSums) drain(shards int) [][]cell {
	keys := slices.SortedFunc(maps.Keys(s), func(a, b uint64) int { return cmp.Compare(scramble(a), scramble(b)) })
	split := make([][]cell, shards)
	for _, key := range keys {
		shard := below(scramble(key), shards)
		split[shard] = append(split[shard], cell{int32(key >> 32), int32(key), s[key]})
	}
	clear(s)
	return split
}

// countCells writes the co-occurrence matrix to out, scrambled. Whenever
// inMemory cells have been summed they are spilled to disk in shards, and each
// shard's spills are summed afterwards.
func countCells(ctx context.Context, corpus *Corpus, window, inMemory int, out *spool[cell]) (err error) {
	spills, err := newSpool[cell]()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, spills.close()) }()
	n := len(corpus.Words)
	shards := 1 + min(corpus.Tokens*window, n*n/2)/inMemory
	if err := spillCells(ctx, corpus, window, inMemory, shards, spills); err != nil {
		return err
	}
	sums := cellSums{}
	var spill []cell
	for shard := range shards {
		for chunk := shard; chunk < spills.chunks(); chunk += shards {
			if err := cmp.Or(ctx.Err(), spills.read(chunk, &spill)); err != nil {
				return err
			}
			for _, c := range spill {
				sums.add(c.a, c.b, c.count)
			}
		}
		for chunk := range slices.Chunk(sums.drain(1)[0], chunkTokens) {
			if err := out.add(chunk); err != nil {
				return err
			}
		}
	}
	return nil
}

// spillCells writes partial sums; chunk i of spills belongs to shard i%shards.
func spillCells(ctx context.Context, corpus *Corpus, window, inMemory, shards int, spills *spool[cell]) error {
	sums, unknown := cellSums{}, int32(len(corpus.Words))
	var failure error
	spill := func() {
		for _, shard := range sums.drain(shards) {
			failure = cmp.Or(failure, spills.add(shard))
		}
	}
	err := corpus.Each(ctx, func(sentence []int32) {
		for i, a := range sentence {
			for d, b := range sentence[i+1 : min(i+1+window, len(sentence))] {
				if a != unknown && b != unknown {
					sums.add(a, b, 1/float32(d+1))
				}
			}
			if len(sums) >= inMemory {
				spill()
			}
		}
	})
	if err != nil {
		return err
	}
	spill()
	return failure
}
