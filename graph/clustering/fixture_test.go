package clustering

import (
	"slices"
	"strings"

	"healthlex/graph"
)

// The tree of the tests. Cut in three it has drugs, diseases and organs.
const usual = "((((aspirin,ibuprofen),warfarin),((gout,acute gout),asthma)),(liver,kidney))"

// mined makes a clustering of a tree in brackets. Lower nodes merge first, and
// of two that are equally high the left. Earlier terms are more frequent.
func mined(tree string, cut int) *graph.Clustering {
	c := &graph.Clustering{Name: "test", Lang: graph.English, Cut: cut, Weights: make([]float64, graph.Coefficients)}
	c.Weights[graph.CommonHead], c.Weights[graph.Embedding] = 0.25, 0.75
	for i, text := range strings.FieldsFunc(tree, func(r rune) bool { return strings.ContainsRune("(),", r) }) {
		c.Terms = append(c.Terms, termOf(text, 100-i))
	}
	type node struct {
		left, right *node
		no, height  int32
	}
	var stack, inner []*node
	var leaves int32
	for i, r := range tree {
		switch top := len(stack) - 1; {
		case r == ')':
			joined := &node{left: stack[top-1], right: stack[top], height: 1 + max(stack[top-1].height, stack[top].height)}
			stack, inner = append(stack[:top-1], joined), append(inner, joined)
		case r != '(' && (tree[i-1] == '(' || tree[i-1] == ','):
			stack, leaves = append(stack, &node{no: leaves}), leaves+1
		}
	}
	slices.SortStableFunc(inner, func(a, b *node) int { return int(a.height - b.height) })
	for i, n := range inner {
		n.no = leaves + int32(i)
		c.Merges = append(c.Merges, graph.ClusterMerge{Left: n.left.no, Right: n.right.no, Height: float32(n.height) / 8})
	}
	c.Features = []graph.Feature{{Coefficient: graph.CommonHead, Text: "gout"}}
	return c
}

func termOf(text string, frequency int) graph.ClusterTerm {
	term := graph.ClusterTerm{
		Text: text, Forms: []string{text + "s"}, Head: text[strings.LastIndex(text, " ")+1:], Frequency: frequency,
		Totals: slices.Repeat([]uint32{1}, graph.Coefficients), Vector: []float32{1, 0},
	}
	if term.Head == "gout" {
		term.Features, term.Counts, term.Vector = []uint32{0}, []uint32{1}, []float32{0.6, 0.8}
	}
	return term
}

// concepts are each followed by their ancestors. A concept's number is its place here.
var concepts = [][]string{
	{"disease"}, {"joint disease", "disease"}, {"gout", "joint disease", "disease"}, {"asthma", "disease"}, {"livers"},
}

func conceptNo(name string) int {
	return slices.IndexFunc(concepts, func(c []string) bool { return c[0] == name })
}

var testVocabulary = Vocabulary{
	Named: func(term, _ string) []graph.ConceptNo {
		if no := conceptNo(term); no >= 0 {
			return []graph.ConceptNo{graph.ConceptNo(no)}
		}
		return nil
	},
	Ancestors: func(no graph.ConceptNo) (above []graph.ConceptNo) {
		for _, name := range concepts[no][1:] {
			above = append(above, graph.ConceptNo(conceptNo(name)))
		}
		return above
	},
	IsBodyPart: func(no graph.ConceptNo) bool { return concepts[no][0] == "livers" },
}

func viewOf(tree string, cut int, edits ...graph.ClusterEdit) *View {
	return New(mined(tree, cut), edits, testVocabulary)
}

// clusterOf returns the cluster of a term in the chosen cut.
func clusterOf(v *View, text string) Cluster {
	term, _ := v.Term(text)
	return term.Cluster()
}

// shown lists clusters with their members, each after any label that a curator gave.
func shown(clusters []Cluster) string {
	var lines []string
	for _, c := range clusters {
		line := strings.Join(texts(c.Members()), ",")
		if c.Renamed() {
			line = c.Label() + ": " + line
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, " | ")
}
