package neighbours_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"healthlex/cmd/healthlex/eval/neighbours"
	"healthlex/internal/input"
)

func read(tb testing.TB, content string) ([]neighbours.Query, error) {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "gold.jsonl")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		tb.Fatal(err)
	}
	return neighbours.Read(path, input.UTF8)
}

const good = `{"text": "gout", "grades": {"1": 2}}` + "\n"

func TestReadNamesWhatIsWrong(t *testing.T) {
	for content, want := range map[string]string{
		"":                                     "found no grade above 0",
		`{"text": "gout", "grades": {"1": 0}}`: "found no grade above 0",
		good + "\n" + `{"text": "acne", "gra`:  "gold.jsonl:3: found",
		good + `{"text": "acne"}`:              "gold.jsonl:2: found",
		`{"text": "a", "grades": {"1": -1}}`:   "grades from 0 up",
	} {
		if _, err := read(t, content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got error %v, want %q", content, err, want)
		}
	}
}

func TestScore(t *testing.T) {
	var ids []string
	var ranking []int
	for i := range 12 {
		ids, ranking = append(ids, fmt.Sprint("faq:", i)), append(ranking, i)
	}
	ids[5] = "forum:0"
	second := 1 / math.Log2(3)
	for _, c := range []struct {
		behaviour string
		grades    map[string]float64
		want      neighbours.Report
	}{
		{"the ideal order scores 1", map[string]float64{"faq:0": 3, "1": 1}, neighbours.Report{NDCG: 1, JudgedOnly: 1, Judged: 0.2}},
		{"the gain is the grade", map[string]float64{"0": 1, "1": 3}, neighbours.Report{NDCG: (1 + 3*second) / (3 + second), JudgedOnly: (1 + 3*second) / (3 + second), Judged: 0.2}},
		{"a question without a grade is irrelevant", map[string]float64{"1": 2}, neighbours.Report{NDCG: second, JudgedOnly: 1, Judged: 0.1}},
		{"the eleventh place earns nothing", map[string]float64{"10": 2, "0": 0}, neighbours.Report{JudgedOnly: second, Judged: 0.1}},
		{"an id in two sources earns once", map[string]float64{"0": 2}, neighbours.Report{NDCG: 1, JudgedOnly: 1, Judged: 0.1}},
		{"a question that is not loaded stays in the ideal", map[string]float64{"0": 1, "x": 1}, neighbours.Report{NDCG: 1 / (1 + second), JudgedOnly: 1 / (1 + second), Judged: 0.1, Missing: 1}},
	} {
		queries := []neighbours.Query{{Text: "graded", Grades: c.grades}, {Text: "left out", Grades: map[string]float64{"2": 0}}}
		got, err := neighbours.Score(t.Context(), queries, ids, func(string) ([]int, error) { return ranking, nil })
		if c.want.Queries = 1; err != nil || fmt.Sprintf("%.6v", got) != fmt.Sprintf("%.6v", c.want) {
			t.Errorf("%s: got %+v and error %v, want %+v", c.behaviour, got, err, c.want)
		}
	}
}

func FuzzWhatIsReadHasARelevantQuestion(f *testing.F) {
	for _, content := range []string{good, "null", "\xef\xbb\xbf" + good + "\r\n", `{"text": "a", "grades": {"": 1e308}}`} {
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		if queries, err := read(t, content); (err == nil) == (len(queries) == 0) {
			t.Errorf("got %v and error %v, want one of them", queries, err)
		}
	})
}
