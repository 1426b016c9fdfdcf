package vocabulary

import (
	"iter"
	"slices"

	"github.com/zeebo/xxh3"
)

// lookup finds classes by a string in eight bytes an entry: the string's hash
// above the class number, sorted. Hashes collide, so callers check each class.
type lookup []uint64

func hashBits(key string) uint64 { return xxh3.HashString(key) &^ (1<<32 - 1) }

func (l *lookup) add(key string, class classNo) { *l = append(*l, hashBits(key)|uint64(class)) }

func (l *lookup) seal() {
	slices.Sort(*l)
	*l = slices.Clone(slices.Compact(*l))
}

// find yields, in order, the classes that may have the key.
func (l lookup) find(key string) iter.Seq[classNo] {
	return func(yield func(classNo) bool) {
		bits := hashBits(key)
		i, _ := slices.BinarySearch(l, bits)
		for i < len(l) && l[i]>>32 == bits>>32 && yield(classNo(l[i])) {
			i++
		}
	}
}

// set is quick for the few dozen items that most walks meet, and takes a map only beyond those.
type set[T comparable] struct {
	few  [64]T
	n    int
	more map[T]bool
}

// add reports whether the item is new.
func (s *set[T]) add(item T) bool {
	switch {
	case slices.Contains(s.few[:s.n], item) || s.more[item]:
		return false
	case s.n < len(s.few):
		s.few[s.n] = item
		s.n++
	case s.more == nil:
		s.more = map[T]bool{item: true}
	default:
		s.more[item] = true
	}
	return true
}
