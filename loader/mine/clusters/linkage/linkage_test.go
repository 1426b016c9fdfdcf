package linkage

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"testing"
)

// points returns the distances of n points whose 20 coordinates each take one
// of levels values, as testdata/scipy_tree.py makes them. Few levels give many ties.
func points(n, levels int) *Matrix {
	coordinates, state := make([][20]float64, n), int64(1)
	for i := range coordinates {
		for d := range coordinates[i] {
			state = state * 48271 % math.MaxInt32
			coordinates[i][d] = float64(state % int64(levels))
		}
	}
	m := NewMatrix(n)
	for i := range n {
		for j := range m.Row(i) {
			sum := 0.0
			for d, x := range &coordinates[i+1+j] {
				sum += (x - coordinates[i][d]) * (x - coordinates[i][d])
			}
			m.Row(i)[j] = math.Sqrt(sum)
		}
	}
	return m
}

func digest(merges []Merge) uint32 {
	sum := crc32.NewIEEE()
	for _, m := range merges {
		fmt.Fprintf(sum, "%d %d %.6f %d\n", m.Left, m.Right, m.Distance, m.Size)
	}
	return sum.Sum32()
}

func TestTheTreeIsSciPys(t *testing.T) {
	const apart, tied = 1_000_000, 2
	// SciPy finds single linkage by a spanning tree, which orders tied merges in another way.
	for _, c := range []struct {
		method Method
		levels int
		want   uint32
	}{
		{Average, apart, 0xaa5978cd}, {Single, apart, 0x644ba900}, {Complete, apart, 0x342d1e6b}, {Weighted, apart, 0x7f35b817},
		{Average, tied, 0x4c96ee48}, {Complete, tied, 0xe2304eb8}, {Weighted, tied, 0x84f0c618},
	} {
		merges, err := Cluster(t.Context(), points(300, c.levels), c.method)
		if got := digest(merges); err != nil || got != c.want {
			t.Errorf("%s linkage on %d levels has digest %#x, %v; want %#x", c.method, c.levels, got, err, c.want)
		}
	}
}

func TestAverageLinkageMergesAtTheMeanDistance(t *testing.T) {
	merges, err := Cluster(t.Context(), points(60, 5), Average)
	if err != nil {
		t.Fatal(err)
	}
	for i, mean := range MeanDistances(points(60, 5), merges) {
		if math.Abs(mean-merges[i].Distance) > 1e-9 {
			t.Errorf("merge %d is at %v, and its mean distance is %v", i, merges[i].Distance, mean)
		}
	}
}

func TestPoolingOutweighsOneChanceLikeness(t *testing.T) {
	const n, stray = 40, 0
	side := func(point int) int { return point * 2 / n }
	for method, want := range map[Method]bool{Average: true, Pooled: false} {
		m := NewMatrix(n)
		for a := range n {
			for i := range m.Row(a) {
				m.Row(a)[i] = 0.5 + 0.5*float64(side(a+1+i)-side(a))
			}
		}
		m.Row(stray)[n-2] = 0.45
		merges, err := Cluster(t.Context(), m, method)
		if err != nil {
			t.Fatal(err)
		}
		if joined := slices.ContainsFunc(merges, func(m Merge) bool { return m.Left == stray && m.Right == n-1 }); joined != want {
			t.Errorf("%s linkage joins two points of different groups: %v, want %v", method, joined, want)
		}
	}
}

func TestCancellingStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Cluster(ctx, points(10, 5), Average); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the cancellation", err)
	}
}

// BenchmarkTenThousandPoints is the twin of `testdata/scipy_tree.py 10000 1000000`.
func BenchmarkTenThousandPoints(b *testing.B) {
	for b.Loop() {
		b.StopTimer()
		m := points(10_000, 1_000_000)
		b.StartTimer()
		if merges, err := Cluster(b.Context(), m, Average); err != nil || digest(merges) != 0x695ad3e4 {
			b.Fatalf("the tree is not SciPy's: digest %#x, %v", digest(merges), err)
		}
	}
}

func Example() {
	m := NewMatrix(3)
	copy(m.Row(0), []float64{1, 4})
	copy(m.Row(1), []float64{6})
	fmt.Println(Cluster(context.Background(), m, Average))
	// Output: [{0 1 1 2} {2 3 5 3}] <nil>
}
