package clustering

import (
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"testing"

	"healthlex/graph"
)

func TestCuts(t *testing.T) {
	const one, singletons = "aspirin,ibuprofen,warfarin,gout,acute gout,asthma,liver,kidney", "aspirin | ibuprofen | warfarin | gout | acute gout | asthma | liver | kidney"
	for k, want := range map[int]string{
		0: one, 1: one, 8: singletons, 99: singletons,
		2: "aspirin,ibuprofen,warfarin,gout,acute gout,asthma | liver,kidney",
		3: "aspirin,ibuprofen,warfarin | gout,acute gout,asthma | liver,kidney",
		4: "aspirin,ibuprofen,warfarin | gout,acute gout | liver,kidney | asthma",
	} {
		if got := shown(viewOf(usual, 3).Cut(k)); got != want {
			t.Errorf("cut in %d: got %q, want %q", k, got, want)
		}
	}
}

func TestNavigation(t *testing.T) {
	v := viewOf(usual, 3)
	diseases := clusterOf(v, "GOUTS")
	parent, _ := diseases.Parent()
	_, rootHasParent := v.Root().Parent()
	found, _ := v.Cluster(diseases.ID())
	_, foundElsewhere := v.Cluster("other" + diseases.ID())
	for name, ok := range map[string]bool{
		"a cluster has its two halves for children":    shown(diseases.Children()) == "gout,acute gout | asthma",
		"its parent is the next larger":                parent.Size() == 6 && !rootHasParent,
		"it is in the chosen cut, and its parent not":  diseases.InCut() && !parent.InCut(),
		"its label is its three most frequent terms":   parent.Label() == "aspirin, ibuprofen, warfarin",
		"its head is that of most members":             diseases.Head() == "gout" && parent.Head() == "",
		"its id finds it, in its own clustering alone": found == diseases && !foundElsewhere && NameOf(diseases.ID()) == "test",
		"its id depends on its terms alone":            diseases.ID() == viewOf("((asthma,gout),acute gout)", 1).Root().ID(),
	} {
		if !ok {
			t.Errorf("untrue: %s", name)
		}
	}
}

func TestSearchGoesFromEqualToInside(t *testing.T) {
	v := viewOf("((ragout,acute gout),((gouty toe,gout),acne))", 1)
	if got, want := texts(v.Search("Gout", 10)), []string{"gout", "gouty toe", "acute gout", "ragout"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestExplain(t *testing.T) {
	v := viewOf(usual, 3)
	for _, c := range []struct {
		a, b, reasons string
		similarity    float64
		together      int
	}{
		{"gout", "acute gout", "embedding 1.0 [], head 1.0 [{gout 1}]", 1, 2},
		{"Aspirin", "gouts", "embedding 0.6 [], left-base 0.0 []", 0.45, 6},
	} {
		e, err := v.Explain(c.a, c.b)
		if err != nil {
			t.Fatal(err)
		}
		x, y := e.Reasons[0], e.Reasons[1]
		reasons := fmt.Sprintf("%s %.1f %v, %s %.1f %v", x.Coefficient, x.Value, x.Shared, y.Coefficient, y.Value, y.Shared)
		if reasons != c.reasons || len(e.Reasons) != graph.Coefficients || math.Abs(e.Similarity-c.similarity) > 1e-6 || e.Cluster.Size() != c.together {
			t.Errorf("%s and %s: got %q, similarity %v, in a cluster of %d", c.a, c.b, reasons, e.Similarity, e.Cluster.Size())
		}
	}
	for other, want := range map[string]error{"flu": ErrNotFound, "gouts": ErrInvalid} {
		if _, err := v.Explain("gout", other); !errors.Is(err, want) {
			t.Errorf("gout and %s: got %v, want %v", other, err, want)
		}
	}
}

func TestPlacement(t *testing.T) {
	for _, c := range []struct{ name, tree, want string }{
		{"the deepest concept over nearly all members", "(((gout,acute gout),joint disease),asthma)", "joint disease"},
		{"two in three is too few", "((gout,joint disease),asthma)", "disease"},
		{"half is not most", "(gout,asthma)", "disease"},
		{"an unknown term is a kind of its known part", "(acute gout,chronic gout)", "gout"},
		{"a lone concept belongs under its parent", "(gout", "joint disease"},
		{"a lone new term belongs under its known part", "(acute gout", "gout"},
		{"unless that is a part of the body", "(fatty livers", ""},
		{"a few known terms do not speak for many", "((((((gout,asthma),a),b),c),d),e)", ""},
		{"nothing known, nothing suggested", "(aspirin,warfarin)", ""},
	} {
		got := ""
		if place, ok := viewOf(c.tree, 1).Root().Placement(); ok {
			got = concepts[place.Concept][0]
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestNewTermsAreThoseThatNoFormNames(t *testing.T) {
	if got, want := texts(viewOf("((gout,acute gout),(liver,kidney))", 1).Root().NewTerms()), []string{"acute gout", "kidney"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func ExampleView_Tree() {
	t := viewOf("(gout,(liver,kidney))", 2).Tree()
	fmt.Println(t.Terms, t.Left, t.Right, t.Heights, t.Order)
	// Output: [gout liver kidney] [1 0] [2 3] [0.125 0.25] [0 1 2]
}

func ExampleView_WriteNewick() {
	organs := graph.ClusterEdit{Clustering: "test", Label: "organs", Members: []string{"liver", "kidney"}}
	if err := viewOf("(Crohn's disease,(liver,kidney))", 2, organs).WriteNewick(os.Stdout); err != nil {
		fmt.Println(err)
	}
	// Output: ('Crohn''s disease':0.250000,('liver':0.125000,'kidney':0.125000)'organs':0.125000);
}
