package stackexchange

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// plainText turns a post's HTML into text. Each paragraph, list item, table
// row and line of preformatted text becomes a line, with its white space
// collapsed. Links keep their words; images leave nothing.
func plainText(markup string) string {
	var (
		text         strings.Builder
		preformatted bool
	)
	tokens := html.NewTokenizer(strings.NewReader(markup))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		if kind == html.TextToken {
			words := string(tokens.Text())
			if !preformatted {
				words = strings.ReplaceAll(words, "\n", " ")
			}
			text.WriteString(words)
			continue
		}
		name, _ := tokens.TagName()
		tag := atom.Lookup(name)
		if tag == atom.Pre {
			preformatted = kind == html.StartTagToken
		}
		text.WriteString(separator(tag))
	}
	return tidyLines(text.String())
}

// separator is what a tag puts between the words on either side of it.
func separator(tag atom.Atom) string {
	switch tag {
	case atom.P, atom.Br, atom.Hr, atom.Div, atom.Pre, atom.Blockquote, atom.Ul, atom.Ol, atom.Li, atom.Dt, atom.Dd,
		atom.Table, atom.Tr, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		return "\n"
	case atom.Td, atom.Th, atom.Img:
		return " "
	default:
		return ""
	}
}

func tidyLines(text string) string {
	var lines []string
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) > 0 {
			lines = append(lines, strings.Join(words, " "))
		}
	}
	return strings.Join(lines, "\n")
}
