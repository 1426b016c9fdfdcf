package generate

import (
	"bytes"
	"math"
	"reflect"
	"testing"
)

func TestShape(t *testing.T) {
	d := Data{Seed: 1, Concepts: 20_000}
	later := d
	later.Changed = 0.01
	var terms, twoParents, changed float64
	for i := range d.Concepts {
		c := d.Concept(i)
		terms += float64(1 + len(c.Lay) + len(c.Synonyms))
		if len(c.Parents) == 2 {
			twoParents++
		}
		if !reflect.DeepEqual(c, later.Concept(i)) {
			changed++
		}
	}
	for _, share := range []struct {
		name      string
		got, want float64
	}{{"terms", terms, 4}, {"with two parents", twoParents, 0.375}, {"changed", changed, 0.01}} {
		if got := share.got / float64(d.Concepts); math.Abs(got/share.want-1) > 0.15 {
			t.Errorf("%s: %.3f a concept, want about %v", share.name, got, share.want)
		}
	}
}

func TestWordsDiffer(t *testing.T) {
	seen := map[string]int{}
	for n := range 100_000 {
		if earlier, repeated := seen[word(n)]; repeated {
			t.Fatalf("words %d and %d are both %s", earlier, n, word(n))
		}
		seen[word(n)] = n
	}
}

func TestTheSeedDecidesTheBytes(t *testing.T) {
	written := func(seed uint64) []byte {
		var out bytes.Buffer
		if err := (Data{Seed: seed, Concepts: 100, Questions: 20}).WriteQuestions(&out); err != nil {
			t.Fatal(err)
		}
		return out.Bytes()
	}
	if first := written(1); !bytes.Equal(first, written(1)) || bytes.Equal(first, written(2)) {
		t.Error("want the same bytes from one seed, and others from another")
	}
}
