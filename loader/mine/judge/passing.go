package judge

import (
	"slices"
	"strings"

	"healthlex/internal/english"
	"healthlex/internal/text"
)

func union(read func(list string) []string, lists ...string) map[string]bool {
	set := map[string]bool{}
	for _, list := range lists {
		for _, word := range read(list) {
			set[word] = true
		}
	}
	return set
}

var (
	passing      = union(english.List, "passing-modifiers", "degree", "informal-stop", "modifiers")
	passingHeads = english.NormalSet("passing-heads")
	generic      = union(english.NormalList, "generic", "chat", "vague")
	genericWords = slices.Concat(english.List("generic"), english.List("vague"), []string{"treatment"})
	units        = english.Set("units")
)

// anyAilment is the line of padding that has "problem".
const anyAilment = 1

// isPassing reports whether a folded word says more of a thing, and names no kind of it: "really", "weird", "left".
// The lower back and the upper arm are parts in their own right.
func isPassing(word string) bool { return passing[word] && word != "upper" && word != "lower" }

// IsEmpty reports whether some folded words name nothing: they are one letter, an amount, or would fit any subject.
func IsEmpty(words []string) bool {
	isAmount := func(word string) bool {
		rest := strings.TrimLeft(word, "0123456789")
		return units[rest] || rest != word && len(word) > 1
	}
	tells := func(word string) bool {
		return len(word) > 1 && !generic[english.Normalize(word)] && padding[english.Normalize(word)] != anyAilment && !passing[word] && !english.IsStop(word) && !misspellsGeneric(word)
	}
	return slices.ContainsFunc(words, isAmount) || !slices.ContainsFunc(words, tells)
}

// misspellsGeneric knows "symtoms".
func misspellsGeneric(word string) bool {
	if english.LevelOf(word) != english.Unknown || !english.RunningText.MayRespell(word) {
		return false
	}
	word = strings.TrimSuffix(word, "s")
	return slices.ContainsFunc(genericWords, func(meant string) bool { return text.Distance(word, meant, 1) <= 1 })
}

// speaksInPassing reports whether some folded words are empty, or only a remark on a term: "severe pain", "heart problems", "type of cancer".
func speaksInPassing(words []string) bool {
	if len(words) == 2 && words[1] == "back" && (words[0] == "upper" || words[0] == "lower") {
		return false
	}
	if len(words) > 2 && words[1] == "of" && passingHeads[english.Normalize(words[0])] {
		return true
	}
	return IsEmpty(words) || isPassing(words[0]) || isPassing(words[len(words)-1]) || passingHeads[english.Normalize(words[len(words)-1])]
}
