package directory

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"healthlex/graph"
	"healthlex/graph/vocabulary"
)

func find(t *testing.T, shards [][]byte, key Key) []Item {
	t.Helper()
	shard, err := Open(shards[ShardOf(key, len(shards))])
	if err != nil {
		t.Fatal(err)
	}
	return shard.Items(key)
}

func TestEveryKeyFindsItsItemsAndNoOthers(t *testing.T) {
	const items = 1 << 12
	random, table, want := rand.New(rand.NewPCG(1, 2)), newTable(items), map[Key][]Item{}
	keys := []Key{0, 1, 1<<32 - 1}
	for item := range Item(items) {
		keys = append(keys, Key(random.Uint32()))
		for range 3 {
			key := keys[random.IntN(len(keys))]
			table.add(key, item)
			want[key] = slices.Compact(append(want[key], item))
		}
	}
	shards := table.shards()
	for _, key := range keys {
		if got := find(t, shards, key); !slices.Equal(got, want[key]) {
			t.Fatalf("key %d of %d shards finds %v, want %v", key, len(shards), got, want[key])
		}
	}
}

func TestASourceIsFoundByWhatItSays(t *testing.T) {
	names := func(texts ...string) (synonyms []graph.Synonym) {
		for _, text := range texts {
			synonyms = append(synonyms, graph.Synonym{Text: text})
		}
		return synonyms
	}
	facts := &graph.Facts{
		Source: graph.Source{Format: graph.FormatCHV},
		Classes: []graph.Class{
			{Code: "C0000001", Label: "Crohn's disease", Synonyms: names("Crohn's disease", "wrong")},
			{Code: "C0000002", Label: "Ileitis", Synonyms: names("Ileitis"), Aliases: []string{"X:2"}, Parents: []string{"UMLS:C0000001"}},
		},
		Mappings:   []graph.Mapping{{Subject: "X:2", Object: "Y:2"}},
		Exclusions: []graph.Exclusion{{CUI: "C0000001", Term: "wrong"}},
	}
	shards := Of(facts, vocabulary.ExclusionsOf([]*graph.Facts{facts})).Shards
	for name, c := range map[string]struct {
		key  Key
		want string
	}{
		"a code in another case":   {Code("c0000001"), "[0]"},
		"an alias and its mapping": {Code("X:2"), "[1 2]"},
		"a parent":                 {Child("C0000001"), "[1]"},
		"a code that is no parent": {Child("C0000002"), "[]"},
		"a label that would join":  {Label("Crohn disease"), "[0]"},
		"a term":                   {Term("ILEITIS"), "[1]"},
		"an excluded term":         {Term("wrong"), "[]"},
		"one class of the CHV":     {CHV(), "[0]"},
	} {
		if got := fmt.Sprint(find(t, shards, c.key)); got != c.want {
			t.Errorf("%s finds %s, want %s", name, got, c.want)
		}
	}
}

func FuzzOpen(f *testing.F) {
	for _, seed := range []string{"", "\x04", "\x04\x10\x01", "\xff\xff", "\x40\x01"} {
		f.Add([]byte(seed), uint32(1))
	}
	f.Fuzz(func(t *testing.T, data []byte, key uint32) {
		if shard, err := Open(data); err == nil && len(shard.Items(Key(key))) >= len(data) {
			t.Errorf("%d bytes give more items than that", len(data))
		}
	})
}
