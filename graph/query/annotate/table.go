package annotate

import (
	"iter"
	"math/bits"
)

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
// bucket and only its low 32 are kept, so about one lookup in 700 million finds
// another key's value.
type table[V any] struct {
	slots  []slot[V]
	starts []uint32 // of each bucket in slots, and the end of the last
}

type slot[V any] struct {
	value V
	check check
}

// check is the low half of a key, in a form that needs no padding beside a packed entry.
type check [2]uint16

func checkOf(key uint64) check { return check{uint16(key), uint16(key >> 16)} }

// bucketSlots is the mean size of a bucket. Fewer would cost memory, and more time.
const bucketSlots = 6

type keyed[V any] struct {
	key   uint64
	value V
}

// newTable keeps the values of one key in the order given.
func newTable[V any](items []keyed[V]) table[V] {
	buckets := len(items)/bucketSlots + 1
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
		t.slots[*start] = slot[V]{items[i].value, checkOf(items[i].key)}
	}
	return t
}

func (t *table[V]) bucket(i uint64) []slot[V] { return t.slots[t.starts[i]:t.starts[i+1]] }

// under yields the values of a key.
func (t *table[V]) under(key uint64) iter.Seq[V] {
	return func(yield func(V) bool) {
		if len(t.slots) == 0 {
			return
		}
		want, bucket := checkOf(key), t.bucket(among(key, len(t.starts)-1))
		for i := range bucket {
			if bucket[i].check == want && !yield(bucket[i].value) {
				return
			}
		}
	}
}

func (t *table[V]) has(key uint64) bool {
	for range t.under(key) {
		return true
	}
	return false
}

// filter is a Bloom filter of mixed keys that reads one word of memory a query.
type filter []uint64

const filterBitsPerKey = 10

// newFilter takes keys that may repeat. A first filter counts them, nearly enough.
func newFilter(keys []uint64) filter {
	_, distinct := filterFor(len(keys), keys)
	f, _ := filterFor(distinct, keys)
	return f
}

func filterFor(size int, keys []uint64) (f filter, added int) {
	f = make(filter, size*filterBitsPerKey/64+1)
	for _, key := range keys {
		if bits, mask := &f[among(key, len(f))], filterMask(key); *bits&mask != mask {
			*bits |= mask
			added++
		}
	}
	return f, added
}

func filterMask(key uint64) uint64 { return 1<<(key&63) | 1<<(key>>6&63) | 1<<(key>>12&63) }

func (f filter) mayHold(key uint64) bool {
	mask := filterMask(key)
	return len(f) > 0 && f[among(key, len(f))]&mask == mask
}
