package wordlist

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

// At returns one list, not a copy of it.
func (l *Lists[T]) At(no uint32) []T { return l.Across(Span{no, no + 1}) }

// Across returns consecutive lists as one.
func (l *Lists[T]) Across(span Span) []T {
	from, to := l.start(span.From), l.start(span.To)
	return l.items[from:to:to]
}

func (l *Lists[T]) start(no uint32) uint32 {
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
