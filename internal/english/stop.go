package english

import "strings"

// IsStop reports whether a folded word is a function word, which
// says nothing of a text's subject. Negations are among them; words of place
// such as "back" and "down", which name parts and states of the body, are not.
func IsStop(word string) bool { return stopWords[word] }

var stopWords = Set("stop")

// IsIdle reports whether a folded word is a function word other than a negation, so that a phrase means the same without it.
func IsIdle(word string) bool { return IsStop(word) && Negation(word) == "" }

// Negation returns "no", "not" or "cannot" for a folded word that is a form of one, and else "".
func Negation(word string) string { return negations[word] }

var negations = func() map[string]string {
	forms := map[string]string{}
	for spelling, form := range pairs("negations") {
		forms[spelling], forms[strings.ReplaceAll(spelling, "'", "")] = form, form
	}
	return forms
}()
