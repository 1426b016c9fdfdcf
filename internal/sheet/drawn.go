package sheet

// Tables drawn with bars and dashes, as in Markdown and by database clients.

import (
	"regexp"
	"strings"
)

var (
	// decoration is a rule, a Markdown fence, or the count under a query's result.
	decoration = regexp.MustCompile("^([-=+:|,;\t ]*(---|===|\\|[: ]*-|-[: ]*\\|)[-=+:|,;\t ]*|```[a-z]*|\\(\\d+ rows?( affected)?\\))$")
	// barredRule has a joint between its columns.
	barredRule = regexp.MustCompile(`^[-=: ]*[+|][-=+:| ]*$`)
)

// blank reports whether a line holds no cell's text.
func blank(text string) bool {
	rest := trim(strings.Trim(text, "\t,;|\" \x1a"))
	return rest == "" || strings.IndexByte("-=+:`(", rest[0]) >= 0 && decoration.MatchString(text)
}

// isDrawn reports whether a rule underlines a row of cells between bars.
func isDrawn(lines []line) bool {
	for i := 1; i < len(lines); i++ {
		if rule := lines[i].text; strings.Contains(lines[i-1].text, "|") && barredRule.MatchString(rule) && decoration.MatchString(rule) {
			return true
		}
	}
	return false
}

// splitDrawn knows no quotes. `\|` is a bar within a cell, where it separates a list's values.
func splitDrawn(text string) []string {
	cells := splitPlain(strings.ReplaceAll(text, `\|`, "\x00"), '|')
	for i := range cells {
		cells[i] = strings.ReplaceAll(cells[i], "\x00", "|")
	}
	return cells
}
