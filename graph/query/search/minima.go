package search

import (
	"iter"
	"slices"
)

const fanOut = 16

// minima is a list of term numbers under a tree of their minima. Level 0 is the
// list; each entry of a higher level is the least of fanOut entries below it.
type minima [][]uint32

func newMinima(list []uint32) minima {
	levels := minima{list}
	for len(list) > fanOut {
		above := make([]uint32, 0, (len(list)+fanOut-1)/fanOut)
		for block := range slices.Chunk(list, fanOut) {
			above = append(above, slices.Min(block))
		}
		levels, list = append(levels, above), above
	}
	return levels
}

// A stretch is the positions of the list from from up to, and not including, to.
type stretch struct{ from, to int }

// ascending yields the distinct wanted numbers in the stretches, least first,
// and reads little more of the list than the caller takes.
func (m minima) ascending(stretches []stretch, wanted func(uint32) bool) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		w := walk{tree: m, wanted: wanted, heap: make([]node, 0, 96)}
		for _, s := range stretches {
			w.cover(s)
		}
		for last := -1; len(w.heap) > 0; {
			switch n := w.pop(); {
			case n.level() > 0:
				below := n.level() - 1
				w.pushAll(below, n.position()*fanOut, min((n.position()+1)*fanOut, len(m[below])))
			case int(n.least()) != last:
				if last = int(n.least()); !yield(n.least()) {
					return
				}
			}
		}
	}
}

// A node of the tree packs its least number, its level and its position in the
// level, in that order of significance.
type node uint64

const positionBits = 29

func (n node) least() uint32 { return uint32(n >> 32) }
func (n node) level() int    { return int(uint32(n) >> positionBits) }
func (n node) position() int { return int(n & (1<<positionBits - 1)) }

// walk holds the nodes still to open as a binary heap. container/heap would
// allocate for each of them.
type walk struct {
	tree   minima
	wanted func(uint32) bool
	heap   []node
}

// cover pushes the fewest nodes that make up the stretch.
func (w *walk) cover(s stretch) {
	for level := 0; ; level++ {
		above := stretch{(s.from + fanOut - 1) / fanOut, s.to / fanOut}
		if level == len(w.tree)-1 || above.from >= above.to {
			w.pushAll(level, s.from, s.to)
			return
		}
		w.pushAll(level, s.from, above.from*fanOut)
		w.pushAll(level, above.to*fanOut, s.to)
		s = above
	}
}

func (w *walk) pushAll(level, from, to int) {
	for i, least := range w.tree[level][from:to] {
		if level > 0 || w.wanted(least) {
			w.push(node(least)<<32 | node(level)<<positionBits | node(from+i))
		}
	}
}

func (w *walk) push(n node) {
	at := len(w.heap)
	w.heap = append(w.heap, n)
	for ; at > 0 && w.heap[(at-1)/2] > n; at = (at - 1) / 2 {
		w.heap[at] = w.heap[(at-1)/2]
	}
	w.heap[at] = n
}

func (w *walk) pop() node {
	heap, end := w.heap, len(w.heap)-1
	top, moved, at := heap[0], heap[end], 0
	for child := 1; child < end; at, child = child, 2*child+1 {
		if child+1 < end && heap[child+1] < heap[child] {
			child++
		}
		if moved <= heap[child] {
			break
		}
		heap[at] = heap[child]
	}
	heap[at], w.heap = moved, heap[:end]
	return top
}
