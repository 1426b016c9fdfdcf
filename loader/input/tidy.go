package input

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Tidy returns a term or id as it is stored: in NFC, trimmed, with one space
// for each run of white space or control characters.
func Tidy(text string) string {
	for i := range len(text) {
		c := text[i]
		if c < ' ' || c > '~' || c == ' ' && (i == 0 || i == len(text)-1 || text[i-1] == ' ') {
			return norm.NFC.String(strings.Join(strings.FieldsFunc(text, isGap), " "))
		}
	}
	return text
}

func isGap(c rune) bool {
	return unicode.IsSpace(c) || unicode.IsControl(c) || c == '\u200b' || c == '\ufeff'
}
