package search

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"healthlex/internal/english"
)

// rewordings yields other ways to write a key that matches nothing: without its
// function words, with two words joined, and with an unknown word split.
func rewordings(key string, segments []*segment) iter.Seq[string] {
	return func(yield func(string) bool) {
		// The hyphen of "COVID-" is no sign, but the start of more.
		if unsigned, ok := strings.CutSuffix(key, " "+english.Fold("-")); ok && !yield(unsigned) {
			return
		}
		words := strings.Fields(key)
		content := strings.Join(slices.DeleteFunc(slices.Clone(words), english.IsIdle), " ")
		if content != key && strings.ContainsFunc(content, unicode.IsLetter) && !yield(content) {
			return
		}
		start := 0
		for i, word := range words {
			if i > 0 && len(word) >= shortestRest && startsWord(segments, words[i-1]+word) && !yield(key[:start-1]+key[start:]) {
				return
			}
			if cut, ok := split(segments, word); ok && !yield(key[:start+cut]+" "+key[start+cut:]) {
				return
			}
			start += len(word) + 1
		}
	}
}

// split returns the last place at which an unknown word divides into a word and the start of another.
func split(segments []*segment, word string) (cut int, ok bool) {
	if startsWord(segments, word) {
		return 0, false
	}
	for cut = len(word) - shortestRest; cut > 0; cut-- {
		isWord := func(s *segment) bool { _, found := s.words.Find(word[:cut]); return found }
		if slices.ContainsFunc(segments, isWord) && startsWord(segments, word[cut:]) {
			return cut, true
		}
	}
	return 0, false
}

// shortestRest is the fewest letters after a join or a split. Fewer match by chance.
const shortestRest = 3

func startsWord(segments []*segment, prefix string) bool {
	return slices.ContainsFunc(segments, func(s *segment) bool { return !s.words.WithPrefix(prefix).Empty() })
}
