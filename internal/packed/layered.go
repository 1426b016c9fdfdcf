package packed

import (
	"slices"
	"unsafe"

	"healthlex/internal/persistent"
)

// Layered is an immutable sequence of lists, of which those that changed lately lie over the packed ones.
type Layered[N ~uint32, T any] struct {
	base    Lists[T]
	changed persistent.Map[N, []T] `mapped:"-"`
	length  int
}

// Layer returns some packed lists with no changes. Only such a value can be saved.
func Layer[N ~uint32, T any](base Lists[T]) Layered[N, T] {
	return Layered[N, T]{base: base, length: base.Len()}
}

// Len is one more than the highest number that has had a list.
func (l *Layered[N, T]) Len() int { return l.length }

// At returns one list, which must not be changed. A list past the last is empty.
func (l *Layered[N, T]) At(no N) []T {
	if l.changed.Len() > 0 {
		if list, changed := l.changed.Lookup(no); changed {
			return list
		}
	}
	return l.base.At(uint32(no))
}

// foldShare is the part of the lists, as a divisor, that may lie over the rest before all are packed again.
const foldShare = 4

// With returns the sequence with some lists replaced or added.
func (l *Layered[N, T]) With(lists map[N][]T) Layered[N, T] {
	next := *l
	for no := range lists {
		next.length = max(next.length, int(no)+1)
	}
	if foldShare*(l.changed.Len()+len(lists)) > l.base.Len() {
		return next.packedWith(lists)
	}
	for no, list := range lists {
		next.changed.Set(no, list)
	}
	return next
}

// Changes returns what With needs to make a later sequence of an earlier one.
func Changes[N ~uint32, T comparable](earlier, later *Layered[N, T]) map[N][]T {
	lists := map[N][]T{}
	note := func(no N) {
		if list := later.At(no); int(no) >= earlier.length || !slices.Equal(list, earlier.At(no)) {
			lists[no] = list
		}
	}
	if unsafe.SliceData(earlier.base.ends) == unsafe.SliceData(later.base.ends) {
		for no := range later.changed.Keys() {
			note(no)
		}
		return lists
	}
	for no := range N(later.length) {
		note(no)
	}
	return lists
}

// Packed returns the same sequence with nothing lying over it.
func (l *Layered[N, T]) Packed() Layered[N, T] {
	if l.changed.Len() == 0 {
		return *l
	}
	return l.packedWith(nil)
}

func (l *Layered[N, T]) packedWith(lists map[N][]T) Layered[N, T] {
	items := len(l.base.items)
	for _, list := range lists {
		items += len(list)
	}
	base := Lists[T]{items: make([]T, 0, items), ends: make([]uint32, 0, l.length)}
	for no := range N(l.length) {
		list, replaced := lists[no]
		if !replaced {
			list = l.At(no)
		}
		base.Add(list...)
	}
	return Layer[N](base)
}
