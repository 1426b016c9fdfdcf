package rdf

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"

	"healthlex/internal/input"
)

var (
	// bare is a literal without quotes: a truth value or a number.
	bare        = regexp.MustCompile(`^(true|false|[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?)$`)
	escape      = regexp.MustCompile(`\\(u[dD][89abAB][[:xdigit:]]{2}\\u[[:xdigit:]]{4}|u[[:xdigit:]]{4}|U[[:xdigit:]]{8}|.)`)
	controlChar = map[byte]string{'t': "\t", 'b': "\b", 'n': "\n", 'r': "\r", 'f': "\f"}
)

// word is the name or number that comes next, not yet consumed. It may hold a dot but not end with one.
func (t *turtle) word() string {
	end := 0
	for i := 0; i < len(t.rest) && strings.IndexByte(" \t<>\"'#;,()[]{}^@", t.rest[i]) < 0; i++ {
		if t.rest[i] == '\\' && i+1 < len(t.rest) {
			i++
		} else if t.rest[i] == '.' {
			continue
		}
		end = i + 1
	}
	return t.rest[:end]
}

// iri reads <reference> or prefix:name.
func (t *turtle) iri() (string, error) {
	if t.at("<") {
		return t.reference()
	}
	word := t.word()
	prefix, local, named := strings.Cut(word, ":")
	if !named {
		return "", t.unexpected("an IRI")
	}
	namespace, declared := t.prefixes[prefix]
	if !declared {
		return "", fmt.Errorf("found the prefix %q, which no @prefix line declares", input.Excerpt(prefix))
	}
	t.rest = t.rest[len(word):]
	return namespace + unescape(local), nil
}

func (t *turtle) reference() (string, error) {
	if !t.at("<") {
		return "", t.unexpected("an <IRI>")
	}
	iri, rest, closed := strings.Cut(t.rest[1:], ">")
	if !closed || strings.IndexByte(iri, '<') >= 0 || strings.IndexByte(iri, '"') >= 0 {
		return "", t.unexpected("an <IRI>")
	}
	t.rest = rest
	return resolve(t.base, unescape(iri)), nil
}

func (t *turtle) literal() (Term, error) {
	text, err := t.quoted()
	literal := Term{Kind: Literal, Value: unescape(text)}
	switch {
	case err != nil:
	case t.take("@"):
		end := len(t.rest) - len(strings.TrimLeftFunc(t.rest, inLanguageTag))
		literal.Lang, t.rest = t.rest[:end], t.rest[end:]
	case t.take("^^"):
		_, err = t.iri()
	}
	return literal, err
}

func inLanguageTag(c rune) bool {
	return c == '-' || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
}

// quoted reads a string between one or three quotes of either kind, with its escapes intact.
func (t *turtle) quoted() (string, error) {
	quote := t.rest[:1]
	if long := strings.Repeat(quote, 3); strings.HasPrefix(t.rest, long) {
		quote = long
	}
	var earlier strings.Builder
	line, start := t.rest[len(quote):], t.lines.Number()
	for {
		for i := 0; i < len(line); i++ {
			if line[i] == '\\' {
				i++
			} else if line[i] == quote[0] && strings.HasPrefix(line[i:], quote) {
				t.rest = line[i+len(quote):]
				return earlier.String() + line[:i], nil
			}
		}
		if len(quote) == 1 {
			return "", t.unexpected("a closing quote")
		}
		earlier.WriteString(line + "\n")
		if earlier.Len() > input.MaxLineBytes || !t.lines.Scan() {
			return "", input.Errorf(start, "%w, or the text that starts here is not closed", input.ErrCutOff)
		}
		line = t.lines.Text()
	}
}

// unescape also joins the surrogate pairs that writers in Java leave.
func unescape(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	return escape.ReplaceAllStringFunc(text, func(sequence string) string {
		if control, ok := controlChar[sequence[1]]; ok {
			return control
		}
		if len(sequence) < len(`\u0000`) {
			return sequence[1:]
		}
		if high, low, pair := strings.Cut(sequence[2:], `\u`); pair {
			return string(utf16.DecodeRune(hexRune(high), hexRune(low)))
		}
		return string(hexRune(sequence[2:]))
	})
}

// hexRune reads digits that escape has matched. Too large a number is no character.
func hexRune(digits string) rune {
	n, _ := strconv.ParseInt(digits, 16, 32)
	return rune(n)
}
