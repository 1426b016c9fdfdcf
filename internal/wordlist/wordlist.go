// Package wordlist holds the words of an index: sorted, numbered and packed,
// with look-up by spelling, by prefix and by edit distance.
package wordlist

import (
	"slices"
	"sort"
	"strings"
)

// List is an immutable set of words, numbered from zero in byte order. Words
// that share a prefix therefore have consecutive numbers.
type List struct {
	letters string
	ends    []uint32 // ends[no] is the byte offset in letters after word no
}

// Len returns the number of words.
func (l List) Len() int { return len(l.ends) }

// Word returns the word with a number.
func (l List) Word(no uint32) string {
	if no == 0 {
		return l.letters[:l.ends[0]]
	}
	return l.letters[l.ends[no-1]:l.ends[no]]
}

// Find returns a word's number.
func (l List) Find(word string) (no uint32, ok bool) {
	no = l.firstFrom(word)
	return no, int(no) < l.Len() && l.Word(no) == word
}

// Span is the words numbered From up to, and not including, To.
type Span struct{ From, To uint32 }

// Empty reports whether the span holds no word.
func (s Span) Empty() bool { return s.From == s.To }

// WithPrefix returns the words that start with prefix.
func (l List) WithPrefix(prefix string) Span {
	from := l.firstFrom(prefix)
	return Span{from, l.skipPrefix(from, prefix)}
}

func (l List) firstFrom(word string) uint32 {
	return uint32(sort.Search(l.Len(), func(no int) bool { return l.Word(uint32(no)) >= word }))
}

// skipPrefix returns the first word at or after from that lacks the prefix.
// It gallops, because most prefixes have few words.
func (l List) skipPrefix(from uint32, prefix string) uint32 {
	start, step := int(from), 1
	for start+step <= l.Len() && strings.HasPrefix(l.Word(uint32(start+step-1)), prefix) {
		start += step
		step *= 2
	}
	return uint32(start + sort.Search(min(step-1, l.Len()-start), func(i int) bool {
		return !strings.HasPrefix(l.Word(uint32(start+i)), prefix)
	}))
}

// Builder collects words. Its zero value is ready for use.
type Builder struct {
	drafts map[string]uint32
	words  []string
}

// Add returns the word's draft number: words count from zero as they first come.
func (b *Builder) Add(word string) uint32 {
	draft, ok := b.drafts[word]
	if !ok {
		if b.drafts == nil {
			b.drafts = map[string]uint32{}
		}
		draft = uint32(len(b.words))
		b.drafts[word] = draft
		b.words = append(b.words, word)
	}
	return draft
}

// Build returns the list, and for each draft number the word's number in it.
func (b *Builder) Build() (list List, numbers []uint32) {
	sorted := slices.Clone(b.words)
	slices.Sort(sorted)
	list = List{letters: strings.Join(sorted, ""), ends: make([]uint32, len(sorted))}
	numbers = make([]uint32, len(sorted))
	var end uint32
	for no, word := range sorted {
		end += uint32(len(word))
		list.ends[no] = end
		numbers[b.drafts[word]] = uint32(no)
	}
	return list, numbers
}
