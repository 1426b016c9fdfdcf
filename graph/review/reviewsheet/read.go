package reviewsheet

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/internal/input"
	"healthlex/internal/sheet"
)

// Sheet is the rows of a file that have a decision.
type Sheet struct {
	path      string
	rows      []row
	undecided int
}

// row is a curator's verdict. A zero field leaves that as the candidate has it.
type row struct {
	line                        int
	id, term, concept, reviewed string
	// status is pending for an undo.
	status   graph.ReviewStatus
	register *graph.Register
	scope    *graph.Scope
	kind     graph.CandidateKind
}

var readColumns = []sheet.Column{
	{Name: idColumn, Required: true},
	{Name: decisionColumn, Aliases: []string{"verdict"}, Required: true},
	{Name: termColumn}, {Name: conceptColumn}, {Name: registerColumn}, {Name: kindColumn, Aliases: []string{"relation"}}, {Name: scopeColumn},
	{Name: reviewedColumn},
}

// Read reads a sheet in any form that package sheet does. Its error lists the bad rows.
func Read(path string, encoding input.Encoding) (*Sheet, error) {
	s := &Sheet{path: path}
	var bad []*input.Error
	for cells, err := range sheet.File(path, encoding, readColumns...) {
		if err != nil {
			return nil, err
		}
		if cells.Get(decisionColumn) == "" {
			s.undecided++
		} else if r, err := parseRow(cells.Unescaped()); err != nil {
			bad = append(bad, s.fault(r, err))
		} else {
			s.rows = append(s.rows, r)
		}
	}
	if bad != nil {
		return nil, refusal(bad)
	}
	return s, nil
}

func parseRow(cells sheet.Row) (row, error) {
	r := row{
		line: cells.Line, id: strings.ToLower(cells.Get(idColumn)),
		term: cells.Get(termColumn), concept: cells.Get(conceptColumn), reviewed: cells.Get(reviewedColumn),
	}
	var errs [4]error
	r.status, errs[0] = parseDecision(cells.Get(decisionColumn))
	r.register, errs[1] = optional(cells.Get(registerColumn), graph.ParseRegister)
	r.scope, errs[2] = optional(cells.Get(scopeColumn), graph.ParseScope)
	r.kind, errs[3] = ParseKind(cells.Get(kindColumn))
	if r.id == "" {
		return r, errors.New("found a decision without an id: new pairs cannot be added in the sheet")
	}
	return r, cmp.Or(errs[:]...)
}

func optional[T graph.Register | graph.Scope](cell string, parse func(string) (T, error)) (*T, error) {
	if cell == "" {
		return nil, nil
	}
	value, err := parse(input.Excerpt(cell))
	return &value, err
}

// parseDecision refuses "x", which some use to tick a row and others to strike it out.
func parseDecision(cell string) (graph.ReviewStatus, error) {
	switch strings.ToLower(cell) {
	case "accept", "accepted", "a", "yes", "y":
		return graph.Accepted, nil
	case "reject", "rejected", "r", "no", "n":
		return graph.Rejected, nil
	case "undo":
		return graph.Pending, nil
	}
	return "", fmt.Errorf("found decision %q, want accept, reject, undo or an empty cell", input.Excerpt(cell))
}

var hyphenate = strings.NewReplacer("_", "-", " ", "-").Replace

// ParseKind reads a kind in any case, or none from an empty cell.
func ParseKind(cell string) (graph.CandidateKind, error) {
	kind := hyphenate(strings.ToLower(cell))
	if kind != "" && !slices.Contains(kinds, kind) {
		return "", fmt.Errorf("found kind %q, want one of %s", input.Excerpt(cell), strings.Join(kinds, ", "))
	}
	return graph.CandidateKind(kind), nil
}

func (s *Sheet) fault(r row, err error) *input.Error {
	return &input.Error{Name: s.path, Line: r.line, Err: err}
}

// refusal lists the first bad rows, a line each.
func refusal(bad []*input.Error) error {
	const listed = 20
	slices.SortStableFunc(bad, func(a, b *input.Error) int { return a.Line - b.Line })
	errs := []error{fmt.Errorf("nothing was imported; rows to correct: %d", len(bad))}
	for _, err := range bad[:min(len(bad), listed)] {
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}
