package embedding

import "iter"

// maxGramRows bounds the rows given to n-grams. Up to it each n-gram has a row
// of its own, where fastText hashes them all; later ones, which belong to the
// rarest words, share the rows of the later half.
const maxGramRows = 2_000_000

// wordParts lists, for each word and then the unknown word, the input rows that
// make it up: its own, and under fastText those of its n-grams.
func wordParts(words []string, o Options) (parts [][]int32, rows int) {
	parts = make([][]int32, len(words)+1)
	for word := range parts {
		parts[word] = []int32{int32(word)}
	}
	if o.Model != FastText {
		return parts, len(parts)
	}
	numbers := map[string]int{}
	for no, word := range words {
		for gram := range ngrams(word, o.MinGram, o.MaxGram) {
			number, ok := numbers[gram]
			if !ok {
				number = len(numbers)
				numbers[gram] = number
			}
			if number >= maxGramRows {
				number = maxGramRows/2 + number%(maxGramRows/2)
			}
			parts[no] = append(parts[no], int32(len(parts)+number))
		}
	}
	return parts, len(parts) + min(len(numbers), maxGramRows)
}

// ngrams yields the character n-grams of "<word>", without the lone brackets.
func ngrams(word string, shortest, longest int) iter.Seq[string] {
	return func(yield func(string) bool) {
		chars := []rune("<" + word + ">")
		for start := range chars {
			for end := start + shortest; end <= min(start+longest, len(chars)); end++ {
				bracket := end == 1 || start == len(chars)-1
				if !bracket && !yield(string(chars[start:end])) {
					return
				}
			}
		}
	}
}
