package neighbours

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"healthlex/graph/index"
)

// Depth is how many of a query's results are scored.
const Depth = 10

// Report holds means over the queries that have a grade above zero.
type Report struct {
	Queries int     `json:"queries"`
	NDCG    float64 `json:"ndcgAt10"`
	// JudgedOnly is NDCG when the questions without a grade are left out of the ranking.
	JudgedOnly float64 `json:"ndcgAt10JudgedOnly"`
	// Judged is the share of the first ten places that hold a graded question.
	// The lower it is, the more NDCG understates.
	Judged float64 `json:"judgedAt10"`
	// Missing counts the graded questions that are not among those ranked.
	Missing int `json:"missingQuestions"`
}

// ScoreLoaded scores an index on the questions of a source, or on all if it is empty.
func ScoreLoaded(ctx context.Context, queries []Query, ix *index.Index, ranker index.Ranker, source string) (Report, error) {
	var ids []string
	places := slices.Repeat([]int{-1}, len(ix.Questions()))
	for _, q := range ix.Questions() {
		if source == "" || q.Source == source {
			places[q.No], ids = len(ids), append(ids, q.ID)
		}
	}
	if source != "" && len(ids) == 0 {
		return Report{}, fmt.Errorf("found no questions in a source named %q: see `healthlex sources`", source)
	}
	return Score(ctx, queries, ids, func(text string) (ranking []int, err error) {
		found, err := ranker.Similar(ctx, text, len(places), nil)
		for _, q := range found {
			if places[q.No] >= 0 {
				ranking = append(ranking, places[q.No])
			}
		}
		return ranking, err
	})
}

// Score runs each query against the questions with the given ids, which have
// the form source:id; a grade may name a question without its source. Rank
// returns indexes into ids, best first, of every question that resembles a text.
func Score(ctx context.Context, queries []Query, ids []string, rank func(text string) ([]int, error)) (Report, error) {
	named, missing := locate(queries, ids)
	if len(named) == 0 {
		return Report{}, errors.New("no loaded question has any of the file's ids: load the graded questions first")
	}
	r := Report{Missing: missing}
	for _, q := range queries {
		if err := ctx.Err(); err != nil {
			return Report{}, err
		}
		if ideal := gain(q.grades()); ideal > 0 {
			ranking, err := rank(q.Text)
			if err != nil {
				return Report{}, err
			}
			r.add(ranking, q.gradesByIndex(named), ideal)
		}
	}
	n := float64(max(1, r.Queries))
	r.NDCG, r.JudgedOnly, r.Judged = r.NDCG/n, r.JudgedOnly/n, r.Judged/n
	return r, nil
}

func (r *Report) add(ranking []int, grades map[int]float64, ideal float64) {
	var top, judged []float64
	for place, i := range ranking {
		grade, graded := grades[i]
		if graded {
			judged = append(judged, grade)
		}
		if place < Depth {
			top = append(top, grade)
			if graded {
				r.Judged += 1.0 / Depth
			}
		}
	}
	r.Queries++
	r.NDCG += gain(top) / ideal
	r.JudgedOnly += gain(judged) / ideal
}

// locate gives each graded id its index in ids, and counts those that have none.
// An id that several sources have goes to the first, so no grade counts twice.
func locate(queries []Query, ids []string) (named map[string]int, missing int) {
	unfound := map[string]bool{}
	for _, q := range queries {
		for id := range q.Grades {
			unfound[id] = true
		}
	}
	named = map[string]int{}
	for i, id := range ids {
		_, own, _ := strings.Cut(id, ":")
		for _, name := range [...]string{id, own} {
			if unfound[name] {
				named[name] = i
				delete(unfound, name)
			}
		}
	}
	return named, len(unfound)
}

func (q Query) gradesByIndex(named map[string]int) map[int]float64 {
	grades := map[int]float64{}
	for id, grade := range q.Grades {
		if i, ok := named[id]; ok {
			grades[i] = max(grades[i], grade)
		}
	}
	return grades
}

func gain(grades []float64) (total float64) {
	for i, grade := range grades[:min(len(grades), Depth)] {
		total += grade / math.Log2(float64(i+2))
	}
	return total
}
