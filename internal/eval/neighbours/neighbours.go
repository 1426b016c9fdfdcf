// Package neighbours scores the search for similar questions on graded
// queries, by normalised discounted cumulative gain (Järvelin and Kekäläinen,
// "Cumulated gain-based evaluation of IR techniques", 2002) with the grade as
// the gain and log2(rank + 1) as the discount.
package neighbours

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"math"
	"slices"
	"strings"

	"healthlex/loader/input"
)

// Depth is how many of a query's results are scored.
const Depth = 10

// Query is a question with grades for stored ones, by id. Zero is irrelevant,
// and so is a question without a grade.
type Query struct {
	Text   string             `json:"text"`
	Grades map[string]float64 `json:"grades"`
}

// Read reads JSON Lines with the fields text and grades.
func Read(path string) ([]Query, error) {
	file, err := input.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var queries []Query
	lines := input.NewLines(file)
	for lines.Scan() {
		if strings.TrimSpace(lines.Text()) == "" {
			continue
		}
		var q Query
		if json.Unmarshal([]byte(lines.Text()), &q) != nil || !q.valid() {
			return nil, input.Named(path, input.Errorf(lines.Number(),
				`found %q, want a text with grades from 0 up, as in {"text": "…", "grades": {"id": 2}}`, input.Excerpt(lines.Text())))
		}
		queries = append(queries, q)
	}
	return queries, input.Named(path, lines.Err())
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

// grade looks a question up as source:id, and then by the source's own id.
func (q Query) grade(id string) (float64, bool) {
	grade, ok := q.Grades[id]
	if _, own, hasSource := strings.Cut(id, ":"); !ok && hasSource {
		grade, ok = q.Grades[own]
	}
	return grade, ok
}

// Report holds means over the queries that have a grade above zero.
type Report struct {
	Queries int     `json:"queries"`
	NDCG    float64 `json:"ndcgAt10"`
	// Judged is the share of the first ten places that hold a graded question.
	// The lower it is, the more NDCG understates.
	Judged float64 `json:"judgedAt10"`
}

// Score runs each query. Find returns the ids of the closest questions, best first.
func Score(ctx context.Context, queries []Query, find func(text string, first int) []string) (Report, error) {
	var r Report
	for _, q := range queries {
		if err := ctx.Err(); err != nil {
			return Report{}, err
		}
		ideal := gain(q.grades())
		if ideal == 0 {
			continue
		}
		var grades []float64
		for _, id := range find(q.Text, Depth) {
			grade, judged := q.grade(id)
			if grades = append(grades, grade); judged {
				r.Judged++
			}
		}
		r.Queries++
		r.NDCG += gain(grades) / ideal
	}
	if r.Queries == 0 {
		return Report{}, errors.New("found no grade above 0, want at least one relevant question")
	}
	r.NDCG /= float64(r.Queries)
	r.Judged /= float64(r.Queries * Depth)
	return r, nil
}

func gain(grades []float64) (total float64) {
	for i, grade := range grades[:min(len(grades), Depth)] {
		total += grade / math.Log2(float64(i+2))
	}
	return total
}
