package wordlist

import "healthlex/internal/english"

// This file finds the words within a few edits of a typed one. An edit inserts,
// drops or replaces a byte, or swaps two neighbours (optimal string alignment).
// The sorted list is walked as a trie, with one row of the distance table for
// each letter, after Shang and Merrett, "Tries for approximate string matching"
// (1996). The first letter must be right: it seldom is not, and that leaves a
// twentieth of the walk.

const maxTyped = english.LongestRespelt

// Neighbour is a word, or the start of some words, near a typed one.
type Neighbour struct {
	Text  string
	Words Span
	Edits int
}

// Tolerance returns how many edits leave a word still recognisable: none below
// four letters or outside ASCII, one below seven, else two.
func Tolerance(typed string) int {
	switch {
	case !english.TypedQuery.MayRespell(typed):
		return 0
	case len(typed) < 7:
		return 1
	}
	return 2
}

// Near returns, in order, the words at most maxEdits from typed.
func (l List) Near(typed string, maxEdits int) []Neighbour {
	return l.walk(typed, maxEdits, false)
}

// NearPrefixes returns, in order, the starts of words that are at most
// maxEdits from typed. It leaves out those that extend another.
func (l List) NearPrefixes(typed string, maxEdits int) []Neighbour {
	return l.walk(typed, maxEdits, true)
}

func (l List) walk(typed string, maxEdits int, prefixes bool) []Neighbour {
	if typed == "" || len(typed) > maxTyped {
		return nil
	}
	var found []Neighbour
	table := newDistances(typed, maxEdits)
	span := l.WithPrefix(typed[:1])
	for no := span.From; no < span.To; {
		word := l.Word(no)
		table.rewind(word)
		alive, near := true, false
		for alive && len(table.path) < len(word) && !near {
			alive = table.extend(word) <= maxEdits
			near = table.edits() <= maxEdits && (prefixes || len(table.path) == len(word))
		}
		next := no + 1
		if !alive || near && prefixes {
			next = l.skipPrefix(no, table.path)
		}
		if near {
			found = append(found, Neighbour{table.path, Span{no, next}, table.edits()})
		}
		no = next
	}
	return found
}

// distances is the table of edit distances between the prefixes of path (rows)
// and those of typed (columns).
type distances struct {
	typed, path string
	rows        [][maxTyped + 1]uint8
}

func newDistances(typed string, maxEdits int) *distances {
	d := &distances{typed: typed, rows: make([][maxTyped + 1]uint8, len(typed)+maxEdits+2)}
	for column := range d.rows[0] {
		d.rows[0][column] = uint8(column)
	}
	return d
}

// rewind keeps the rows that word shares with the path.
func (d *distances) rewind(word string) {
	shared := 0
	for shared < len(d.path) && shared < len(word) && d.path[shared] == word[shared] {
		shared++
	}
	d.path = word[:shared]
}

// extend adds the next letter of word to the path, and returns the fewest
// edits that any word on that path can need.
func (d *distances) extend(word string) int {
	n := len(d.path) + 1
	d.path = word[:n]
	row, above := &d.rows[n], &d.rows[n-1]
	row[0] = uint8(n)
	least := row[0]
	for i := 1; i <= len(d.typed); i++ {
		cost := above[i-1]
		if d.typed[i-1] != word[n-1] {
			cost = min(cost, above[i], row[i-1]) + 1
			if i > 1 && n > 1 && d.typed[i-1] == word[n-2] && d.typed[i-2] == word[n-1] {
				cost = min(cost, d.rows[n-2][i-2]+1)
			}
		}
		row[i] = cost
		least = min(least, cost)
	}
	return int(least)
}

func (d *distances) edits() int { return int(d.rows[len(d.path)][len(d.typed)]) }
