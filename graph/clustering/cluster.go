package clustering

import (
	"cmp"
	"slices"

	"healthlex/graph"
	"healthlex/graph/clustering/coefficient"
)

// Cluster is a node of a view's tree, with one term or more.
type Cluster struct {
	view *View
	node int32
}

// View returns the view that the cluster is part of.
func (c Cluster) View() *View { return c.view }

// ID is the clustering's name and a hash of the terms mined into the cluster.
// Edits and cuts leave it alone. After another run it finds a cluster of the
// same terms, or nothing.
func (c Cluster) ID() string { return formatID(c.view.Name(), c.view.hash[c.node]) }

// Renamed reports whether the label is a curator's.
func (c Cluster) Renamed() bool { return c.view.labels[c.node] != "" }

// Head is the head word that more than half of the members have, or empty.
func (c Cluster) Head() string {
	counts := map[string]int{}
	for _, term := range c.terms() {
		head := c.view.mined.Terms[term].Head
		if counts[head]++; 2*counts[head] > c.Size() {
			return head
		}
	}
	return ""
}

// InCut reports whether the cluster is one of the chosen cut.
func (c Cluster) InCut() bool { return c.view.inCut(c.node, c.view.mined.Cut) }

// Size is the number of members.
func (c Cluster) Size() int { return len(c.terms()) }

func (c Cluster) terms() []int32 {
	v := c.view
	start := v.start[c.node]
	return v.placed[v.offset[start]:v.offset[start+v.span[c.node]]]
}

// Members returns the terms, most frequent first.
func (c Cluster) Members() []Term {
	members := make([]Term, c.Size())
	for i, term := range c.terms() {
		members[i] = c.view.term(term)
	}
	slices.SortFunc(members, byFrequency)
	return members
}

func byFrequency(a, b Term) int {
	return cmp.Or(cmp.Compare(b.Frequency, a.Frequency), cmp.Compare(a.no, b.no))
}

// Parent returns the next larger cluster; the root has none.
func (c Cluster) Parent() (Cluster, bool) {
	if c.node == c.view.root() {
		return Cluster{}, false
	}
	return Cluster{c.view, c.view.parent[c.node]}, true
}

// Children returns the clusters that were merged into this one: two, one
// where moves have emptied the other, or none for a leaf.
func (c Cluster) Children() []Cluster {
	if c.node < c.view.leaves {
		return nil
	}
	children := []Cluster{{c.view, c.merge().Left}, {c.view, c.merge().Right}}
	return slices.DeleteFunc(children, func(child Cluster) bool { return child.Size() == 0 })
}

// merge is zero for a leaf.
func (c Cluster) merge() graph.ClusterMerge {
	if c.node < c.view.leaves {
		return graph.ClusterMerge{}
	}
	return c.view.mined.Merges[c.node-c.view.leaves]
}

// Height is the distance at which the cluster was formed, 0 for a leaf.
func (c Cluster) Height() float64 { return float64(c.merge().Height) }

// Cohesion is the mean similarity of all pairs of members, and 1 for one term.
// It is the mined mean, corrected for the terms moved in and out.
func (c Cluster) Cohesion() float64 {
	if c.Size() == 1 {
		return 1
	}
	v := c.view
	var arrived, left []int32
	for _, term := range v.moved {
		switch was, is := v.holds(c.node, term), v.holds(c.node, v.leafOf[term]); {
		case is && !was:
			arrived = append(arrived, term)
		case was && !is:
			left = append(left, term)
		}
	}
	stayed := slices.DeleteFunc(slices.Clone(c.terms()), func(term int32) bool { return !v.holds(c.node, term) })
	sum := float64(c.merge().Cohesion) * pairs(int(v.span[c.node]))
	return (sum + v.gain(stayed, arrived) - v.gain(stayed, left)) / pairs(c.Size())
}

// gain sums the similarities of the pairs that added terms bring to a group.
func (v *View) gain(group, added []int32) float64 {
	sum := 0.0
	for i, term := range added {
		for _, other := range slices.Concat(group, added[:i]) {
			sum += coefficient.Similarity(v.mined, int(term), int(other))
		}
	}
	return sum
}

func pairs(n int) float64 { return float64(n) * float64(n-1) / 2 }
