// Package neighbours scores the search for similar questions on graded
// queries, by normalised discounted cumulative gain (Järvelin and Kekäläinen,
// "Cumulated gain-based evaluation of IR techniques", 2002) with the grade as
// the gain and log2(rank + 1) as the discount.
package neighbours

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"healthlex/internal/input"
)

// Query is a question with grades for stored ones, by id. Zero is irrelevant,
// and so is a question without a grade.
type Query struct {
	Text   string             `json:"text"`
	Grades map[string]float64 `json:"grades"`
}

// Read reads JSON Lines with the fields text and grades.
func Read(path string, encoding input.Encoding) ([]Query, error) {
	queries, err := readLines(path, encoding, Query.valid, `a text with grades from 0 up, as in {"text": "…", "grades": {"id": 2}}`)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(queries, func(q Query) bool { return gain(q.grades()) > 0 }) {
		return nil, fmt.Errorf("%s: found no grade above 0, want at least one relevant question", path)
	}
	return queries, nil
}

// readLines reads a JSON value from each line that is not blank. Want describes a valid one.
func readLines[T any](path string, encoding input.Encoding, valid func(T) bool, want string) (rows []T, err error) {
	file, err := encoding.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	lines := input.NewLines(file)
	for lines.Scan() {
		if strings.TrimSpace(lines.Text()) == "" {
			continue
		}
		var row T
		if json.Unmarshal([]byte(lines.Text()), &row) != nil || !valid(row) {
			return nil, input.Named(path, input.Errorf(lines.Number(), "found %q, want %s", input.Excerpt(lines.Text()), want))
		}
		rows = append(rows, row)
	}
	if err := lines.Err(); err != nil {
		return nil, input.Named(path, err)
	}
	return rows, nil
}

func (q Query) valid() bool {
	return q.Text != "" && q.Grades != nil && !slices.ContainsFunc(q.grades(), func(grade float64) bool { return grade < 0 })
}

// grades returns the query's grades, highest first.
func (q Query) grades() []float64 {
	grades := slices.Sorted(maps.Values(q.Grades))
	slices.Reverse(grades)
	return grades
}
