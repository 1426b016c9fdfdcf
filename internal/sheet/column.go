package sheet

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Column is a column that a reader wants. Headers are compared by their letters
// and digits, in any case: "Lay term" is "lay_term".
type Column struct {
	// Name is what rows are asked for, and the first header looked for.
	Name string
	// Aliases are other headers, best first.
	Aliases  []string
	Holds    Content
	Required bool
	// Numbered lets a list stand in several columns, such as "lay 1" and "lay 2".
	Numbered bool
	// First takes the first of several columns with its header, which are otherwise refused.
	First bool
	// Header, if set, is looked for in place of Name and Aliases. "#2" means
	// the second column of a table that has no header.
	Header string
}

// place counts from 1, and is 0 for a column that is found by its header.
func (c Column) place() int {
	digits, numbered := strings.CutPrefix(c.Header, "#")
	if n, err := strconv.Atoi(digits); numbered && err == nil {
		return max(n, 0)
	}
	return 0
}

// numbers reports whether a header is one of the column's own, with a number after it.
func (c Column) numbers(header string) bool {
	if !c.Numbered || c.Header != "" {
		return false
	}
	folded := fold(header)
	stem := strings.TrimRight(folded, "0123456789")
	is := func(name string) bool { return fold(name) == stem }
	return stem != folded && (is(c.Name) || slices.ContainsFunc(c.Aliases, is))
}

func numberOf(header string) int {
	n, _ := strconv.Atoi(strings.TrimLeftFunc(fold(header), unicode.IsLetter))
	return n
}

// Ignore is the role of the columns that the user leaves out. Bars separate their headers.
const Ignore = "ignore"

// Rename returns columns in which each name in headers requires that header.
func Rename(columns []Column, headers map[string]string) ([]Column, error) {
	columns = slices.Clone(columns)
	for _, role := range slices.Sorted(maps.Keys(headers)) {
		if role == Ignore {
			for _, header := range Split(headers[role]) {
				columns = append(columns, Column{Name: Ignore, Header: header, First: true})
			}
			continue
		}
		i := slices.IndexFunc(columns, func(c Column) bool { return fold(c.Name) == fold(role) })
		if i < 0 {
			return nil, fmt.Errorf("found column role %q, want one of %s", role, names(columns))
		}
		columns[i].Header, columns[i].Required = headers[role], true
	}
	return columns, nil
}

func indexOf(columns []Column, name string) int {
	for i := range columns {
		if columns[i].Name == name {
			return i
		}
	}
	return -1
}

func names(columns []Column) string {
	all := make([]string, len(columns))
	for i, c := range columns {
		all[i] = c.Name
	}
	return strings.Join(all, ", ")
}

func fold(name string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) || unicode.IsDigit(c) {
			return unicode.ToLower(c)
		}
		return -1
	}, name)
}

func (c Column) wanted() string {
	if c.Header != "" {
		return fmt.Sprintf("%q", c.Header)
	}
	return fmt.Sprintf("%q", c.Name)
}
