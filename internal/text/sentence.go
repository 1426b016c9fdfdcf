package text

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Sentences yields the sentences of s, without the white space around them.
// A line break ends a sentence too.
func Sentences(s string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start, end := 0, 0
		for t := range Tokens(s) {
			if t.Gap&SentenceEnd != 0 && end > 0 {
				// Opening quotes and brackets go with the sentence they open.
				cut := end + len(strings.TrimRight(s[end:t.Start], `([{"'“‘（`))
				if !yield(strings.TrimSpace(s[start:cut])) {
					return
				}
				start = cut
			}
			end = t.End
		}
		if end > 0 {
			yield(strings.TrimSpace(s[start:]))
		}
	}
}

// dotEndsSentence judges a gap that holds a full stop. Patients often leave out
// the capital or the space after one, so neither is required.
func dotEndsSentence(s string, before, after Token) bool {
	if before.End == 0 || s[before.End] != '.' {
		return after.Gap&Space != 0
	}
	word := s[before.Start:before.End]
	next, _ := utf8.DecodeRuneInString(s[after.Start:])
	if after.Start == before.End+1 {
		// Not "2.5", "b.i.d" or "example.org".
		return len(word) > 1 && after.End-after.Start > 1 && !unicode.IsDigit(next) && !unicode.IsLower(next) ||
			s[after.Start:after.End] == "I"
	}
	if len(word) == 1 && unicode.IsLetter(rune(word[0])) {
		// "E. coli" goes on; "vitamin D. It" does not.
		return unicode.IsUpper(next)
	}
	var folded [32]byte
	return len(word) > longestAbbreviation || !abbreviations[string(AppendFold(folded[:0], word))]
}

const longestAbbreviation = len("approx")

var abbreviations = set("dr drs mr mrs prof st vs eg ie cf al fig approx appt")

func set(words string) map[string]bool {
	members := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		members[word] = true
	}
	return members
}
