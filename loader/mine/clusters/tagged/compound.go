package tagged

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// joiners are the marks that make one compound of two words.
const joiners = "-/‐‑"

func isJoiner(s string) bool { return utf8.RuneCountInString(s) == 1 && strings.Contains(joiners, s) }

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// HasLetter reports whether s is more than a number or punctuation.
func HasLetter(s string) bool { return strings.ContainsFunc(s, unicode.IsLetter) }

// inNumber reports whether a mark between two tokens is a decimal point or
// comma, or parts two locants as in "1,25-dihydroxyvitamin".
func inNumber(before, mark, after string) bool {
	first, _ := utf8.DecodeRuneInString(after)
	return (mark == "." || mark == ",") && unicode.IsDigit(first) && strings.Trim(before, "0123456789") == ""
}

// splitCompounds cuts tokens at the joiners inside them.
func splitCompounds(tokens []Word) []Word {
	words := make([]Word, 0, len(tokens)+len(tokens)/4)
	for _, token := range tokens {
		for {
			form, gap, rest := cutCompound(token.Form)
			if gap == "" {
				break
			}
			part := token
			part.Form, part.Gap, token.Form = form, gap, rest
			part.Lemma, _, token.Lemma = cutCompound(token.Lemma)
			words = append(words, part)
		}
		words = append(words, token)
	}
	return words
}

func cutCompound(s string) (first, gap, rest string) {
	at := strings.IndexAny(s, joiners)
	if at <= 0 {
		return s, "", ""
	}
	mark, size := utf8.DecodeRuneInString(s[at:])
	if next, _ := utf8.DecodeRuneInString(s[at+size:]); !isAlphanumeric(next) {
		return s, "", ""
	}
	if mark == '/' {
		return s[:at], "/", s[at+size:]
	}
	return s[:at], "-", s[at+size:]
}

// compoundTag is the tag of two parts together: "IL-2" and "follow-up" are
// nouns, "dose-related" is an adjective.
func compoundTag(first, last Tag) Tag {
	switch {
	case last == Noun, last == Adjective, first == last && last != Other:
		return last
	case last == Verb:
		return Adjective
	default:
		return Noun
	}
}
