package export

// A concept's ancestors follow chains that stay inside one source, but other tools chain
// every edge with every other: a cancer, a neoplasm in one source, then turns up under
// another's "benign neoplasm". So an export states as is-a only edges whose every chain
// is true, and lists the rest under properties that no tool chains.
//
// Edges are offered one at a time, the largest hierarchy's first. One is taken if all that
// lies above its parent is an ancestor of all that lies below its child. A concept that loses
// a parent so is then put under the nearest of its ancestors that pass the same test.

import (
	"cmp"
	"slices"
	"strings"

	"healthlex/graph/release"
	"healthlex/internal/order"
)

// node is a concept, or a parent that lies outside the export.
type node struct {
	*concept
	id string
	// ancestors are nearest first. common are those that all below it have too.
	ancestors, common []*node
	// parents are the edges that were taken. shortcuts are those to further ancestors.
	parents, shortcuts []*node
	// mark is the last search that met it.
	mark int
}

type offer struct {
	child, parent *node
	// weight is the size of the largest hierarchy that has the edge.
	weight int
}

type arrangement struct {
	nodes    map[string]*node
	searches int
}

// arranged returns the concepts with their edges chosen. An edge that leaves the export chains only if outward is true.
func (e *Export) arranged(outward bool) []*concept {
	a := &arrangement{nodes: make(map[string]*node, len(e.concepts))}
	for _, c := range e.concepts {
		c.chained, c.unchained, c.remote = nil, nil, nil
		a.nodes[c.ID] = &node{concept: c, id: c.ID}
	}
	offers := a.offers(e.concepts)
	for _, c := range e.concepts {
		n := a.nodes[c.ID]
		for _, id := range c.Ancestors {
			if above := a.nodes[id]; above != nil {
				n.ancestors = append(n.ancestors, above)
			}
		}
		n.common = slices.Clone(n.ancestors)
	}
	for _, o := range offers {
		// The curators' edges chain with all others, so theirs alone need no test.
		if (outward || o.parent.concept != nil) && (e.Curated || a.admits(o.child, o.parent)) {
			o.child.parents = append(o.child.parents, o.parent)
		}
	}
	for _, c := range e.concepts {
		a.reattach(a.nodes[c.ID])
	}
	for _, c := range e.concepts {
		a.settle(a.nodes[c.ID])
	}
	return e.concepts
}

func hierarchies(p release.Parent) []string {
	if len(p.Vocabularies) > 0 {
		return p.Vocabularies
	}
	return p.Sources
}

// offers lists the edges in the order in which to try them, and makes the nodes outside.
func (a *arrangement) offers(concepts []*concept) (offers []offer) {
	sizes := map[string]int{}
	for _, c := range concepts {
		for _, p := range c.Parents {
			for _, name := range hierarchies(p) {
				sizes[name]++
			}
		}
	}
	for _, c := range concepts {
		for _, p := range c.Parents {
			if a.nodes[p.ID] == nil {
				a.nodes[p.ID] = &node{id: p.ID}
			}
			o := offer{child: a.nodes[c.ID], parent: a.nodes[p.ID]}
			for _, name := range hierarchies(p) {
				o.weight = max(o.weight, sizes[name])
			}
			offers = append(offers, o)
		}
	}
	slices.SortStableFunc(offers, func(x, y offer) int {
		return cmp.Or(order.TrueFirst(x.parent.concept != nil, y.parent.concept != nil), y.weight-x.weight)
	})
	return offers
}

// above marks and returns a node with all that its edges lead to.
func (a *arrangement) above(n *node, shortcuts bool) []*node {
	a.searches++
	n.mark = a.searches
	found := []*node{n}
	meet := func(nodes []*node) {
		for _, next := range nodes {
			if next.mark != a.searches {
				next.mark, found = a.searches, append(found, next)
			}
		}
	}
	for i := 0; i < len(found); i++ {
		if meet(found[i].parents); shortcuts {
			meet(found[i].shortcuts)
		}
	}
	return found
}

// admits reports whether an edge makes no false chain. If so, it must be taken.
func (a *arrangement) admits(child, parent *node) bool {
	gained := a.above(parent, true)
	a.searches++
	for _, n := range child.common {
		n.mark = a.searches
	}
	unmarked := func(n *node) bool { return n.mark != a.searches }
	if slices.ContainsFunc(gained, unmarked) {
		return false
	}
	for _, n := range gained {
		n.common = slices.DeleteFunc(n.common, unmarked)
	}
	return true
}

func (a *arrangement) reattach(n *node) {
	if len(n.parents) == len(n.Parents) {
		return
	}
	reached := a.above(n, true)
	for _, ancestor := range n.ancestors {
		direct := slices.ContainsFunc(n.Parents, func(p release.Parent) bool { return p.ID == ancestor.id })
		if ancestor.concept != nil && !direct && !slices.Contains(reached, ancestor) && a.admits(n, ancestor) {
			n.shortcuts = append(n.shortcuts, ancestor)
			reached = a.above(n, true)
		}
	}
}

// settle lists a shortcut as remote too, by which a load knows that it is no parent.
func (a *arrangement) settle(n *node) {
	for _, p := range n.Parents {
		if slices.Contains(n.parents, a.nodes[p.ID]) {
			n.chained = append(n.chained, p)
		} else {
			n.unchained = append(n.unchained, p.ID)
		}
	}
	for _, ancestor := range n.shortcuts {
		n.chained = append(n.chained, release.Parent{ID: ancestor.id})
	}
	a.above(n, false)
	for _, ancestor := range n.ancestors {
		if (ancestor.mark != a.searches || slices.Contains(n.shortcuts, ancestor)) && !slices.Contains(n.unchained, ancestor.id) {
			n.remote = append(n.remote, ancestor.id)
		}
	}
	slices.SortFunc(n.chained, func(x, y release.Parent) int { return strings.Compare(x.ID, y.ID) })
	slices.Sort(n.remote)
}
