// Package termlist reads a user's own terms, alone or in reference groups.
package termlist

import (
	"cmp"
	"errors"
	"iter"
	"regexp"
	"strings"

	"healthlex/graph"
	"healthlex/internal/input"
	"healthlex/internal/sheet"
)

var (
	termColumn  = sheet.Column{Name: "term", Aliases: []string{"terms", "text", "name"}, Required: true}
	groupColumn = sheet.Column{Name: "group", Aliases: []string{"class", "cluster", "category", "type"}, Required: true}

	spacedMark = regexp.MustCompile(` ?([-/]) ?`)

	errNoTerms = errors.New("found no terms")
)

// Member is a term of a reference group.
type Member struct{ Term, Group string }

// Terms returns the terms of a file in order, once each. A file named as CSV,
// TSV, XLSX or JSON Lines is a table with the column term. Any other has a term
// on each line, commas and all.
func Terms(path string, encoding input.Encoding) ([]string, error) {
	rows := lines(path, encoding)
	if sheet.NamedAsTable(path) {
		rows = cells(path, encoding, termColumn)
	}
	members, err := collect(path, rows)
	var terms []string
	for _, member := range members {
		terms = append(terms, member.Term)
	}
	return terms, err
}

// Groups reads a table with the columns term and group. A term has one group,
// which is spelt as in its first row, whatever the case in others.
func Groups(path string, encoding input.Encoding) ([]Member, error) {
	return collect(path, func(yield func(row, error) bool) {
		spellings := map[string]string{}
		for r, err := range cells(path, encoding, termColumn, groupColumn) {
			key := graph.Key(r.Group)
			r.Group = cmp.Or(spellings[key], r.Group)
			spellings[key] = r.Group
			if err == nil && r.Group == "" {
				err = input.Errorf(r.line, "found no group for %q", input.Excerpt(r.Term))
			}
			if !yield(r, err) {
				return
			}
		}
	})
}

type row struct {
	Member
	line int
}

func collect(path string, rows iter.Seq2[row, error]) ([]Member, error) {
	var members []Member
	groupOf := map[string]string{}
	for r, err := range rows {
		group, seen := groupOf[r.Term]
		switch {
		case err != nil:
		case len(r.Term) > graph.MaxTermBytes:
			err = input.Errorf(r.line, "found a term of %d bytes, want at most %d: is this a list of terms?", len(r.Term), graph.MaxTermBytes)
		case seen && group != r.Group:
			err = input.Errorf(r.line, "found %q in the groups %q and %q, want one", r.Term, group, r.Group)
		case !seen && r.Term != "":
			members, groupOf[r.Term] = append(members, r.Member), r.Group
		}
		if err != nil {
			return nil, input.Named(path, err)
		}
	}
	if len(members) == 0 {
		return nil, input.Named(path, errNoTerms)
	}
	return members, nil
}

func cells(path string, encoding input.Encoding, columns ...sheet.Column) iter.Seq2[row, error] {
	return func(yield func(row, error) bool) {
		for r, err := range sheet.File(path, encoding, columns...) {
			if err != nil {
				yield(row{}, err)
				return
			}
			if !yield(row{Member{input.Tidy(r.Get(termColumn.Name)), input.Tidy(r.Get(groupColumn.Name))}, r.Line}, nil) {
				return
			}
		}
	}
}

func lines(path string, encoding input.Encoding) iter.Seq2[row, error] {
	return func(yield func(row, error) bool) {
		file, err := encoding.Open(path)
		if err != nil {
			yield(row{}, err)
			return
		}
		defer file.Close()
		lines := input.NewLines(file)
		for lines.Scan() {
			if strings.Contains(strings.TrimSpace(lines.Text()), "\t") {
				yield(row{}, input.Errorf(lines.Number(), "found several columns, want a term on each line: name a table .tsv"))
				return
			}
			if !yield(row{Member{Term: input.Tidy(lines.Text())}, lines.Number()}, nil) {
				return
			}
		}
		if err := lines.Err(); err != nil {
			yield(row{}, err)
		}
	}
}

// Key is what a listed term is compared by: its text in lower case, without
// spaces around hyphens and slashes.
func Key(term string) string { return spacedMark.ReplaceAllString(graph.Key(term), "$1") }

// Matched is a clustered term, by its index, with its reference group.
type Matched struct {
	Term  int
	Group string
}

// Match returns the terms that the reference has, in order: by their very
// text, or else by the Key of that or of another of their forms.
func Match(reference []Member, terms []graph.ClusterTerm) []Matched {
	byText, byKey := map[string]string{}, map[string]string{}
	for _, member := range reference {
		byText[member.Term] = member.Group
		if _, taken := byKey[Key(member.Term)]; !taken {
			byKey[Key(member.Term)] = member.Group
		}
	}
	var matched []Matched
	for no, term := range terms {
		group, ok := byText[term.Text]
		for _, form := range append([]string{term.Text}, term.Forms...) {
			if !ok {
				group, ok = byKey[Key(form)]
			}
		}
		if ok {
			matched = append(matched, Matched{no, group})
		}
	}
	return matched
}
