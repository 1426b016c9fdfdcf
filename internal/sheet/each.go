package sheet

// For the tables that publishers lay out in a fixed way.

import (
	"strconv"
	"strings"

	"healthlex/internal/input"
)

// IDColumns returns required columns of ids or other values that must be whole.
func IDColumns(names ...string) []Column {
	columns := make([]Column, len(names))
	for i, name := range names {
		columns[i] = Column{Name: name, Holds: IDs, Required: true}
	}
	return columns
}

// Each calls add with each row of the bound table, and puts its error at the
// row's line. It adds what it leaves out to skips.
func (s *Sheet) Each(skips map[string]int, add func(Row) error) error {
	for row, err := range s.Rows() {
		if err == nil {
			err = input.At(row.Line, add(row))
		}
		if err != nil {
			return err
		}
	}
	for reason, n := range s.Skips() {
		if reason != NullsRead { // such tables write one for each gap
			skips[reason] += n
		}
	}
	return nil
}

// Number reads a cell that holds a whole number, such as an id.
func (r Row) Number(name string) (uint64, error) {
	number, err := strconv.ParseUint(strings.TrimSuffix(r.Get(name), ".0"), 10, 64)
	if err != nil {
		return 0, input.Errorf(r.Line, "found %q in column %s, want a whole number", input.Excerpt(r.Get(name)), name)
	}
	return number, nil
}
