package vocabulary

// The is-a edges between classes, and the strands that say which of them chain.

import (
	"iter"
	"slices"

	"healthlex/graph"
	"healthlex/internal/packed"
)

// strand numbers the vocabularies inside sources, from firstNamed. Zero is any of them.
type strand uint16

// The strands of an export whose edges do not all chain.
const (
	chained strand = iota + 1
	unchained
	remote
	firstNamed
)

// A step is where a chain has come to: a class, by an edge of a strand.
type step struct {
	class  classNo
	strand strand
}

func (s step) continuesIn(other strand) bool {
	return s.strand == 0 || other == 0 || s.strand == other && other != unchained && other != remote
}

// lineages yields each parent of a class, once for each vocabulary that gives it.
func lineages(class *graph.Class) iter.Seq[graph.Lineage] {
	return func(yield func(graph.Lineage) bool) {
		for _, lineage := range class.Lineages {
			if !yield(lineage) {
				return
			}
		}
		for _, parent := range class.Parents {
			given := slices.ContainsFunc(class.Lineages, func(l graph.Lineage) bool { return l.Parent == parent })
			if !given && !yield(graph.Lineage{Parent: parent}) {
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
func ownEdges(entries []entry) (edges []isA, foreign []foreignEdge, named []string) {
	numbers := map[string]strand{graph.UnchainedParent: unchained, graph.RemoteAncestor: remote}
	for start := 0; start < len(entries); {
		own, end := map[string]classNo{}, start
		for ; end < len(entries) && entries[end].source == entries[start].source; end++ {
			own[entries[end].Code] = classNo(end)
		}
		if numbers[""] = 0; slices.ContainsFunc(entries[start:end], hasUnchained) {
			numbers[""] = chained
		}
		for child := classNo(start); int(child) < end; child++ {
			for lineage := range lineages(&entries[child].Class) {
				if _, known := numbers[lineage.Vocabulary]; !known {
					numbers[lineage.Vocabulary], named = firstNamed+strand(len(named)), append(named, lineage.Vocabulary)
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
	return edges, foreign, named
}

func hasUnchained(e entry) bool {
	return slices.ContainsFunc(e.Lineages, func(l graph.Lineage) bool {
		return l.Vocabulary == graph.UnchainedParent || l.Vocabulary == graph.RemoteAncestor
	})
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
	edges = v.withForeign(edges, foreign)
	v.parents = packed.Layer[uint32](edgeLists(len(v.conceptOf), edges, childEnd))
	v.children = packed.Layer[uint32](edgeLists(len(v.conceptOf), edges, parentEnd))
}

// withForeign appends the foreign edges whose parent is loaded, and keeps the others in unloaded.
func (v *Vocabulary) withForeign(edges []isA, foreign []foreignEdge) []isA {
	v.unloaded = map[classNo][]foreignEdge{}
	for _, f := range foreign {
		if parent, found := v.findClass(f.parent, anyClaim); !found {
			v.unloaded[f.ends[childEnd]] = append(v.unloaded[f.ends[childEnd]], f)
		} else if parent != f.ends[childEnd] {
			f.ends[parentEnd] = parent
			edges = append(edges, f.isA)
		}
	}
	return edges
}
