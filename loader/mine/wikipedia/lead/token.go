package lead

import (
	"strings"
	"unicode/utf8"

	"healthlex/internal/text"
	"healthlex/loader/mine/wikipedia/wikitext"
)

// token is a word or one mark of punctuation. Unlike a token of package text it
// keeps a name such as "1,3-bis(amino)ethane" whole.
type token struct {
	// key is the text in lower case. Every dash between words is "—" and every double quote is `"`.
	key        string
	start, end int // in bytes of the paragraph
	// style is what most of its bytes have.
	style wikitext.Style
	word  bool
}

func (t token) has(style wikitext.Style) bool { return t.style&style != 0 }

// sentence is a run of tokens of one paragraph.
type sentence struct {
	paragraph string
	styles    []wikitext.Style // of the paragraph's bytes
	tokens    []token
}

// at returns the zero token outside the sentence.
func (s sentence) at(i int) token {
	if i < 0 || i >= len(s.tokens) {
		return token{}
	}
	return s.tokens[i]
}

func (s sentence) key(i int) string { return s.at(i).key }

// text returns the tokens from one position up to another, as written.
func (s sentence) text(from, to int) string {
	if from >= to {
		return ""
	}
	return s.paragraph[s.tokens[from].start:s.tokens[to-1].end]
}

// closing returns the position of the bracket that closes the one at open, or the sentence's length.
func (s sentence) closing(open int) int {
	depth := 0
	for i := open; i < len(s.tokens); i++ {
		if depth += nesting(s.key(i)); depth == 0 {
			return i
		}
	}
	return len(s.tokens)
}

func nesting(key string) int {
	switch key {
	case "(", "[":
		return 1
	case ")", "]":
		return -1
	}
	return 0
}

// sentences never ends one inside brackets or a bold phrase.
func sentences(p wikitext.Text) []sentence {
	starts, offset := map[int]bool{}, 0
	for s := range text.Sentences(p.Plain) {
		offset += strings.Index(p.Plain[offset:], s)
		starts[offset] = true
		offset += len(s)
	}
	var all []sentence
	tokens, first, depth := tokenize(p), 0, 0
	for i, t := range tokens {
		if i > first && depth == 0 && starts[t.start] && p.Styles[t.start-1]&wikitext.Bold == 0 {
			all = append(all, sentence{p.Plain, p.Styles, tokens[first:i]})
			first = i
		}
		depth = max(0, depth+nesting(t.key))
	}
	return append(all, sentence{p.Plain, p.Styles, tokens[first:]})
}

func tokenize(p wikitext.Text) []token {
	tokens := make([]token, 0, len(p.Plain)/5)
	for i := 0; i < len(p.Plain); {
		if p.Plain[i] == ' ' {
			i++
			continue
		}
		if length := pronunciationLength(p.Plain, i); length > 0 {
			i += length
			continue
		}
		t := token{start: i, end: wordEnd(p, i), word: true}
		t.key = strings.ToLower(p.Plain[t.start:t.end])
		if t.end == i {
			mark, size := utf8.DecodeRuneInString(p.Plain[i:])
			t = token{start: i, end: i + size, key: string(mark)}
		}
		switch t.key {
		case "–", "-", "--":
			t.key, t.word = "—", false
		case "“", "”":
			t.key = `"`
		}
		t.style = prevailing(p.Styles[t.start:t.end])
		tokens = append(tokens, t)
		i = t.end
	}
	return tokens
}

// pronunciationLength measures a "/ˈpætaʊ/" that is written out at i, and is 0 for anything else.
func pronunciationLength(s string, i int) int {
	const longest = 120
	if s[i] != '/' || i > 0 && s[i-1] != ' ' && s[i-1] != '(' {
		return 0
	}
	sounds, _, closed := strings.Cut(s[i+1:min(len(s), i+longest)], "/")
	if !closed || !strings.ContainsAny(sounds, "ˈˌːəɪʊɛæɒʃ") {
		return 0
	}
	return len(sounds) + 2
}

// wordEnd returns start itself where a mark of punctuation stands.
func wordEnd(p wikitext.Text, start int) int {
	brackets := 0
	for offset, c := range p.Plain[start:] {
		i := start + offset
		switch c {
		case ' ', ';', '"', '“', '”', '—':
			return i
		case ',', ':', '.', '/':
			if !joins(p, start, i) {
				return i
			}
		case '(', '[':
			if brackets++; !joins(p, start, i) {
				return i
			}
		case ')', ']':
			if brackets--; brackets < 0 {
				return i
			}
		}
	}
	return len(p.Plain)
}

// joins reports whether the mark at i is inside the word that began at start.
func joins(p wikitext.Text, start, i int) bool {
	if i == start || i+1 == len(p.Plain) || strings.IndexByte(` ,;:.)"`, p.Plain[i+1]) >= 0 {
		return false
	}
	return (p.Styles[i-1]^p.Styles[i])&(wikitext.Bold|wikitext.Italic) == 0
}

func prevailing(styles []wikitext.Style) wikitext.Style {
	var result wikitext.Style
	for _, style := range [...]wikitext.Style{wikitext.Bold, wikitext.Italic, wikitext.Linked} {
		count := 0
		for _, s := range styles {
			if s&style != 0 {
				count++
			}
		}
		if 2*count > len(styles) {
			result |= style
		}
	}
	return result
}
