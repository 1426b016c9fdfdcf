package vocabulary

import (
	"iter"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"
)

// lookup finds classes by a string in eight bytes an entry: the string's hash
// above the class number, sorted. Hashes collide, so callers check each class.
type lookup []uint64

func entryFor(hash uint64, class classNo) uint64 { return hash&^(1<<32-1) | uint64(class) }

func (l *lookup) add(key string, class classNo) {
	*l = append(*l, entryFor(xxh3.HashString(key), class))
}

func (l *lookup) seal() {
	slices.Sort(*l)
	*l = slices.Clone(slices.Compact(*l))
}

// find yields, in order, the classes that may have the key.
func (l lookup) find(key string) iter.Seq[classNo] { return l.findHash(xxh3.HashString(key)) }

func (l lookup) findHash(hash uint64) iter.Seq[classNo] {
	return func(yield func(classNo) bool) {
		bits := entryFor(hash, 0)
		i, _ := slices.BinarySearch(l, bits)
		for i < len(l) && l[i]>>32 == bits>>32 && yield(classNo(l[i])) {
			i++
		}
	}
}

// mayHave reports whether any class may have a code, in any letter case.
func (l lookup) mayHave(code string) bool {
	for range l.find(strings.ToLower(code)) {
		return true
	}
	return false
}

// with returns a lookup with the entries of another too, whose classes are numbered from first.
func (l lookup) with(later lookup, first classNo) lookup {
	if len(later) == 0 {
		return l
	}
	all := make(lookup, 0, len(l)+len(later))
	for _, e := range later {
		i, _ := slices.BinarySearch(l, e+uint64(first))
		all, l = append(append(all, l[:i]...), e+uint64(first)), l[i:]
	}
	return append(all, l...)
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
