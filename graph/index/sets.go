package index

import (
	"cmp"
	"slices"
)

// sortedSet sorts a list in place and drops its repeats.
func sortedSet[T cmp.Ordered](list []T) []T {
	slices.Sort(list)
	return slices.Compact(list)
}

// unite returns what either of two sorted lists holds. The result may be one of them, and must not be changed.
func unite[T cmp.Ordered](a, b []T) []T {
	switch {
	case len(a) == 0:
		return b
	case len(b) == 0:
		return a
	}
	all := make([]T, 0, len(a)+len(b))
	for _, item := range b {
		i, found := slices.BinarySearch(a, item)
		if all, a = append(all, a[:i]...), a[i:]; !found {
			all = append(all, item)
		}
	}
	return append(all, a...)
}

// intersect returns what all the sorted lists hold, in time that follows the
// shortest. The result may be one of the lists, and must not be changed.
func intersect[T cmp.Ordered](lists [][]T) []T {
	if len(lists) == 0 {
		return nil
	}
	slices.SortFunc(lists, func(a, b []T) int { return len(a) - len(b) })
	common := lists[0]
	for _, list := range lists[1:] {
		var kept []T
		for _, item := range common {
			i, found := slices.BinarySearch(list, item)
			if list = list[i:]; found {
				kept = append(kept, item)
			}
		}
		common = kept
	}
	return common
}

// best keeps the n first items, in the order of compare, of those offered.
type best[T any] struct {
	n       int
	compare func(a, b T) int
	items   []T
}

// admits reports whether offer would keep an item.
func (b *best[T]) admits(item T) bool {
	return len(b.items) < b.n || b.n > 0 && b.compare(item, b.items[b.n-1]) < 0
}

func (b *best[T]) offer(item T) {
	if b.admits(item) {
		b.items = b.items[:min(len(b.items), b.n-1)]
		i, _ := slices.BinarySearchFunc(b.items, item, b.compare)
		b.items = slices.Insert(b.items, i, item)
	}
}

// subtract returns what a sorted list holds and another does not.
func subtract[T cmp.Ordered](list, gone []T) []T {
	kept := make([]T, 0, len(list))
	for _, item := range gone {
		i, found := slices.BinarySearch(list, item)
		if kept, list = append(kept, list[:i]...), list[i:]; found {
			list = list[1:]
		}
	}
	return append(kept, list...)
}

func upTo[N ~uint32](n int) []N {
	numbers := make([]N, n)
	for i := range numbers {
		numbers[i] = N(i)
	}
	return numbers
}
