package annotate_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/graph/query/annotate"
)

// randomText strings together the sample's terms, parts of them, and near misses.
func randomText(random *rand.Rand) string {
	others := strings.Fields(`in my and or , . the changes renal heart burn diareah larnyx feaver hypertenshion seizurs diabetic
		syndrome enlarged lack hypoplasia broad, abnormalities leukaemia epileptic (PD) no`)
	var words []string
	for range 1 + random.IntN(6) {
		c := sample[random.IntN(len(sample))]
		switch term := c.Synonyms[random.IntN(len(c.Synonyms))].Text; random.IntN(5) {
		case 0:
			words = append(words, term)
		case 1:
			words = append(words, strings.ReplaceAll(term, " ", ""))
		case 2:
			parts := strings.Fields(term)
			words = append(words, parts[len(parts)-1], others[random.IntN(4)], parts[0])
		default:
			words = append(words, others[random.IntN(len(others))])
		}
	}
	return strings.Join(words, " ")
}

func TestTheConceptsThatATextAsksForReadItAsAllDo(t *testing.T) {
	filer, byTerm, byWord := annotate.NewFiler(), map[uint64][]int{}, map[uint64][]int{}
	for i, c := range sample {
		for _, synonym := range c.Synonyms {
			keys, words := filer.Term(nil, &synonym)
			for _, key := range keys {
				byTerm[key] = append(byTerm[key], i)
			}
			for _, key := range words {
				byWord[key] = append(byWord[key], i)
			}
		}
	}
	random, taken, mentions := rand.New(rand.NewPCG(3, 4)), 0, 0
	for range 300 {
		text, few := randomText(random), annotate.New(slices.Values([]*graph.Concept{}))
		var held []*graph.Concept
		for had := -1; len(held) > had; few = annotate.New(slices.Values(held)) {
			had = len(held)
			var asked annotate.Asked
			few.Asks(text, &asked)
			take := func(filed map[uint64][]int, keys []uint64) {
				for _, key := range keys {
					for _, i := range filed[key] {
						if !slices.Contains(held, sample[i]) {
							held = append(held, sample[i])
						}
					}
				}
			}
			take(byWord, slices.Concat(asked.Roots, asked.Sounds()))
			take(byTerm, asked.Terms)
		}
		got, want := few.Annotate(text, annotate.Options{}), annotator.Annotate(text, annotate.Options{})
		if taken, mentions = taken+len(held), mentions+len(want); !slices.Equal(got, want) {
			t.Errorf("%q: got %s, want %s", text, describe(text, got), describe(text, want))
		}
	}
	if mentions < 300 || taken > 3*mentions {
		t.Errorf("%d concepts were taken for %d mentions", taken, mentions)
	}
}

func TestReachPicksOutEveryTextThatANewConceptChanges(t *testing.T) {
	random, changes := rand.New(rand.NewPCG(5, 6)), 0
	for _, term := range []string{"diareah", "feaver blister", "burning heart", "seizure in my hand", "hypertensions", "renal changes", "toothdecay"} {
		after := annotate.New(slices.Values(append(slices.Clone(sample), concept(len(sample), term))))
		for i := range 400 {
			text := randomText(random) + []string{"", "", " " + term, " " + term[:4] + term[5:]}[i%4]
			if slices.Equal(annotator.Annotate(text, annotate.Options{}), after.Annotate(text, annotate.Options{})) {
				continue
			}
			changes++
			filer := annotate.NewFiler()
			keys := filer.Text(nil, text)
			lacks := func(list []uint64) bool {
				return !slices.ContainsFunc(list, func(key uint64) bool { return slices.Contains(keys, key) })
			}
			if clues, respelt := annotate.Reach(annotator, after, []string{term}, filer.RareWords()); slices.ContainsFunc(clues[0], lacks) && lacks(respelt) {
				t.Errorf("adding %q changes %q, which is out of its reach", term, text)
			}
		}
	}
	if changes < 700 {
		t.Errorf("the concepts changed only %d texts", changes)
	}
}
