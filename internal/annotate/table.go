package annotate

import "math/bits"

// mix spreads the bits of a hash (the finaliser of SplitMix64).
func mix(h uint64) uint64 {
	h = (h ^ h>>30) * 0xBF58476D1CE4E5B9
	h = (h ^ h>>27) * 0x94D049BB133111EB
	return h ^ h>>31
}

// hashBase is the base of the polynomial in hashOf.
const hashBase = 0x9E3779B97F4A7C15

// hashOf is a polynomial, so the hash of two strings joined follows from theirs.
func hashOf[T string | []byte](s T) uint64 {
	var h uint64
	for i := range len(s) {
		h = h*hashBase + uint64(s[i])
	}
	return h
}

// among maps a mixed key to one of n places, by its high bits.
func among(key uint64, n int) uint64 {
	place, _ := bits.Mul64(key, uint64(n))
	return place
}

// table is an immutable multimap from mixed keys. A key's high bits choose its
// bucket and only its low 32 are kept, so about one lookup in two billion finds
// another key's value.
type table[V any] struct {
	slots  []slot[V]
	starts []uint32 // of each bucket in slots, and the end of the last
}

type slot[V any] struct {
	value V
	check uint32
}

type keyed[V any] struct {
	key   uint64
	value V
}

// newTable keeps the values of one key in the order given.
func newTable[V any](items []keyed[V]) table[V] {
	buckets := len(items)/2 + 1
	t := table[V]{slots: make([]slot[V], len(items)), starts: make([]uint32, buckets+1)}
	for _, item := range items {
		t.starts[among(item.key, buckets)]++
	}
	for i := range buckets {
		t.starts[i+1] += t.starts[i]
	}
	for i := len(items) - 1; i >= 0; i-- {
		start := &t.starts[among(items[i].key, buckets)]
		*start--
		t.slots[*start] = slot[V]{items[i].value, uint32(items[i].key)}
	}
	return t
}

func (t *table[V]) bucket(i uint64) []slot[V] { return t.slots[t.starts[i]:t.starts[i+1]] }

// appendAll appends the values under key to dst.
func (t *table[V]) appendAll(dst []V, key uint64) []V {
	if len(t.slots) == 0 {
		return dst
	}
	for _, s := range t.bucket(among(key, len(t.starts)-1)) {
		if s.check == uint32(key) {
			dst = append(dst, s.value)
		}
	}
	return dst
}

// filter is a Bloom filter of mixed keys that reads one word of memory a query.
type filter []uint64

const filterBitsPerKey = 10

func newFilter(keys []uint64) filter {
	f := make(filter, len(keys)*filterBitsPerKey/64+1)
	for _, key := range keys {
		f[among(key, len(f))] |= filterMask(key)
	}
	return f
}

func filterMask(key uint64) uint64 { return 1<<(key&63) | 1<<(key>>6&63) | 1<<(key>>12&63) }

func (f filter) mayHold(key uint64) bool {
	mask := filterMask(key)
	return len(f) > 0 && f[among(key, len(f))]&mask == mask
}
