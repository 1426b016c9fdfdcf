package packed_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"healthlex/internal/packed"
)

func ExampleGroup() {
	lists := packed.Group(3, func(add func(uint32, string)) {
		add(2, "z")
		add(0, "m")
		add(2, "a")
	})
	lists.Add("b", "c")
	fmt.Println(lists.At(0), lists.At(1), lists.At(2), lists.At(4), lists.Across(1, 4), lists.Start(3))
	// Output: [m] [] [z a] [] [z a b c] 3
}

func TestLayeredListsKeepEachVersion(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	versions, want := []packed.Layered[uint32, int]{{}}, []map[uint32][]int{{}}
	for range 200 {
		last, changes := len(versions)-1, map[uint32][]int{}
		for range r.IntN(5) {
			changes[r.Uint32N(100)] = r.Perm(r.IntN(4))
		}
		versions, want = append(versions, versions[last].With(changes)), append(want, maps.Clone(want[last]))
		maps.Copy(want[last+1], changes)
	}
	for i, version := range versions {
		whole := version.Packed()
		for no := range uint32(101) {
			if !slices.Equal(version.At(no), want[i][no]) || !slices.Equal(whole.At(no), want[i][no]) {
				t.Fatalf("version %d, list %d: got %v and, packed, %v; want %v", i, no, version.At(no), whole.At(no), want[i][no])
			}
		}
	}
}
