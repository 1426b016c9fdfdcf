package directory

import (
	"encoding/binary"
	"errors"
	"math/bits"
	"slices"
)

// shardEntries is the mean size of a shard.
const shardEntries = 1000

// table gathers entries, each a key above an item of width bits. Keeping them
// apart by the key's first byte makes each list quick to sort.
type table struct {
	width   int
	entries [256][]uint64
}

func newTable(items int) *table { return &table{width: bits.Len(uint(items))} }

func (t *table) add(key Key, item Item) {
	list, entry := &t.entries[key>>24], uint64(key)<<t.width|uint64(item)
	if n := len(*list); n == 0 || (*list)[n-1] != entry { // which spares nearly all repeats
		*list = append(*list, entry)
	}
}

// ShardOf returns which of some shards holds a key. It rises with the key.
func ShardOf(key Key, shards int) int { return int(uint64(key) * uint64(shards) >> 32) }

// shards encodes each as the width, and then the differences of its sorted entries as varints.
func (t *table) shards() [][]byte {
	total := 0
	for i := range t.entries {
		slices.Sort(t.entries[i])
		t.entries[i] = slices.Compact(t.entries[i])
		total += len(t.entries[i])
	}
	shards := make([][]byte, (total+shardEntries-1)/shardEntries)
	last := make([]uint64, len(shards))
	for i := range shards {
		shards[i] = append(make([]byte, 0, 4*shardEntries), byte(t.width))
	}
	for _, entries := range t.entries {
		for _, entry := range entries {
			i := ShardOf(Key(entry>>t.width), len(shards))
			shards[i], last[i] = binary.AppendUvarint(shards[i], entry-last[i]), entry
		}
	}
	return shards
}

// Shard is an opened part of a directory.
type Shard struct {
	width   byte
	entries []uint64
}

var errDamaged = errors.New("found no shard of a directory")

// Open decodes a shard.
func Open(data []byte) (Shard, error) {
	if len(data) == 0 {
		return Shard{}, errDamaged
	}
	s, entry := Shard{width: data[0], entries: make([]uint64, 0, shardEntries)}, uint64(0)
	for data = data[1:]; len(data) > 0; {
		step, n := binary.Uvarint(data)
		if n <= 0 {
			return Shard{}, errDamaged
		}
		entry, data = entry+step, data[n:]
		s.entries = append(s.entries, entry)
	}
	return s, nil
}

// Items returns, in order, those under a key.
func (s Shard) Items(key Key) (items []Item) {
	first := uint64(key) << s.width
	for i, _ := slices.BinarySearch(s.entries, first); i < len(s.entries) && s.entries[i]>>s.width == uint64(key); i++ {
		items = append(items, Item(s.entries[i]-first))
	}
	return items
}
