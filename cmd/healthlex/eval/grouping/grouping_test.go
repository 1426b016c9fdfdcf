package grouping

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/graph/clustering"
	"healthlex/loader/format/termlist"
)

func near(a, b Score) bool {
	return math.Abs(a.Precision-b.Precision)+math.Abs(a.Recall-b.Recall)+math.Abs(a.F-b.F)+math.Abs(a.AMI-b.AMI) < 1e-5
}

// The values of AMI between 0 and 1 or below are scikit-learn's.
func TestCompare(t *testing.T) {
	for _, c := range []struct {
		name, truth, found string
		want               Score
	}{
		{"equal under other names", "aabbc", "yyxxz", Score{1, 1, 1, 1}},
		{"one cluster", "aabb", "xxxx", Score{.5, 1, 2.0 / 3, 0}},
		{"singletons", "aabb", "wxyz", Score{1, .5, 2.0 / 3, 0}},
		{"worse than chance", "aabb", "xyxy", Score{.5, .5, .5, -.5}},
		{"shifted by one", "aaabbbcc", "xxyyyzzz", Score{2.0 / 3, 2.0 / 3, 2.0 / 3, .319673}},
		{"pure but split", "aaaabbbbcccc", "xxxwyyyyzzvv", Score{1, 8.5 / 12, 17 / 20.5, .753753}},
	} {
		if got := Compare([]byte(c.truth), []byte(c.found)); !near(got, c.want) {
			t.Errorf("%s: got %+v, want %+v", c.name, got, c.want)
		}
	}
}

func TestEvaluateScoresTheTermsInBoth(t *testing.T) {
	view := clustering.New(&graph.Clustering{
		Name: "test", Cut: 2,
		Terms:  []graph.ClusterTerm{{Text: "IL-2"}, {Text: "p50"}, {Text: "T cell", Forms: []string{"T cells"}}, {Text: "study"}},
		Merges: []graph.ClusterMerge{{Left: 0, Right: 1}, {Left: 2, Right: 3}, {Left: 4, Right: 5}},
	}, nil, clustering.Vocabulary{})
	reference := []termlist.Member{{Term: "il - 2", Group: "protein"}, {Term: "p50", Group: "protein"}, {Term: "t cells", Group: "cell"}, {Term: "mRNA", Group: "RNA"}}
	r, err := Evaluate(view, reference, 2, 1, 99)
	if err != nil || r.Scored != 3 || r.Groups != 2 {
		t.Fatalf("got %+v, %v; want 3 terms in 2 groups", r, err)
	}
	for i, want := range []Cut{{2, Score{1, 1, 1, 1}}, {1, r.OneCluster}, {4, r.Singletons}} {
		if r.Cuts[i].Clusters != want.Clusters || !near(r.Cuts[i].Score, want.Score) {
			t.Errorf("got %+v, want %+v", r.Cuts[i], want)
		}
	}
	if _, err := Evaluate(view, reference[2:]); err == nil || !strings.Contains(err.Error(), "found 1 of the terms") {
		t.Errorf("with one term in common got %v, want a refusal", err)
	}
}

func ExamplePrecisionAt() {
	ranked := []graph.ClusterTerm{{Text: "IL-2"}, {Text: "study"}, {Text: "T cell", Forms: []string{"T cells"}}, {Text: "p50"}}
	for _, k := range []int{2, 100} {
		p, _ := PrecisionAt(ranked, []string{"il - 2", "t cells", "p50"}, k)
		fmt.Printf("%+v\n", p)
	}
	// Output:
	// {K:2 Exact:0.5 AnyForm:0.5}
	// {K:4 Exact:0.5 AnyForm:0.75}
}
