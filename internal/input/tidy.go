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
			return norm.NFC.String(strings.Join(strings.Fields(strings.Map(visible, text)), " "))
		}
	}
	return text
}

// Prose returns a longer text as it is stored: in NFC and trimmed, with its lines.
func Prose(text string) string {
	return norm.NFC.String(strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n")))
}

// visible drops the soft hyphens and zero-width spaces that pasted text brings.
func visible(c rune) rune {
	switch {
	case c == '\u00ad', c == '\u200b', c == '\u2060', c == '\ufeff':
		return -1
	case unicode.IsControl(c):
		return ' '
	}
	return c
}
