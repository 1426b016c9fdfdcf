package neo4jtest

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
)

// Projection describes, a line each and in order, the nodes and edges that analysts see.
func Projection(tb testing.TB, driver neo4j.DriverWithContext) []string {
	tb.Helper()
	var lines []string
	names := map[any]string{}
	for _, row := range Query(tb, driver, `MATCH (n:Healthlex) RETURN elementId(n), n`) {
		node := row[1].(neo4j.Node)
		slices.Sort(node.Labels)
		keys := maps.Clone(node.Props)
		maps.DeleteFunc(keys, func(key string, _ any) bool {
			return !slices.Contains([]string{"id", "text", "lang", "source", "name"}, key)
		})
		names[row[0]], lines = fmt.Sprint(node.Labels, keys), append(lines, fmt.Sprint(node.Labels, node.Props))
	}
	for _, row := range Query(tb, driver, `MATCH (a:Healthlex)-[e]->(b:Healthlex) RETURN elementId(a), type(e), properties(e), elementId(b)`) {
		lines = append(lines, fmt.Sprintln(names[row[0]], row[1], row[2], names[row[3]]))
	}
	slices.Sort(lines)
	return lines
}

// SameProjection fails the test, showing the first lines that differ, unless two projections are equal.
func SameProjection(tb testing.TB, got, want []string) {
	tb.Helper()
	if slices.Equal(got, want) {
		return
	}
	lacking := func(from, others []string) string {
		lines := slices.DeleteFunc(slices.Clone(others), func(line string) bool {
			_, found := slices.BinarySearch(from, line)
			return found
		})
		return strings.Join(lines[:min(len(lines), 5)], "\n")
	}
	tb.Fatalf("found %d nodes and edges, want %d\nmissing:\n%s\nto spare:\n%s", len(got), len(want), lacking(got, want), lacking(want, got))
}
