// Package packed keeps many short lists in two arrays, which costs the garbage collector nothing.
package packed

// Lists is a sequence of lists packed into one slice: a word's postings, or a
// term's words. The zero value holds none.
type Lists[T any] struct {
	items []T
	ends  []uint32
}

// Len returns the number of lists.
func (l *Lists[T]) Len() int { return len(l.ends) }

// Add appends a list.
func (l *Lists[T]) Add(items ...T) {
	l.items = append(l.items, items...)
	l.ends = append(l.ends, uint32(len(l.items)))
}

// At returns one list, not a copy of it. A list past the last is empty.
func (l *Lists[T]) At(no uint32) []T {
	if int(no) >= len(l.ends) {
		return nil
	}
	return l.Across(no, no+1)
}

// Across returns as one the lists from a number up to, and not including, another.
func (l *Lists[T]) Across(from, to uint32) []T {
	end := l.Start(to)
	return l.items[l.Start(from):end:end]
}

// All returns every list as one.
func (l *Lists[T]) All() []T { return l.items }

// Start is how many items come before a list. The number may be Len.
func (l *Lists[T]) Start(no uint32) uint32 {
	if no == 0 {
		return 0
	}
	return l.ends[no-1]
}

// Group makes n lists of what each adds, keeping the order within a list. It
// calls each twice, to count and then to fill, and so allocates no spare room.
func Group[T any](n int, each func(add func(list uint32, item T))) Lists[T] {
	next := make([]uint32, n)
	each(func(list uint32, _ T) { next[list]++ })
	var total uint32
	for list, count := range next {
		next[list] = total
		total += count
	}
	items := make([]T, total)
	each(func(list uint32, item T) {
		items[next[list]] = item
		next[list]++
	})
	return Lists[T]{items: items, ends: next}
}
