package persistent_test

import (
	"maps"
	"math/rand/v2"
	"testing"

	"healthlex/internal/persistent"
)

func TestEveryCopyKeepsWhatItHad(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	got, want := []persistent.Map[int, int]{{}}, []map[int]int{{}}
	for range 60 {
		from := r.IntN(len(got))
		m, plain := got[from], maps.Clone(want[from])
		for range r.IntN(400) {
			if key := r.IntN(1000); r.IntN(4) == 0 {
				m.Delete(key)
				delete(plain, key)
			} else {
				plain[key] = r.Int()
				m.Set(key, plain[key])
			}
		}
		got, want = append(got, m), append(want, plain)
	}
	for i, m := range got {
		if all := maps.Collect(m.All()); !maps.Equal(all, want[i]) || m.Len() != len(want[i]) {
			t.Fatalf("copy %d has %d keys, want %d, or other values", i, m.Len(), len(want[i]))
		}
		for key := range 1000 {
			wanted, has := want[i][key]
			if value, found := m.Lookup(key); value != wanted || found != has {
				t.Fatalf("copy %d, key %d: got %d, %t; want %d, %t", i, key, value, found, wanted, has)
			}
		}
	}
}
