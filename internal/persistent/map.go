// Package persistent has a map whose copies are independent and share what they have in common,
// so that a small change to a large immutable value costs only the change.
package persistent

import (
	"hash/maphash"
	"iter"
	"slices"
)

// Map is a hash trie. The zero Map is empty, and assignment copies one. Any number of goroutines may read
// one copy while another copy is changed. Its values are shared, so a slice among them is replaced and never changed.
type Map[K comparable, V any] struct {
	root *node[K, V]
	size int
}

const (
	digitBits = 5
	// leafEntries is the most that a leaf holds while its keys' hashes have digits left to part them by.
	leafEntries = 8
)

// A node has either children or entries.
type node[K comparable, V any] struct {
	children *[1 << digitBits]*node[K, V]
	entries  []entry[K, V]
}

type entry[K comparable, V any] struct {
	key   K
	value V
}

var seed = maphash.MakeSeed()

func digit(hash uint64, depth int) uint64 { return hash >> (depth * digitBits) % (1 << digitBits) }

// Len counts the keys.
func (m Map[K, V]) Len() int { return m.size }

// Lookup returns a key's value, and whether it has one.
func (m Map[K, V]) Lookup(key K) (value V, found bool) {
	n := m.root
	if n != nil && n.children != nil {
		for hash, depth := maphash.Comparable(seed, key), 0; n != nil && n.children != nil; depth++ {
			n = n.children[digit(hash, depth)]
		}
	}
	for i := 0; n != nil && i < len(n.entries); i++ {
		if n.entries[i].key == key {
			return n.entries[i].value, true
		}
	}
	return value, false
}

// Get returns a key's value, or the zero value.
func (m Map[K, V]) Get(key K) V {
	value, _ := m.Lookup(key)
	return value
}

// Has reports whether a key has a value.
func (m Map[K, V]) Has(key K) bool {
	_, found := m.Lookup(key)
	return found
}

// Set gives a key a value.
func (m *Map[K, V]) Set(key K, value V) { m.replace(key, entry[K, V]{key, value}) }

// Delete takes a key out, if it is there.
func (m *Map[K, V]) Delete(key K) { m.replace(key) }

// Append adds items to the end of a key's list.
func Append[K comparable, T any](m *Map[K, []T], key K, items ...T) {
	m.Set(key, slices.Concat(m.Get(key), items))
}

func (m *Map[K, V]) replace(key K, with ...entry[K, V]) {
	m.root = m.root.edit(maphash.Comparable(seed, key), 0, func(entries []entry[K, V]) []entry[K, V] {
		edited := make([]entry[K, V], 0, len(entries)+len(with))
		for _, e := range entries {
			if e.key != key {
				edited = append(edited, e)
			}
		}
		m.size += len(edited) + len(with) - len(entries)
		return append(edited, with...)
	})
}

// edit copies the path to the leaf of a hash.
func (n *node[K, V]) edit(hash uint64, depth int, change func([]entry[K, V]) []entry[K, V]) *node[K, V] {
	switch {
	case n == nil:
		return newNode(change(nil), depth)
	case n.children == nil:
		return newNode(change(n.entries), depth)
	}
	children, d := *n.children, digit(hash, depth)
	children[d] = children[d].edit(hash, depth+1, change)
	return &node[K, V]{children: &children}
}

func newNode[K comparable, V any](entries []entry[K, V], depth int) *node[K, V] {
	switch {
	case len(entries) == 0:
		return nil
	case len(entries) <= leafEntries || depth*digitBits >= 64:
		return &node[K, V]{entries: entries}
	}
	var parted [1 << digitBits][]entry[K, V]
	for _, e := range entries {
		d := digit(maphash.Comparable(seed, e.key), depth)
		parted[d] = append(parted[d], e)
	}
	var children [1 << digitBits]*node[K, V]
	for d, own := range parted {
		children[d] = newNode(own, depth+1)
	}
	return &node[K, V]{children: &children}
}

// All yields the keys and values, in an order that differs between processes.
func (m Map[K, V]) All() iter.Seq2[K, V] {
	return func(yield func(K, V) bool) { m.root.each(yield) }
}

// Keys yields the keys, as All does.
func (m Map[K, V]) Keys() iter.Seq[K] {
	return func(yield func(K) bool) { m.root.each(func(key K, _ V) bool { return yield(key) }) }
}

func (n *node[K, V]) each(yield func(K, V) bool) bool {
	switch {
	case n == nil:
		return true
	case n.children != nil:
		return !slices.ContainsFunc(n.children[:], func(child *node[K, V]) bool { return !child.each(yield) })
	}
	return !slices.ContainsFunc(n.entries, func(e entry[K, V]) bool { return !yield(e.key, e.value) })
}
