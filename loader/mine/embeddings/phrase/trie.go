package phrase

import (
	"context"
	"maps"
	"slices"

	"healthlex/internal/progress"
	"healthlex/loader/mine/embeddings/embedding"
)

const (
	// maxWords is the length of the longest phrase.
	maxWords = 5
	// maxCounters bounds the runs of one length that are counted at a time.
	// Past it the rarest are dropped, so a count may come out too low.
	maxCounters = 8 << 20
	// none is no run, and no unit.
	none = -1
)

// run is a sequence of words that reaches the minimum count within clauses.
type run struct {
	// prefix is the run without its last word and suffix without its first.
	// Both are none for a single word.
	prefix, suffix int32
	last, unit     int32
	count          int
	// opening and closing count the occurrences at each end of a clause.
	opening, closing int
}

// trie holds the runs. The first are the corpus's words, under their own numbers.
type trie struct {
	runs []run
	next map[edge]int32
	// unknown and pause are word numbers; pause is none if it is rare.
	unknown, pause int32
}

// edge is a run in the high half, and a word that follows it in the low.
type edge uint64

func newEdge(from, word int32) edge { return edge(from)<<32 | edge(word) }

// countRuns makes one pass for each length, and counts a run only where both
// its shorter runs are frequent (Agrawal and Srikant's Apriori).
func countRuns(ctx context.Context, corpus *embedding.Corpus, minCount int, watch progress.Func) (*trie, error) {
	t := &trie{next: map[edge]int32{}, unknown: int32(len(corpus.Words)), pause: int32(slices.Index(corpus.Words, Pause))}
	for word, count := range corpus.Counts {
		t.runs = append(t.runs, run{prefix: none, suffix: none, last: int32(word), unit: none, count: count})
	}
	for length := 1; length <= maxWords; length++ {
		counts, floor := map[edge]int{}, 0
		err := corpus.Each(ctx, func(words []int32) {
			t.countExtensions(counts, words, length)
			for len(counts) > maxCounters {
				floor++
				maps.DeleteFunc(counts, func(_ edge, count int) bool { return count <= floor })
			}
		})
		if err != nil {
			return nil, err
		}
		maps.DeleteFunc(counts, func(_ edge, count int) bool { return count < minCount })
		for _, e := range slices.Sorted(maps.Keys(counts)) {
			t.add(e, counts[e])
		}
		watch.Tell(int64(length), maxWords)
	}
	return t, nil
}

// countExtensions counts the word after each run of a length, and notes where
// those runs stand in their clauses.
func (t *trie) countExtensions(counts map[edge]int, words []int32, length int) {
	before := int32(none)
	for start, end := 0, length; end <= len(words); start, end = start+1, end+1 {
		no := t.find(words[start:end])
		if no != none {
			if before != none && length < maxWords {
				counts[newEdge(before, words[end-1])]++
			}
			if start == 0 || words[start-1] == t.pause {
				t.runs[no].opening++
			}
			if end == len(words) || words[end] == t.pause {
				t.runs[no].closing++
			}
		}
		before = no
	}
}

func (t *trie) add(e edge, count int) {
	prefix, last := int32(e>>32), int32(e)
	suffix := last
	if shorter := t.runs[prefix].suffix; shorter != none {
		var ok bool
		if suffix, ok = t.next[newEdge(shorter, last)]; !ok {
			return
		}
	}
	t.next[e] = int32(len(t.runs))
	t.runs = append(t.runs, run{prefix: prefix, suffix: suffix, last: last, unit: none, count: count})
}

// find returns the run of some words, or none.
func (t *trie) find(words []int32) int32 {
	no := words[0]
	if no == t.unknown || no == t.pause {
		return none
	}
	for _, word := range words[1:] {
		var ok bool
		if no, ok = t.next[newEdge(no, word)]; !ok {
			return none
		}
	}
	return no
}

func (t *trie) words(no int32) []int32 {
	var words []int32
	for ; no != none; no = t.runs[no].prefix {
		words = append(words, t.runs[no].last)
	}
	slices.Reverse(words)
	return words
}

// unitsAt appends the units that start at words[start], the shortest first.
func (t *trie) unitsAt(found []Occurrence, words []int32, start int) []Occurrence {
	no, ok := words[start], words[start] != t.unknown
	for end := start + 1; ok; end++ {
		if unit := t.runs[no].unit; unit != none {
			found = append(found, Occurrence{unit, start, end})
		}
		if end == len(words) {
			break
		}
		no, ok = t.next[newEdge(no, words[end])]
	}
	return found
}
