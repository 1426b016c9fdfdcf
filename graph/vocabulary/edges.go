package vocabulary

import (
	"iter"

	"healthlex/graph"
	"healthlex/internal/packed"
)

// How the parents that classes name become edges.

// lineages yields each parent of a class, once for each vocabulary that gives it.
func lineages(class *graph.Class) iter.Seq[graph.Lineage] {
	return func(yield func(graph.Lineage) bool) {
		for _, lineage := range class.Lineages {
			if !yield(lineage) {
				return
			}
		}
		for _, parent := range class.Parents {
			if class.Lineages != nil || !yield(graph.Lineage{Parent: parent}) {
				return
			}
		}
	}
}

// isA is an edge between classes.
type isA struct {
	ends   [2]classNo
	strand strand
}

const childEnd, parentEnd = 0, 1

// foreignEdge leads to a parent that its child's source does not hold.
type foreignEdge struct {
	isA
	parent string
}

// ownEdges looks for each parent in its child's source.
func ownEdges(entries []entry) (edges []isA, foreign []foreignEdge) {
	numbers := map[string]strand{"": 0}
	for start := 0; start < len(entries); {
		own, end := map[string]classNo{}, start
		for ; end < len(entries) && entries[end].source == entries[start].source; end++ {
			own[entries[end].Code] = classNo(end)
		}
		for child := classNo(start); int(child) < end; child++ {
			for lineage := range lineages(&entries[child].Class) {
				if _, known := numbers[lineage.Vocabulary]; !known {
					numbers[lineage.Vocabulary] = strand(len(numbers))
				}
				parent, found := own[lineage.Parent]
				edge := isA{[2]classNo{child, parent}, numbers[lineage.Vocabulary]}
				if found && parent != child {
					edges = append(edges, edge)
				} else if !found && isGlobal(lineage.Parent) {
					foreign = append(foreign, foreignEdge{edge, lineage.Parent})
				}
			}
		}
		start = end
	}
	return edges, foreign
}

// edgeLists lists, for the class at one end of the edges, the steps to those at the other.
func edgeLists(classes int, edges []isA, from int) packed.Lists[step] {
	return packed.Group(classes, func(add func(uint32, step)) {
		for _, e := range edges {
			add(uint32(e.ends[from]), step{e.ends[1-from], e.strand})
		}
	})
}

func (v *Vocabulary) linkParents(edges []isA, foreign []foreignEdge) {
	for _, f := range foreign {
		if parent, found := v.findClass(f.parent, anyClaim); found && parent != f.ends[childEnd] {
			f.ends[parentEnd] = parent
			edges = append(edges, f.isA)
		}
	}
	v.parents, v.children = edgeLists(len(v.conceptOf), edges, childEnd), edgeLists(len(v.conceptOf), edges, parentEnd)
}
