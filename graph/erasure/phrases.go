package erasure

import (
	"slices"
	"strings"
)

// found says which posts have a phrase.
type found uint8

const (
	goes found = 1 << iota
	stays
)

// phrases finds many short texts in long ones. It compares their words' letters
// and not where words break, since taggers part "don't" and "IL-2" in their own ways.
type phrases struct {
	words func(string) []string
	keys  []string // in order
	found []found
}

func newPhrases(texts []string, words func(string) []string) *phrases {
	p := &phrases{words: words}
	slices.Sort(texts)
	for _, text := range slices.Compact(texts) {
		if key := p.key(text); key != "" {
			p.keys = append(p.keys, key)
		}
	}
	slices.Sort(p.keys)
	p.keys = slices.Compact(p.keys)
	p.found = make([]found, len(p.keys))
	return p
}

func (p *phrases) key(text string) string { return letters(strings.Join(p.words(text), "")) }

func letters(word string) string { return strings.ReplaceAll(word, "'", "") }

// find marks the phrases that start and end with a word of the post.
func (p *phrases) find(post string, as found) {
	if len(p.keys) == 0 {
		return
	}
	words := p.words(post)
	for i, word := range words {
		words[i] = letters(word)
	}
	rest := strings.Join(words, "")
	for i, first := range words {
		end, at := 0, 0
		for _, word := range words[i:] {
			end += len(word)
			skipped, whole := slices.BinarySearch(p.keys[at:], rest[:end])
			if at += skipped; at == len(p.keys) || !strings.HasPrefix(p.keys[at], rest[:end]) {
				break
			}
			if whole {
				p.found[at] |= as
			}
		}
		rest = rest[len(first):]
	}
}

func (p *phrases) mark(text string, as found) {
	if i, listed := slices.BinarySearch(p.keys, p.key(text)); listed {
		p.found[i] |= as
	}
}

func (p *phrases) where(text string) found {
	if i, listed := slices.BinarySearch(p.keys, p.key(text)); listed {
		return p.found[i]
	}
	return 0
}

func (p *phrases) any(as found) bool {
	return slices.ContainsFunc(p.found, func(f found) bool { return f&as != 0 })
}
