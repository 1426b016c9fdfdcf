package sheet

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Unread is a column of the table that no bound column took.
type Unread struct {
	Header string
	at     int
}

// Unread returns the columns with a header that are neither bound nor ignored.
func (s *Sheet) Unread() (columns []Unread) {
	for at, cell := range s.found.cells {
		if fold(cell) != "" && !slices.Contains(s.found.at, at) {
			columns = append(columns, Unread{cell, at})
		}
	}
	return columns
}

// CountUnread adds the unread columns to Skips: a misspelt header would else lose its column unnoticed.
func (s *Sheet) CountUnread() {
	var headers []string
	for _, column := range s.Unread() {
		headers = append(headers, column.Header)
	}
	if headers != nil {
		s.found.skips["unknown columns, which --column can name: "+Quote(headers)] = len(headers)
	}
}

// In returns the column's cell of the row that is being yielded, or "" where that stands for nothing.
func (u Unread) In(row Row) string {
	var cell string
	if row.object != nil {
		texts, _ := scalars([]any{row.object[u.Header]})
		cell = strings.Join(texts, "")
	} else if at := u.placeIn(row.header); at >= 0 && at < len(row.record) {
		cell = row.record[at]
	}
	if IsNull(cell) || isFailure(cell) {
		return ""
	}
	return cell
}

// placeIn allows for worksheets whose columns stand in different orders.
func (u Unread) placeIn(header []string) int {
	if u.at < len(header) && header[u.at] == u.Header {
		return u.at
	}
	return slices.Index(header, u.Header)
}

var camelHump = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)

// Words returns the header in lower case, with a space between its words: "concept id" for conceptId.
func (u Unread) Words() string {
	spaced := strings.ToLower(camelHump.ReplaceAllString(u.Header, "$1 $2"))
	return strings.Join(strings.FieldsFunc(spaced, func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) }), " ")
}
