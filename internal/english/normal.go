package english

// The endings -s, -ed and -ing go as in steps 1 and 5 of Porter, "An algorithm
// for suffix stripping" (1980). His other steps, which remove derivational
// endings, are left out: they would join "ulcerate" to "ulcer" and "organic" to
// "organ". Greek and Latin plurals and British spellings are added.

import (
	"bytes"
	"maps"
	"strings"
)

// NormalWords returns the normal form of each word of s.
func NormalWords(s string) []string {
	words := FoldedWords(s)
	for i, word := range words {
		words[i] = Normalize(word)
	}
	return words
}

// Normalize returns the key that a folded word shares with its possessive, its
// inflections and its British or American spelling. The key may be no word:
// "aches" and "aching" give "ach". A number's is its digits.
func Normalize(word string) string {
	var buffer [48]byte
	if normal := AppendNormal(buffer[:0], word); string(normal) != word {
		return string(normal)
	}
	return word
}

// AppendNormal appends Normalize(word) to dst.
func AppendNormal(dst []byte, word string) []byte {
	word = strings.TrimSuffix(word, "'s")
	if base, ok := irregular[word]; ok {
		word = base
	}
	start := len(dst)
	for i := range len(word) {
		if word[i] != '\'' {
			dst = append(dst, word[i])
		}
	}
	w := dst[start:]
	if len(w) <= 3 || invariant[word] || bytes.ContainsFunc(w, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return dst
	}
	return append(dst[:start], trimSilentEnd(american(trimVerbEnding(singular(w))))...)
}

func hasSuffix(w []byte, suffix string) bool {
	return len(w) >= len(suffix) && string(w[len(w)-len(suffix):]) == suffix
}

func singular(w []byte) []byte {
	n := len(w)
	switch {
	case hasSuffix(w, "sis"):
		return append(w[:n-2], 'e') // as its plural is, less the s
	case hasSuffix(w, "ies") && n > 4:
		return append(w[:n-3], 'y')
	case hasSuffix(w, "ae"):
		return w[:n-1]
	case hasSuffix(w, "omata"):
		return w[:n-2]
	case hasSuffix(w, "xes"):
		return w[:n-2]
	case hasSuffix(w, "ss"), hasSuffix(w, "us"), hasSuffix(w, "is"):
		return w
	}
	return bytes.TrimSuffix(w, []byte("s"))
}

func trimVerbEnding(w []byte) []byte {
	var stem []byte
	switch n := len(w); {
	case hasSuffix(w, "ied") && n > 4:
		return append(w[:n-3], 'y')
	case hasSuffix(w, "ed") && !hasSuffix(w, "eed"):
		stem = w[:n-2]
	case hasSuffix(w, "ing"):
		stem = w[:n-3]
	}
	n := len(stem)
	switch {
	case n < 3 || !bytes.ContainsAny(stem, "aeiouy"):
		return w
	case n > 3 && stem[n-1] == stem[n-2] && !strings.ContainsRune("aeioulszf", rune(stem[n-1])):
		return stem[:n-1]
	case isShort(stem):
		return append(stem, 'e')
	}
	return stem
}

// trimSilentEnd drops a final e or a doubled l, which come and go with inflection.
func trimSilentEnd(w []byte) []byte {
	n := len(w)
	if n > 3 && w[n-1] == 'e' && isConsonant(w, n-2) && !isShort(w[:n-1]) || hasSuffix(w, "ll") && syllables(w) > 1 {
		return w[:n-1]
	}
	return w
}

// isShort reports whether w is one syllable that ends as "scar" does, so that
// an e after it makes another word.
func isShort(w []byte) bool {
	n := len(w)
	return n >= 3 && isConsonant(w, n-3) && !isConsonant(w, n-2) && isConsonant(w, n-1) &&
		!strings.ContainsRune("wxy", rune(w[n-1])) && syllables(w) == 1
}

func isVowel(c byte) bool { return c == 'a' || c == 'e' || c == 'i' || c == 'o' || c == 'u' }

func isConsonant(w []byte, i int) bool {
	if w[i] == 'y' {
		return i == 0 || isVowel(w[i-1])
	}
	return !isVowel(w[i])
}

// syllables counts the places where a consonant follows a vowel.
func syllables(w []byte) int {
	n := 0
	for i := 1; i < len(w); i++ {
		if isConsonant(w, i) && !isConsonant(w, i-1) {
			n++
		}
	}
	return n
}

// american respells w in place.
func american(w []byte) []byte {
	if len(w) < 5 {
		return w
	}
	out := w[:0]
	for i := 0; i < len(w); i++ {
		c, rest := w[i], w[i+1:]
		switch {
		case (c == 'a' || c == 'o') && len(rest) > 1 && rest[0] == 'e': // anaemia, oedema
			continue
		case c == 'u' && len(out) > 2 && hasSuffix(out, "o") && len(rest) > 0 && rest[0] == 'r': // tumour
			continue
		case c == 'z' && len(out) > 3 && (hasSuffix(out, "i") || hasSuffix(out, "y")): // paralyzed
			c = 's'
		case c == 'c' && hasSuffix(out, "leu"): // leucocyte
			c = 'k'
		case c == 'p' && hasSuffix(out, "sul") && len(rest) > 0 && rest[0] == 'h': // sulphate
			c = 'f'
			i++
		}
		out = append(out, c)
	}
	if hasSuffix(out, "tre") || hasSuffix(out, "bre") {
		return append(out[:len(out)-2], "er"...)
	}
	return out
}

var invariant = Set("invariant")

// irregular gives the base of each word that no rule finds it for.
var irregular = func() map[string]string {
	bases := pairs("irregular")
	maps.Copy(bases, numeralsInDigits())
	return bases
}()
