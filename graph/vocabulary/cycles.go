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

// Deepest returns the class with the longest chain of parents above it, and the number of classes in that chain.
// A cycle counts once. Classes with Lineages are passed over, since their parents do not all chain.
func Deepest(classes []graph.Class) (code string, depth int) {
	at := make(map[string]int, len(classes))
	for i := range classes {
		at[classes[i].Code] = i
	}
	depths := make([]int, len(classes))
	var measure func(i int) int
	measure = func(i int) int {
		if depths[i] == 0 {
			depths[i] = 1
			above := 0
			for _, parent := range classes[i].Parents {
				if j, own := at[parent]; own && classes[i].Lineages == nil {
					above = max(above, measure(j))
				}
			}
			depths[i] += above
		}
		return depths[i]
	}
	for i := range classes {
		if measure(i) > depth {
			code, depth = classes[i].Code, depths[i]
		}
	}
	return code, depth
}
