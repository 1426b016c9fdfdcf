package table

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"healthlex/graph"
	"healthlex/internal/english"
	"healthlex/internal/input"
	"healthlex/internal/sheet"
)

// lists reads the cells that list terms. A term may hold a comma, so a table
// must show by its bars that commas do not separate, or its user must say.
type lists struct {
	// separators are the user's choice, beside the bar and the line break.
	separators string
	// plain counts the cells that show that only bars separate, and doubted those that may be a list.
	plain, doubted int
	firstDoubt     error
	// nulls counts the cells that may be a term or a gap.
	nulls int
	skips graph.Skips
}

const (
	semicolons = ";；"
	commas     = ",，、"
)

func (l *lists) read(row sheet.Row, column string) []string {
	names := row.List(column)
	listed := len(names) > 1 || row.IsArray(column)
	if listed {
		l.plain++
	}
	if !slices.ContainsFunc(names, l.needsLook) {
		return names
	}
	var split []string
	for _, name := range names {
		switch {
		case mayBeTerm(name):
			l.nulls++
			split = append(split, name)
		case sheet.IsNull(name):
			if strings.ContainsFunc(name, unicode.IsLetter) { // a dash needs no word in the report
				l.skips[sheet.NullsRead]++
			}
		case l.separators != "" && !row.IsArray(column):
			split = append(split, splitAt(name, func(c rune, _ string) bool { return strings.ContainsRune(l.separators, c) })...)
		case listed:
			split = append(split, name)
		default:
			split = append(split, l.splitUnmarked(row, name)...)
		}
	}
	return split
}

func (l *lists) needsLook(name string) bool {
	return sheet.IsNull(name) || strings.ContainsFunc(name, func(c rune) bool {
		return c == ';' || c == ',' || c >= utf8.RuneSelf || strings.ContainsRune(l.separators, c)
	})
}

// splitUnmarked splits at a semicolon with a space after it, and doubts the other marks.
func (l *lists) splitUnmarked(row sheet.Row, cell string) []string {
	names := splitAt(cell, func(c rune, rest string) bool { return c == '；' || c == ';' && (rest == "" || rest[0] == ' ') })
	for _, name := range names {
		var mark rune
		parts := splitAt(name, func(c rune, _ string) bool {
			if strings.ContainsRune(semicolons+commas, c) {
				mark = c
			}
			return c == mark
		})
		if len(parts) == 1 {
			continue
		}
		if mark == ',' && isOneTerm(parts, row.Get("term")) {
			l.plain++
			continue
		}
		if l.doubted++; l.firstDoubt == nil {
			either, or := ";"+strings.Trim(string(mark), ";"), ";"
			if mark == ';' {
				or = "|"
			}
			l.firstDoubt = input.Errorf(row.Line, "found %q, which may be one term or a list: add --separators %q if it is a list, or --separators %q if it is one term", input.Excerpt(name), either, or)
		}
	}
	return names
}

func (l *lists) check() error {
	if l.doubted > l.plain {
		return l.firstDoubt
	}
	return nil
}

// qualifier is what follows a comma and cannot be a term of its own: "type 2", "unspecified", "2-mercapto-", or the end of "N,N-dimethyl".
var qualifier = regexp.MustCompile(`(?i)^((type|stage|grade) \w{1,4}|nos|nec|unspecified|acute|chronic|benign|malignant|congenital|acquired|familial|` +
	`primary|secondary|left|right|bilateral|high|low|.*\S-|\w'*|[\dNO]'*-\S.*|\w+ (salt|ester))$`)

// isOneTerm reports whether the parts between commas belong together: one cannot stand alone, or they are the row's term, inverted.
func isOneTerm(parts []string, term string) bool {
	words := func(name string) []string { return slices.Sorted(slices.Values(english.NormalWords(name))) }
	return slices.ContainsFunc(parts[1:], qualifier.MatchString) || slices.Equal(words(strings.Join(parts, " ")), words(term))
}

// openEntity is an HTML entity up to its semicolon.
var openEntity = regexp.MustCompile(`&(#\w+|amp|nbsp|[lg]t|quot|apos|[lr][sd]quo|[mn]dash)$`)

const longestEntity = len("&#x10FFFF")

// splitAt splits at no mark that stands in brackets, between digits or in an
// entity, as in t(9;22), 1,25-diol and &amp;.
func splitAt(text string, separates func(c rune, rest string) bool) (parts []string) {
	depth, start, before := 0, 0, rune(0)
	cut := func(end int) {
		if part := strings.TrimSpace(text[start:end]); part != "" {
			parts = append(parts, part)
		}
	}
	for at, c := range text {
		rest := text[at+utf8.RuneLen(c):]
		after, _ := utf8.DecodeRuneInString(rest)
		switch {
		case strings.ContainsRune("([{（", c):
			depth++
		case strings.ContainsRune(")]}）", c):
			depth = max(depth-1, 0)
		case c == ';' && openEntity.MatchString(text[max(at-longestEntity, 0):at]):
		case depth == 0 && (!unicode.IsDigit(before) || !unicode.IsDigit(after)) && separates(c, rest):
			cut(at)
			start = len(text) - len(rest)
		}
		before = c
	}
	cut(len(text))
	return parts
}

// mayBeTerm reports whether a word for "none" also names something: sodium, or an allele.
func mayBeTerm(name string) bool { return name == "NA" || name == "null" }

// dropNulls removes those words where they stand in several cells, as the mark of a gap does.
func (l *lists) dropNulls(classes []graph.Class) {
	if l.nulls == 1 {
		l.skips["cells such as NA or NULL, kept as terms: empty those that mean none"]++
	}
	if l.nulls < 2 {
		return
	}
	l.skips[sheet.NullsRead] += l.nulls
	for i := range classes {
		c := &classes[i]
		c.Synonyms = slices.DeleteFunc(c.Synonyms, func(s graph.Synonym) bool {
			return mayBeTerm(s.Text) && (s.Text != c.Label || s.Register == graph.Consumer)
		})
	}
}
