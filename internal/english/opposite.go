package english

import (
	"slices"
	"strings"
)

// A pole is the normal words, and the starts of words, that point one way.
type pole struct{ words, prefixes []string }

var opposites = func() (pairs [][2]pole) {
	for _, line := range Lines("opposites") {
		var pair [2]pole
		for i, side := range strings.SplitN(line, "/", 2) {
			for word := range strings.FieldsSeq(side) {
				if prefix, isPrefix := strings.CutSuffix(word, "-"); isPrefix {
					pair[i].prefixes = append(pair[i].prefixes, prefix)
				} else {
					pair[i].words = append(pair[i].words, Normalize(word))
				}
			}
		}
		pairs = append(pairs, pair)
	}
	return pairs
}()

// Opposed reports whether two texts, given as folded words, point opposite ways: "low sugar" and
// "hyperglycemia". One that points both ways, as "increased hair loss" does, opposes nothing.
func Opposed(a, b []string) bool {
	normalA, normalB := normalAll(a), normalAll(b)
	return slices.ContainsFunc(opposites, func(pair [2]pole) bool { return direction(pair, normalA)*direction(pair, normalB) < 0 })
}

// Amount reports whether normal words say more of something (1), less of it (-1), or both or neither (0).
func Amount(normal ...string) int { return direction(opposites[0], normal) }

func normalAll(folded []string) []string {
	normal := make([]string, len(folded))
	for i, word := range folded {
		normal[i] = Normalize(word)
	}
	return normal
}

func direction(pair [2]pole, normal []string) (sign int) {
	for i, p := range pair {
		if slices.ContainsFunc(normal, p.has) {
			sign += 1 - 2*i
		}
	}
	return sign
}

func (p pole) has(normal string) bool {
	return slices.Contains(p.words, normal) || slices.ContainsFunc(p.prefixes, func(prefix string) bool { return strings.HasPrefix(normal, prefix) })
}
