package ranktest

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"healthlex/graph"
)

var update = flag.Bool("update", false, "rewrite the golden rankings")

// Golden compares a ranking of each query, a line a result, with
// testdata/ranking.golden. With -update it rewrites the file.
func Golden(t *testing.T, queries []string, rank func(query string) []string) {
	t.Helper()
	var got strings.Builder
	for _, query := range queries {
		fmt.Fprintf(&got, "%s\n", strings.Join(append([]string{query}, rank(query)...), "\n\t"))
	}
	path := filepath.Join("testdata", "ranking.golden")
	if *update {
		if err := os.WriteFile(path, []byte(got.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if got.String() != string(want) {
		t.Errorf("the ranking differs from %s; run with -update and read the diff. Got:\n%s", path, &got)
	}
}

// Lines describes matches among concepts for Golden.
func Lines(matches []graph.Match, concepts []*graph.Concept) []string {
	var lines []string
	for _, m := range matches {
		lines = append(lines, fmt.Sprintf("%.2f %s (%s, %s)", m.Score, concepts[m.Concept].Name, m.Term, m.Scope))
	}
	return lines
}

// Terms joins the terms of matches with "; ".
func Terms(matches []graph.Match) string {
	var terms []string
	for _, m := range matches {
		terms = append(terms, m.Term)
	}
	return strings.Join(terms, "; ")
}

// BenchmarkBuild times build, and reports the heap that its result keeps for
// each of so many items, in the given unit.
func BenchmarkBuild[T any](b *testing.B, items int, unit string, build func() T) {
	var built T
	before := heapInUse()
	for b.Loop() {
		built = build()
	}
	b.ReportMetric((heapInUse()-before)/float64(items), unit)
	runtime.KeepAlive(built)
	runtime.KeepAlive(build)
}

func heapInUse() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// BenchmarkQueries times run on the queries in turn, and reports the median and the 90th percentile too.
func BenchmarkQueries(b *testing.B, queries []string, run func(query string)) {
	var times []time.Duration
	for i := 0; b.Loop(); i++ {
		start := time.Now()
		run(queries[i%len(queries)])
		times = append(times, time.Since(start))
	}
	slices.Sort(times)
	b.ReportMetric(float64(times[len(times)/2]), "median-ns")
	b.ReportMetric(float64(times[len(times)*9/10]), "p90-ns")
}

// CheckMatches fails unless each concept comes once, with scores in (0, 1] that never rise.
func CheckMatches(t *testing.T, matches []graph.Match) {
	t.Helper()
	seen, ceiling := map[graph.ConceptNo]bool{}, 1.0
	for _, m := range matches {
		if seen[m.Concept] || !(m.Score > 0 && m.Score <= ceiling) {
			t.Fatalf("got %v, want distinct concepts and falling scores in (0, 1]", matches)
		}
		seen[m.Concept], ceiling = true, m.Score
	}
}

// Same reports whether two rankings have the same matches in the same order.
func Same(a, b []graph.Match) bool {
	return slices.EqualFunc(a, b, func(x, y graph.Match) bool { return reflect.DeepEqual(x, y) })
}
