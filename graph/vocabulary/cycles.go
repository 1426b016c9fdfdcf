package vocabulary

import (
	"slices"

	"healthlex/graph"
)

// Cycles returns is-a cycles among one source's classes, each as the codes
// along it: at least one for every group of classes that are their own
// ancestors, and at most limit.
func Cycles(classes []graph.Class, limit int) [][]string {
	parents := make(map[string][]string, len(classes))
	for _, class := range classes {
		parents[class.Code] = class.Parents
	}
	var cycles [][]string
	var path []string
	onPath := make(map[string]bool, len(classes)) // false once a class is done
	var visit func(code string)
	visit = func(code string) {
		if open, seen := onPath[code]; seen {
			if open && len(cycles) < limit {
				cycles = append(cycles, slices.Clone(path[slices.Index(path, code):]))
			}
			return
		}
		onPath[code], path = true, append(path, code)
		for _, parent := range parents[code] {
			visit(parent)
		}
		onPath[code], path = false, path[:len(path)-1]
	}
	for _, class := range classes {
		visit(class.Code)
	}
	return cycles
}
