package medlineplus

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"healthlex/internal/input"
	"healthlex/internal/text"
)

// An opening stops before usualBytes once it has named its topic, and before mostBytes in any case.
const (
	usualBytes = 300
	mostBytes  = 800
)

// Opening returns the first whole sentences of a summary in HTML. Many summaries
// begin with the organ and come to the disease later, so it reads on until one of the
// topic's names has come.
func Opening(summary string, names ...string) string {
	var opening string
	for _, paragraph := range leadingParagraphs(summary) {
		for sentence := range text.Sentences(paragraph) {
			size := len(opening) + len(sentence)
			if leadsIntoList(sentence) || opening != "" && (size > mostBytes || size > usualBytes && namedIn(opening, names)) {
				return opening
			}
			opening = strings.TrimSpace(opening + " " + sentence)
		}
		if namedIn(opening, names) {
			break
		}
	}
	return opening
}

// listItem matches the start of an item in a list that has lost its markup.
var listItem = regexp.MustCompile(`(?:^|: )- | - \p{Lu}`)

// leadsIntoList is true of a sentence that breaks off, or whose items run on after dashes.
func leadsIntoList(sentence string) bool {
	whole := strings.TrimRight(sentence, `"')”’`)
	return strings.TrimRight(whole, ".!?") == whole || listItem.MatchString(sentence)
}

// namedIn reports whether a statement of the passage has all the words of one of the names.
func namedIn(passage string, names []string) bool {
	for sentence := range text.Sentences(passage) {
		said := words(sentence)
		holds := func(name string) bool {
			return !slices.ContainsFunc(words(name), func(word string) bool { return !slices.Contains(said, word) })
		}
		if !strings.Contains(sentence, "?") && slices.ContainsFunc(names, holds) {
			return true
		}
	}
	return false
}

// leadingParagraphs returns the plain text of a summary's HTML, without its
// headings, up to its first list or table.
func leadingParagraphs(markup string) []string {
	var paragraphs []string
	var current []byte
	tokens := html.NewTokenizer(strings.NewReader(markup))
	for {
		kind := tokens.Next()
		if kind == html.TextToken {
			current = append(current, tokens.Text()...)
			continue
		}
		name, _ := tokens.TagName()
		tag := atom.Lookup(name)
		isHeading := slices.Contains([]atom.Atom{atom.H1, atom.H2, atom.H3, atom.H4}, tag)
		ends := kind == html.ErrorToken || tag == atom.Ul || tag == atom.Ol || tag == atom.Table
		if !isHeading && !ends && tag != atom.P && tag != atom.Br {
			continue
		}
		if paragraph := input.Tidy(string(current)); paragraph != "" && (!isHeading || kind != html.EndTagToken) {
			paragraphs = append(paragraphs, paragraph)
		}
		if current = current[:0]; ends {
			return paragraphs
		}
	}
}
