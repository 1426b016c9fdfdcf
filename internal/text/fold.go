// Package text cuts text into words and folds away their case and accents, in
// any language. Every function accepts empty text and invalid UTF-8.
package text

import (
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Fold returns s in lower case and without accents, with ligatures and
// full-width forms spelt out and every apostrophe plain. The result's offsets
// are not those of s.
func Fold(s string) string {
	for i := range len(s) {
		if c := s[i]; c >= utf8.RuneSelf || isUpperASCII(c) {
			return string(AppendFold(make([]byte, 0, len(s)), s))
		}
	}
	return s
}

// AppendFold appends Fold(s) to dst.
func AppendFold(dst []byte, s string) []byte {
	for i := 0; i < len(s); {
		c := s[i]
		if c < utf8.RuneSelf {
			if isUpperASCII(c) {
				c += 'a' - 'A'
			}
			dst = append(dst, c)
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		parts := norm.NFKD.PropertiesString(s[i:]).Decomposition()
		if len(parts) == 0 || isApostrophe(r) || standsAlone(r) && r < firstCompatibilityForm {
			dst = appendFolded(dst, r)
		} else {
			for _, part := range string(parts) {
				dst = appendFolded(dst, part)
			}
		}
		i += size
	}
	return dst
}

// Kana below this code point keep their voicing marks, which are no accents.
const firstCompatibilityForm = 0xF900

// plainLetters holds the Latin letters that Unicode does not decompose.
var plainLetters = map[rune]string{
	'ß': "ss", 'æ': "ae", 'œ': "oe", 'ø': "o", 'ł': "l", 'đ': "d", 'ð': "d", 'þ': "th", 'ı': "i",
}

func appendFolded(dst []byte, r rune) []byte {
	switch {
	case isApostrophe(r):
		return append(dst, '\'')
	case isAccent(r) || r == softHyphen:
		return dst
	case isHan(r):
		return utf8.AppendRune(dst, r)
	}
	r = unicode.ToLower(r)
	if plain, ok := plainLetters[r]; ok {
		return append(dst, plain...)
	}
	return utf8.AppendRune(dst, r)
}

const softHyphen = '\u00ad'

func isUpperASCII(c byte) bool { return 'A' <= c && c <= 'Z' }

func isAccent(r rune) bool { return 0x300 <= r && r <= 0x36F }

func isApostrophe(r rune) bool {
	return r == '\'' || r == '’' || r == '‘' || r == '`' || r == '´' || r == 'ʼ'
}
