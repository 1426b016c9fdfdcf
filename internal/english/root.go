package english

// A root is shared by a word's derivatives: "ataxia", "ataxic". Roots overreach,
// so a match that needs one is less sure than one by normal forms.

import (
	"strconv"
	"strings"
)

// A derivation is an ending that makes one part of speech from another.
type derivation struct {
	ending, replacement string
	stem                int // the fewest letters that must stand before the ending
}

// derivations lists endings by their last letter.
type derivations [256][]derivation

var sureEndings, allEndings = readDerivations("derivations"), readDerivations("derivations", "loose-derivations")

func readDerivations(lists ...string) *derivations {
	var all derivations
	for _, name := range lists {
		for _, item := range List(name) {
			parts := strings.Split(item, ":")
			stem, _ := strconv.Atoi(parts[2]) // the list is part of the program
			last := parts[0][len(parts[0])-1]
			all[last] = append(all[last], derivation{parts[0], parts[1], stem})
		}
	}
	return &all
}

// trim takes one ending off a word, in place.
func (all *derivations) trim(word []byte) []byte {
	if len(word) == 0 {
		return word
	}
	for _, d := range all[word[len(word)-1]] {
		if stem := len(word) - len(d.ending); stem >= d.stem && string(word[stem:]) == d.ending {
			return append(word[:stem], d.replacement...)
		}
	}
	return word
}

// AppendRoot appends the root of a normal word to dst. It is sure enough for running text.
func AppendRoot(dst, normal []byte) []byte {
	start := len(dst)
	dst = append(dst, normal...)
	return append(dst[:start], sureEndings.trim(dst[start:])...)
}

// mostEndings is how many endings a word may have on top of its family's.
const mostEndings = 3

// AppendFamily is AppendRoot for a typed query, where a wrong relative only
// competes with better matches. It takes off more kinds of ending, and several.
func AppendFamily(dst []byte, normal string) []byte {
	start := len(dst)
	dst = append(dst, normal...)
	word := dst[start:]
	for range mostEndings {
		word = allEndings.trim(word)
	}
	return append(dst[:start], word...)
}
