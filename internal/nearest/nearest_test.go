package nearest_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"healthlex/internal/nearest"
	"healthlex/internal/simd"
)

// around returns a random vector of length 1 that leans towards another.
func around(random *rand.Rand, centre []float32, lean float32) []float32 {
	v := make([]float32, len(centre))
	for i := range v {
		v[i] = float32(random.NormFloat64()/math.Sqrt(float64(len(v)))) + lean*centre[i]
	}
	length := float32(math.Sqrt(float64(simd.Dot(v, v))))
	for i := range v {
		v[i] /= length
	}
	return v
}

func setOf(t *testing.T, vectors ...[]float32) *nearest.Set {
	t.Helper()
	set := nearest.NewSet(len(vectors[0]), len(vectors))
	for _, v := range vectors {
		if err := set.Add(nearest.Round(v).Append(nil)); err != nil {
			t.Fatal(err)
		}
	}
	return set
}

func TestAStoredVectorIsSmallAndKeepsItsCosines(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for dimensions, tolerance := range map[int]float64{50: 0.01, 384: 0.005, 768: 0.04, 1024: 0.1} {
		if size := nearest.Size(dimensions); size > nearest.MaxBytes {
			t.Errorf("%d dimensions take %d bytes", dimensions, size)
		}
		for range 100 {
			a := around(random, make([]float32, dimensions), 0)
			b := around(random, a, 4*random.Float32()-2)
			if got, want := nearest.NewQuery(a).Cosine(setOf(t, a, b).At(1)), float64(simd.Dot(a, b)); math.Abs(got-want) > tolerance {
				t.Fatalf("in %d dimensions got the cosine %v, want %v", dimensions, got, want)
			}
		}
	}
	if err := nearest.NewSet(384, 0).Add(make([]byte, 9)); err == nil {
		t.Error("a vector of another size was taken")
	}
}

func TestASearchFindsWhatAnExactScanDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var centres, vectors [][]float32
	for range 100 {
		centres = append(centres, around(random, make([]float32, 384), 0))
	}
	for i := range 5000 {
		vectors = append(vectors, around(random, centres[i%len(centres)], random.Float32()))
	}
	set := nearest.Sets{setOf(t, vectors[:5]...), setOf(t, vectors[5:]...)}
	for name, keep := range map[string]func(uint32) bool{"all": nil, "a few": func(row uint32) bool { return row%97 == 0 }} {
		found := 0
		for _, centre := range centres[:20] {
			q := nearest.NewQuery(around(random, centre, 2))
			exact, hits := set.Nearest(q, set.Len(), keep)[:10], set.Nearest(q, 10, keep)
			for _, hit := range hits {
				if keep != nil && !keep(hit.Row) {
					t.Fatalf("got row %d, which is not to be kept", hit.Row)
				}
				if slices.Contains(exact, hit) {
					found++
				}
			}
		}
		if found < 190 {
			t.Errorf("among %s, found %d of an exact scan's 200", name, found)
		}
	}
	if all := set.Nearest(nearest.NewQuery(vectors[7]), set.Len(), nil); len(all) != set.Len() || all[0].Row != 7 {
		t.Errorf("asking for all gave %d rows, from %v", len(all), all[0])
	}
}
