package english

import (
	"iter"
	"strings"
	"unicode/utf8"

	"healthlex/internal/text"
)

// Word is a token, or two that English reads as one: "B-12", "voice box".
type Word struct {
	text.Token
	// Spelling is the word as written, unless its neighbours say more. The letter
	// of "vitamin a" is "A" and the article is "a", whatever their case. The
	// numeral of "factor V" is "5".
	Spelling string
}

// Words yields the words of s in order.
func Words(s string) iter.Seq[Word] {
	return func(yield func(Word) bool) {
		for w, ok := Next(s, text.Token{}); ok && yield(w); {
			w, ok = Next(s, w.Token)
		}
	}
}

// FoldedWords returns the folded form of each word of s.
func FoldedWords(s string) []string {
	var words []string
	for w := range Words(s) {
		words = append(words, Fold(w.Spelling))
	}
	return words
}

// Next returns the word of s after previous, or the first after the zero Token.
func Next(s string, previous text.Token) (Word, bool) {
	t, ok := NextToken(s, previous)
	if !ok {
		return Word{Token: t}, false
	}
	if t.End < len(s) && (s[t.End] == ' ' || s[t.End] == '-') {
		t.End = joinedEnd(s, t)
	}
	w := Word{t, s[t.Start:t.End]}
	if len(w.Spelling) <= 2 {
		switch s[t.Start] | lowerBit {
		case 'a', 'i', 'v', 'x':
			w.Spelling = respell(s, previous, t)
		}
	}
	return w, true
}

// lowerBit is set in a small ASCII letter, and not in its capital.
const lowerBit = 'a' - 'A'

// NextToken is text.Next, except that a sign which matters is a token: "HER2-".
func NextToken(s string, previous text.Token) (text.Token, bool) {
	if at := previous.End; at > 0 && at < len(s) && s[at] != ' ' {
		if size := signAfter(s[previous.Start:at], s[at:]); size > 0 {
			return text.Token{Start: at, End: at + size}, true
		}
	}
	return text.Next(s, previous)
}

// signAfter returns the size in bytes of the sign with which rest starts. It is
// zero for a hyphen or a dash, and for the plus of "fever+cough" and "2+".
func signAfter(marker, rest string) int {
	_, size := utf8.DecodeRuneInString(rest)
	sign := signOf(rest[:size])
	if sign == "" || !isMarker(marker, sign == "positive") {
		return 0
	}
	if strings.HasPrefix(rest[size:], "ve") && size == 1 {
		size += len("ve")
	}
	switch after := rest[size:]; {
	case after == "":
	case sign == "negative" && (strings.HasPrefix(after, " and ") || strings.HasPrefix(after, " or ")):
		if !endsInSign(after) {
			return 0 // "HIV- and HCV-infected"
		}
	case strings.IndexByte(" \t\r\n,.;:/)]?!", after[0]) < 0 && (sign == "negative" || after[0] != '-' && !endsInSign(after)):
		return 0
	}
	return size
}

// endsInSign reports whether the first word of s, conjunctions aside, has a sign: "ER- and PR- tumors", "CD4+CD8+".
func endsInSign(s string) bool {
	s = strings.TrimPrefix(strings.TrimPrefix(s, " and "), " or ")
	end := strings.IndexAny(s[:min(len(s), longestMarker+1)], "+- ")
	return end > 0 && s[end] != ' ' && (s[end] == '+' || end+1 == len(s) || s[end+1] == ' ')
}

const longestMarker = 6

// isMarker reports whether a token is shaped like what a test finds present or absent: "HIV", "her2", "Rh", "O".
func isMarker(token string, positive bool) bool {
	if len(token) > longestMarker || !isLetter(token[0]) {
		return false
	}
	return positive && len(token) <= 3 || token == "O" || strings.EqualFold(token, "rh") || token == "Ph" ||
		strings.ContainsFunc(token[1:], func(r rune) bool { return r >= '0' && r <= 'Z' })
}

func isLetter(c byte) bool { return 'a' <= c|lowerBit && c|lowerBit <= 'z' }

// joinedEnd returns where a token ends together with the next, if the two are one word.
func joinedEnd(s string, t text.Token) int {
	if !isLetter(s[t.Start]) {
		return t.End
	}
	if t.End == t.Start+1 && s[t.End] == '-' {
		if next, ok := text.Next(s, t); ok && next.Start == t.End+1 && IsNumber(s[next.Start:next.End]) {
			return next.End
		}
	}
	for _, c := range compounds[s[t.Start]|lowerBit-'a'] {
		if len(c.first) != t.End-t.Start || !strings.EqualFold(c.first, s[t.Start:t.End]) {
			continue
		}
		if next, ok := text.Next(s, t); ok && next.Start == t.End+1 && Normalize(text.Fold(s[next.Start:next.End])) == c.second {
			return next.End
		}
	}
	return t.End
}

var (
	lettered, numbered        = Set("lettered"), Set("numbered")
	afterLetter, afterPronoun = Set("after-letter"), Set("after-pronoun")
	measures                  = NormalSet("measures")
)

// respell returns the Spelling of a token of one or two letters.
func respell(s string, previous, t text.Token) string {
	written := s[t.Start:t.End]
	var buffer [32]byte
	before := buffer[:0]
	if t.Gap&^(text.Space|text.Hyphen) == 0 {
		before = text.AppendFold(before, s[previous.Start:previous.End])
	}
	switch {
	case written == "a":
		if takesLetter(string(before)) && !OpensPhrase(s, previous, t) {
			return "A"
		}
	case written == "A":
		if previous.End == 0 || t.Gap&text.SentenceEnd != 0 || isShouted(following(s, t)) && OpensPhrase(s, previous, t) {
			return "a"
		}
	case numbered[string(before)]:
		// The X of "type X-linked" and the V of "class V-ATPase" start other words.
		if digits := doubtfulNumerals[text.Fold(written)]; digits != "" && !strings.HasPrefix(s[t.End:], "-") && !OpensPhrase(s, previous, t) {
			return digits
		}
	}
	return written
}

// takesLetter reports whether a folded word is listed as one that does, or is technical: "cyclosporin a".
func takesLetter(word string) bool {
	return lettered[word] || len(word) > 3 && !IsEveryday(word) && LevelOf(word) > Familiar && !strings.Contains(word, "'") && !IsStop(word)
}

func isShouted(token string) bool { return len(token) > 2 && token == strings.ToUpper(token) }

// following returns the token after t, or "" if more than spaces stand between them.
func following(s string, t text.Token) string {
	if next, ok := text.Next(s, t); ok && next.Gap == text.Space {
		return s[next.Start:next.End]
	}
	return ""
}

// OpensPhrase reports whether a token belongs to what follows it, and so ends no name: the
// article of "hepatitis a year ago", the pronoun of "the type I have", the count of "hepatitis 2 years ago".
func OpensPhrase(s string, previous, t text.Token) bool {
	next := text.Fold(following(s, t))
	if next == "" {
		return false
	}
	switch word := text.Fold(s[t.Start:t.End]); word {
	case "a":
		return !afterLetter[next] && (LevelOf(next) <= Familiar || next[0] <= '9')
	case "i":
		return afterPronoun[next] || IsEveryday(next) && (strings.HasSuffix(next, "ed") || strings.HasSuffix(next, "ly"))
	default:
		return measures[Normalize(next)] && IsNumber(Normalize(word)) && !numbered[text.Fold(s[previous.Start:previous.End])]
	}
}
