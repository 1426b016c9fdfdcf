package text

import (
	"iter"
	"unicode"
	"unicode/utf8"
)

// Token is a run of letters and digits, with any apostrophes inside it
// ("can't", "Crohn's"), or one Han or kana character.
type Token struct {
	// Start and End count bytes; End is exclusive.
	Start, End int
	// Gap is what stands between the token before and this one.
	Gap Gap
}

// Gap is a set of the kinds of character between two tokens.
type Gap uint16

// The kinds of character in a gap.
const (
	Space Gap = 1 << iota
	Hyphen
	Slash
	Comma
	Colon
	Semicolon
	Open  // an opening bracket
	Close // a closing bracket
	Quote
	Dot      // a full stop, whether or not it ends a sentence
	Question // a question mark
	Symbol   // anything else
	// SentenceEnd says that the token after the gap starts a new sentence or line.
	SentenceEnd
)

// Tokens yields the tokens of s in order.
func Tokens(s string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		for t, ok := Next(s, Token{}); ok && yield(t); {
			t, ok = Next(s, t)
		}
	}
}

// Words returns the folded tokens of s.
func Words(s string) []string {
	var words []string
	for t := range Tokens(s) {
		words = append(words, Fold(s[t.Start:t.End]))
	}
	return words
}

// Next returns the token of s after previous, or the first after the zero
// Token. If there is none, it returns false and a token with the closing gap.
func Next(s string, previous Token) (Token, bool) {
	var t Token
	i := previous.End
	for i < len(s) {
		kind, size := asciiGaps[s[i]], 1
		if s[i] >= utf8.RuneSelf {
			kind, size = wideGap(s[i:])
		}
		if kind == 0 {
			break
		}
		t.Gap |= kind
		i += size
	}
	t.Start, t.End = i, wordEnd(s, i)
	if t.Gap&Dot != 0 && dotEndsSentence(s, previous, t) {
		t.Gap |= SentenceEnd
	}
	return t, i < len(s)
}

func wordEnd(s string, start int) int {
	for i := start; ; {
		for i < len(s) && asciiGaps[s[i]] == 0 {
			i++
		}
		if i == len(s) || s[i] < utf8.RuneSelf && s[i] != '\'' && s[i] != '`' {
			return i
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		switch {
		case standsAlone(r) && i == start:
			return i + size
		case isApostrophe(r) || r == softHyphen:
			if next, _ := utf8.DecodeRuneInString(s[i+size:]); !unicode.IsLetter(next) || !continuesWord(next) {
				return i
			}
		case !continuesWord(r):
			return i
		}
		i += size
	}
}

func continuesWord(r rune) bool {
	return !standsAlone(r) && !isApostrophe(r) && (unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r))
}

func isHan(r rune) bool {
	return 0x4E00 <= r && r <= 0x9FFF || r >= 0x2E80 && unicode.Is(unicode.Han, r)
}

// standsAlone reports whether r is of a script written without spaces.
func standsAlone(r rune) bool { return isHan(r) || 0x3041 <= r && r <= 0x30FA && unicode.IsLetter(r) }

// IsHan reports whether s starts with a Han character.
func IsHan(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return isHan(r)
}

// asciiGaps is zero for ASCII letters and digits only.
var asciiGaps = func() (gaps [256]Gap) {
	for c := range gaps {
		if r := rune(c); r >= utf8.RuneSelf || !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			gaps[c] = gapOf(r)
		}
	}
	return gaps
}()

// wideGap is the kind and size of the first character of s, which is not ASCII.
// The kind is zero if the character starts a token.
func wideGap(s string) (Gap, int) {
	r, size := utf8.DecodeRuneInString(s)
	if isHan(r) || !isApostrophe(r) && (unicode.IsLetter(r) || unicode.IsNumber(r)) {
		return 0, size
	}
	return gapOf(r), size
}

func gapOf(r rune) Gap {
	switch r {
	case '\n', '\r', '\u2028', '\u2029', '!', '！', '。', '•':
		return SentenceEnd
	case '?', '？':
		return Question | SentenceEnd
	case '.', '…':
		return Dot
	case '-', '‐', '‑', '–', '_':
		return Hyphen
	case '/', '／':
		return Slash
	case ',', '，', '、':
		return Comma
	case ':', '：':
		return Colon
	case ';', '；':
		return Semicolon
	case '(', '[', '{', '（', '【':
		return Open
	case ')', ']', '}', '）', '】':
		return Close
	case '"', '“', '”':
		return Quote
	}
	switch {
	case isApostrophe(r):
		return Quote
	case unicode.IsSpace(r):
		return Space
	}
	return Symbol
}
