package clustering

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"healthlex/graph"
	"healthlex/graph/clustering/coefficient"
)

// curated names the drugs, and moves asthma to the organs.
func curated(t *testing.T) []graph.ClusterEdit {
	t.Helper()
	v := viewOf(usual, 3)
	rename, err := v.Rename(clusterOf(v, "aspirin").ID(), "  my  drugs ")
	move, moveErr := v.Move("Asthma", clusterOf(v, "liver").ID())
	if err := errors.Join(err, moveErr); err != nil {
		t.Fatal(err)
	}
	return []graph.ClusterEdit{rename, move}
}

func TestEditsSurviveAnotherRun(t *testing.T) {
	for _, c := range []struct {
		name, tree, want string
		cut, orphans     int
	}{
		{
			name: "the same run", tree: usual, cut: 3,
			want: "asthma,liver,kidney | my drugs: aspirin,ibuprofen,warfarin | gout,acute gout",
		},
		{
			name: "terms come and go, and the tree is another",
			tree: "((((gout,asthma),acne),((heparin,aspirin),warfarin)),((kidney,spleen),liver))", cut: 3,
			want: "asthma,kidney,spleen,liver | my drugs: heparin,aspirin,warfarin | gout,acne",
		},
		{
			name: "terms are shown in another form", tree: "(((aspirin,warfarin),(gout,Asthma)),(Liver,Kidney))", cut: 3,
			want: "Asthma,Liver,Kidney | my drugs: aspirin,warfarin | gout",
		},
		{
			name: "a finer cut lends the label to the largest part", tree: usual, cut: 6,
			want: "asthma,liver | my drugs: aspirin,ibuprofen | gout,acute gout | warfarin | kidney",
		},
		{
			name: "the moved term and the named cluster are gone", tree: "((gout,acne),(liver,kidney))", cut: 2, orphans: 2,
			want: "gout,acne | liver,kidney",
		},
		{
			name: "the move's target is gone", tree: "((gout,asthma),(aspirin,warfarin))", cut: 2, orphans: 1,
			want: "gout,asthma | my drugs: aspirin,warfarin",
		},
	} {
		v := viewOf(c.tree, c.cut, curated(t)...)
		if got := shown(v.Clusters()); got != c.want || len(v.Orphans()) != c.orphans {
			t.Errorf("%s: got %q with %d orphans, want %q with %d", c.name, got, len(v.Orphans()), c.want, c.orphans)
		}
	}
}

func TestTheLastLabelStandsAndOtherClusteringsAreLeftAlone(t *testing.T) {
	edits := curated(t)
	again, elsewhere := edits[0], edits[0]
	again.Label, elsewhere.Label, elsewhere.Clustering = "medicines", "pills", "other"
	if got := clusterOf(viewOf(usual, 3, edits[0], again, elsewhere), "aspirin").Label(); got != "medicines" {
		t.Errorf("got the label %q", got)
	}
}

func TestRefusedEdits(t *testing.T) {
	v := viewOf(usual, 3)
	drugs := clusterOf(v, "aspirin").ID()
	errOf := func(_ graph.ClusterEdit, err error) error { return err }
	for name, c := range map[string]struct{ got, want error }{
		"a blank label":        {errOf(v.Rename(drugs, " ")), ErrInvalid},
		"an unknown cluster":   {errOf(v.Rename("test:0", "drugs")), ErrNotFound},
		"an unknown term":      {errOf(v.Move("flu", drugs)), ErrNotFound},
		"a term already there": {errOf(v.Move("warfarin", drugs)), ErrInvalid},
	} {
		if !errors.Is(c.got, c.want) {
			t.Errorf("%s: got %v, want %v", name, c.got, c.want)
		}
	}
}

func meanSimilarity(c Cluster) float64 {
	sum, terms := 0.0, c.terms()
	for i, a := range terms {
		for _, b := range terms[:i] {
			sum += coefficient.Similarity(c.view.mined, int(a), int(b))
		}
	}
	return sum / pairs(len(terms))
}

func TestAnyMovesArriveAndKeepEveryCutWholeAndItsCohesionTrue(t *testing.T) {
	c := mined(usual, 3)
	unedited := New(c, nil, Vocabulary{})
	for i := range c.Merges {
		c.Merges[i].Cohesion = float32(meanSimilarity(Cluster{unedited, int32(len(c.Terms) + i)}))
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		v := unedited
		var edits []graph.ClusterEdit
		for range 6 {
			targets, term := v.Cut(2+random.IntN(7)), c.Terms[random.IntN(len(c.Terms))].Text
			target := targets[random.IntN(len(targets))]
			edit, err := v.Move(term, target.ID())
			if err != nil {
				continue
			}
			edits = append(edits, edit)
			v = New(c, edits, Vocabulary{})
			if after, _ := v.Cluster(target.ID()); after.Size() != target.Size()+1 {
				t.Fatalf("%s did not arrive after %+v", term, edits)
			}
			checkCuts(t, v)
		}
	}
}

func checkCuts(t *testing.T, v *View) {
	t.Helper()
	for k := 1; k <= len(v.mined.Terms); k++ {
		size := 0
		for _, c := range v.Cut(k) {
			size += c.Size()
			if c.Size() > 1 && math.Abs(c.Cohesion()-meanSimilarity(c)) > 1e-5 {
				t.Fatalf("%s has cohesion %v, want %v", shown([]Cluster{c}), c.Cohesion(), meanSimilarity(c))
			}
		}
		if size != len(v.mined.Terms) {
			t.Fatalf("the cut in %d is %s", k, shown(v.Cut(k)))
		}
	}
}
