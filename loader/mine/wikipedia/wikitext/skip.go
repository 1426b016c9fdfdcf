package wikitext

import (
	"slices"
	"strings"
)

// This file measures the constructs of wikitext that nest or hide their content.
// Each function takes text that starts with its construct. One that is never
// closed runs to the end of the text, which keeps all scanning linear.

// hiddenTags are the tags whose content is no part of the prose.
var hiddenTags = []string{
	"ref", "references", "gallery", "imagemap", "math", "chem", "ce", "timeline", "score", "graph", "table",
	"syntaxhighlight", "source", "pre", "includeonly", "templatedata", "mapframe",
}

// maxTagBytes bounds the search for a tag's ">", so that a bare "<" costs little.
const maxTagBytes = 400

// through returns the length of s up to and including closing, looked for from an offset.
func through(s string, from int, closing string) int {
	if i := strings.Index(s[from:], closing); i >= 0 {
		return from + i + len(closing)
	}
	return len(s)
}

// tagLength returns the lower-case name and the length of a tag, with its
// content if that is hidden, or of a comment. The length is 0 for a bare "<".
func tagLength(s string) (name string, length int) {
	if strings.HasPrefix(s, "<!--") {
		return "", through(s, len("<!--"), "-->")
	}
	rest, closes := strings.CutPrefix(s[1:min(len(s), maxTagBytes)], "/")
	letters := len(rest) - len(strings.TrimLeftFunc(rest, isASCIILetter))
	if letters == 0 || !strings.Contains(rest, ">") {
		return "", 0
	}
	name, length = strings.ToLower(rest[:letters]), strings.IndexByte(s, '>')+1
	if closes || s[length-2] == '/' || !slices.Contains(hiddenTags, name) {
		return name, length
	}
	for length < len(s) {
		length = through(s, length, "</")
		if hasPrefixFold(s[length:], name) {
			return name, through(s, length, ">")
		}
	}
	return name, length
}

// nestedLength returns the length of a template or link, given its doubled brackets.
func nestedLength(s string, opening, closing byte) int {
	depth := 0
	for i := 0; i+1 < len(s); i++ {
		switch c := s[i]; {
		case c == '<':
			_, length := tagLength(s[i:])
			i += max(0, length-1)
		case c != s[i+1]:
		case c == opening:
			depth++
			i++
		case c == closing:
			i++
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return len(s)
}

// tableLength counts the lines that open and close tables.
func tableLength(s string) int {
	depth, length := 0, 0
	for line := range strings.Lines(s) {
		length += len(line)
		line = strings.TrimLeft(line, " \t:")
		if strings.HasPrefix(line, "{|") {
			depth++
		} else if strings.HasPrefix(line, "|}") && !strings.HasPrefix(line, "|}}") {
			if depth--; depth == 0 {
				break
			}
		}
	}
	return length
}

// arguments splits the inside of a template or link at its own bars.
func arguments(s string) []string {
	var parts []string
	start := 0
	for i := 0; i < len(s); i++ {
		switch rest := s[i:]; {
		case s[i] == '|':
			parts = append(parts, s[start:i])
			start = i + 1
		case s[i] == '<':
			_, length := tagLength(rest)
			i += max(0, length-1)
		case strings.HasPrefix(rest, "{{"):
			i += nestedLength(rest, '{', '}') - 1
		case strings.HasPrefix(rest, "[["):
			i += nestedLength(rest, '[', ']') - 1
		}
	}
	return append(parts, s[start:])
}

func isASCIILetter(r rune) bool { return r|0x20 >= 'a' && r|0x20 <= 'z' }

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}
