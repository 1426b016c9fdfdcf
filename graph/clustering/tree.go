package clustering

import (
	"bufio"
	"fmt"
	"io"
	"strings"
)

// Tree is a whole dendrogram in flat arrays. With n terms, node i below n is
// the leaf of Terms[i], and node n+i joins Left[i] and Right[i] at Heights[i].
// Heights ascend, so the cut into k clusters is made by the first n-k merges.
type Tree struct {
	Terms       []string
	Left, Right []int
	Heights     []float64
	// Order lists the leaves so that no branches cross.
	Order []int
	// Leaf is the leaf at which each term stands: its own unless it was moved.
	Leaf []int
	// IDs and Labels are by node. Labels are the curators', or empty.
	IDs, Labels []string
}

// Tree returns the whole tree, for drawing.
func (v *View) Tree() Tree {
	t := Tree{Order: make([]int, v.leaves)}
	for term := range int(v.leaves) {
		t.Terms = append(t.Terms, v.mined.Terms[term].Text)
		t.Leaf = append(t.Leaf, int(v.leafOf[term]))
		t.Order[v.start[term]] = term
	}
	for _, m := range v.mined.Merges {
		t.Left, t.Right = append(t.Left, int(m.Left)), append(t.Right, int(m.Right))
		t.Heights = append(t.Heights, float64(m.Height))
	}
	for node := range v.root() + 1 {
		t.IDs, t.Labels = append(t.IDs, Cluster{v, node}.ID()), append(t.Labels, v.labels[node])
	}
	return t
}

// WriteNewick writes the tree with its edits in Newick format. Every term is
// a leaf, a curator's label names an inner node, and a branch's length is the
// difference of two heights.
func (v *View) WriteNewick(w io.Writer) error {
	// The buffer keeps the first error, for Flush to return.
	out := bufio.NewWriter(w)
	writeNewick(out, v.Root())
	fmt.Fprintln(out, ";")
	return out.Flush()
}

func writeNewick(out *bufio.Writer, c Cluster) {
	children := c.Children()
	if len(children) == 0 && c.Size() == 1 && !c.Renamed() {
		fmt.Fprint(out, newickName(c.Label()))
		return
	}
	separator := "("
	for _, child := range children {
		fmt.Fprint(out, separator)
		writeNewick(out, child)
		fmt.Fprintf(out, ":%.6f", c.Height()-child.Height())
		separator = ","
	}
	if len(children) == 0 {
		for _, term := range c.Members() {
			fmt.Fprint(out, separator, newickName(term.Text), ":0")
			separator = ","
		}
	}
	fmt.Fprint(out, ")")
	if c.Renamed() {
		fmt.Fprint(out, newickName(c.Label()))
	}
}

func newickName(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }
