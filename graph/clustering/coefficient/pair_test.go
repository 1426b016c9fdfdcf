package coefficient

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"healthlex/graph"
)

// twoTerms have one feature in common, as often as counts says, out of totals.
func twoTerms(k graph.Coefficient, overlap graph.Overlap, counts, totals [2]uint32) *graph.Clustering {
	c := &graph.Clustering{Overlap: overlap, Features: []graph.Feature{{Coefficient: k, Text: "shared"}}}
	for i, count := range counts {
		term := graph.ClusterTerm{Features: []uint32{0}, Counts: []uint32{count}, Totals: make([]uint32, graph.Coefficients)}
		term.Totals[k] = totals[i]
		c.Terms = append(c.Terms, term)
	}
	return c
}

func TestFormulas(t *testing.T) {
	for _, c := range []struct {
		name           string
		k              graph.Coefficient
		overlap        graph.Overlap
		counts, totals [2]uint32
		want           float64
	}{
		{"Jaccard counts occurrences", graph.LeftBase, graph.Jaccard, [2]uint32{2, 3}, [2]uint32{4, 6}, 2.0 / 8},
		{"Dice counts those shared twice", graph.RightVerb, graph.Dice, [2]uint32{2, 3}, [2]uint32{4, 6}, 4.0 / 10},
		{"a common head is 1", graph.CommonHead, graph.Dice, [2]uint32{1, 1}, [2]uint32{1, 1}, 1},
		{"modifiers are over the longer term's", graph.CommonModifiers, graph.Jaccard, [2]uint32{1, 1}, [2]uint32{2, 3}, 1.0 / 3},
		{"ancestors are by Jaccard whatever the overlap", graph.Hierarchy, graph.Dice, [2]uint32{1, 1}, [2]uint32{2, 3}, 1.0 / 4},
	} {
		if got := Pair(twoTerms(c.k, c.overlap, c.counts, c.totals), 0, 1)[c.k]; math.Abs(got-c.want) > 1e-6 {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

func TestCoordinationFollowsThePapersTable(t *testing.T) {
	for times, want := range map[uint32]float64{1: .25, 2: .3, 3: .5, 9: .5, 10: .75, 49: .75, 50: .9, 99: .9, 100: 1, 335: 1} {
		c := twoTerms(graph.Coordination, graph.Jaccard, [2]uint32{times, times}, [2]uint32{1000, 1000})
		if got := Pair(c, 0, 1)[graph.Coordination]; math.Abs(got-want) > 1e-6 {
			t.Errorf("coordinated %d times: got %v, want %v", times, got, want)
		}
	}
}

func randomTerms(random *rand.Rand, overlap graph.Overlap) *graph.Clustering {
	c := &graph.Clustering{Overlap: overlap, Terms: make([]graph.ClusterTerm, 20)}
	for k := range graph.Coefficient(graph.Coefficients) {
		c.Weights = append(c.Weights, float64(random.IntN(3))/20)
		if k != graph.Embedding && k != graph.Encoded {
			c.Features = append(c.Features, slices.Repeat([]graph.Feature{{Coefficient: k}}, 3)...)
		}
	}
	for i := range c.Terms {
		term := &c.Terms[i]
		term.Totals = make([]uint32, graph.Coefficients)
		for no, feature := range c.Features {
			if count := random.Uint32N(4); count > 0 {
				term.Features, term.Counts = append(term.Features, uint32(no)), append(term.Counts, count)
				term.Totals[feature.Coefficient] += count + random.Uint32N(2)
			}
		}
		if y, x := math.Sincos(random.Float64() * 7); i%4 > 0 {
			term.Vector, term.Meaning = []float32{float32(x), float32(y)}, []float32{float32(y), float32(-x)}
		}
	}
	return c
}

func TestRowsAgreeWithPairs(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, overlap := range slices.Repeat([]graph.Overlap{graph.Jaccard, graph.Dice}, 5) {
		c := randomTerms(random, overlap)
		table := NewTable(c)
		for a := range c.Terms {
			row := make([]float64, len(c.Terms)-a-1)
			table.Row(row, a)
			for i, got := range row {
				if want := Similarity(c, a+1+i, a); math.Abs(got-want) > 1e-6 {
					t.Fatalf("%s: terms %d and %d have %v in a row, and %v as a pair", overlap, a, a+1+i, got, want)
				}
			}
		}
	}
}

func ExamplePair() {
	c := twoTerms(graph.LeftVerb, graph.Jaccard, [2]uint32{2, 3}, [2]uint32{4, 6})
	fmt.Println(Pair(c, 0, 1)[graph.LeftVerb])
	// Output: 0.25
}
