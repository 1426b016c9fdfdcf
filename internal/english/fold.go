package english

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"healthlex/internal/text"
)

// Fold returns the folded form of a token or of a Word's spelling. It goes beyond
// text.Fold: a sign is the word it is read as, a Greek letter is its name, and
// the parts of "B-12" and "voice box" are joined.
func Fold(token string) string {
	for i := range len(token) {
		if c := token[i]; c < '0' || c > '9' && c < 'a' || c > 'z' {
			var buffer [48]byte
			return string(AppendFold(buffer[:0], token))
		}
	}
	return token
}

// AppendFold appends Fold(token) to dst.
func AppendFold(dst []byte, token string) []byte {
	if word := signOf(token); word != "" {
		return append(dst, word...)
	}
	if token == "ß" { // stands in for β, which few keyboards have
		token = "β"
	}
	start, wide := len(dst), false
	dst = text.AppendFold(dst, token)
	folded := dst[start:]
	dst = dst[:start]
	for _, c := range folded {
		if wide = wide || c >= utf8.RuneSelf; c != '-' && c != ' ' {
			dst = append(dst, c)
		}
	}
	if wide && strings.ContainsFunc(token, isGreek) {
		return append(dst[:start], spellGreek(string(dst[start:]))...)
	}
	return dst
}

// IsSign reports whether a token is the sign of "HER2+" or "HER2-".
func IsSign(token string) bool { return signOf(token) != "" }

// signOf returns the word that a sign is read as, or "" for any other text.
func signOf(s string) string {
	switch s {
	case "+", "⁺", "+ve":
		return "positive"
	case "-", "−", "–", "⁻", "-ve":
		return "negative"
	}
	return ""
}

func isGreek(r rune) bool { return r == 'µ' || unicode.Is(unicode.Greek, r) }

var greekNames = pairs("greek")

// spellGreek names the Greek letters of "β", "β2" and "tnfα", but not those of a word of Greek.
func spellGreek(folded string) string {
	if unit, ok := strings.CutPrefix(folded, "μ"); ok && unit != "" && unit[0] < utf8.RuneSelf {
		return "u" + unit // "μg" is typed "ug"
	}
	if utf8.RuneCountInString(folded) > 1 && !strings.ContainsFunc(folded, func(r rune) bool { return r < utf8.RuneSelf }) {
		return folded
	}
	var spelt strings.Builder
	for _, r := range folded {
		spelt.WriteString(cmp.Or(greekNames[string(r)], string(r)))
	}
	return spelt.String()
}
