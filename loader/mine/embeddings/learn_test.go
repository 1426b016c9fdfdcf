package embeddings

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"healthlex/graph"
	"healthlex/internal/simd"
	"healthlex/loader/format/corpus"
	"healthlex/loader/mine/embeddings/embedding"
)

func TestAProjectionIsAppliedOnlyWhereItHelps(t *testing.T) {
	for _, c := range []struct {
		name           string
		noise          float64
		seeds          int
		tried, applied bool
	}{
		{"noise that hides the pairs", 1.3, 40, true, true},
		{"pairs that are nearest already", 0.01, 40, true, false},
		{"too few seeds to tell", 1.3, minAdaptTerms - 1, false, false},
	} {
		pairs, vectors := noisyPairs(c.noise)
		documents, o := planted(t, vectors)
		_, report := mine(t, Input{Corpus: documents, Seeds: pairs[:c.seeds]}, o)
		if len(report.Trials) > 0 != c.tried || report.Projection != (Shape{}) != c.applied {
			t.Errorf("%s: chose %s after %v", c.name, report.Projection, report.Trials)
		}
	}
}

func unitVectors(rows, cols int) *simd.Matrix {
	m, random := simd.NewMatrix(rows, cols), rand.New(rand.NewPCG(5, 6))
	for i := range rows {
		for j := range cols {
			m.Row(i)[j] = float32(random.NormFloat64())
		}
		embedding.Normalize(m.Row(i))
	}
	return m
}

func TestTheGradientIsThatOfTheDocumentedLoss(t *testing.T) {
	vectors, p := unitVectors(3, 6), newProjection(Shape{4, Random}, 6)
	near := func(unit int32) float32 { return cosine(p.apply(vectors), 0, unit) }
	ahead, behind := int32(1), int32(2)
	if near(ahead) > near(behind) {
		ahead, behind = behind, ahead
	}
	for moved, g := range map[int32]goal{ahead: {0, ahead, behind, false}, behind: {0, ahead, behind, true}} {
		target, gradient := near(ahead+behind-moved), p.gradient(vectors, []goal{g})
		for at := range 4 * 6 {
			const step = 0.002
			entry := &p.Row(at / 6)[at%6]
			loss := func(shift float32) float64 {
				defer func(was float32) { *entry = was }(*entry)
				*entry += shift
				gap := float64(near(moved) - target)
				return gap * gap
			}
			if got, want := float64(gradient.Row(at / 6)[at%6]), (loss(step)-loss(-step))/(2*step); math.Abs(got-want) > 0.002 {
				t.Errorf("%+v: entry %d has the slope %.4f, want %.4f", g, at, got, want)
			}
		}
	}
	if met := p.gradient(vectors, []goal{{0, behind, ahead, false}}); !isZero(met.Row(0)) {
		t.Errorf("a goal that is met has the slopes %v", met.Row(0))
	}
}

func TestReviewsMoveTheWeightsOfWhatTheirCandidatesShow(t *testing.T) {
	list := shortlist{
		term:  &term{synonyms: []int32{1}, rejected: []int32{2}},
		units: []int32{0, 1, 2}, features: []features{{}, {layness: 1}, {beside: 1}},
	}
	both := learnWeights(slices.Repeat([]shortlist{list}, 10), features{})
	list.term = &term{rejected: []int32{2}}
	rejectionsAlone := learnWeights(slices.Repeat([]shortlist{list}, 10), features{})
	if both[layness] < 0.5 || both[similarity] != 0 || rejectionsAlone[beside] > -0.3 {
		t.Errorf("learnt %v, and from rejections alone %v", both, rejectionsAlone)
	}
}

func TestPairsTooRareForVectorsStillTeachSwaps(t *testing.T) {
	documents, o := planted(t, map[string][]float64{
		"renal failure": {1, 0, 0, 0}, "kidney failure": {1, 1.1, 0, 0}, "liver failure": {1, 0, 0.9, 0}, "cough": {0, 0, 0, 1},
	})
	asked := Pair{Term: "renal failure"}
	for want, seeds := range map[string][]Pair{
		"liver failure":  {asked},
		"kidney failure": {asked, {"renal cyst", "kidney cyst"}, {"renal colic", "kidney colic"}},
	} {
		run, _ := mine(t, Input{Corpus: documents, Seeds: seeds}, o)
		if got := proposed(run, asked.Term); got[0] != want {
			t.Errorf("with %v got %q, want %s first", seeds, got, want)
		}
	}
}

func TestAnotherConceptsTermRanksBehindAnEquallyNearWord(t *testing.T) {
	documents, o := planted(t, map[string][]float64{"diarrhea": {1, 0, 0}, "vomiting": {1, 0.45, 0}, "trots": {1, -0.5, 0}, "bus": {0, 0, 1}})
	for want, table := range map[string]string{"vomiting": "term\ndiarrhea\n", "trots": "term\ndiarrhea\nvomiting\n"} {
		run, _ := mine(t, Input{Corpus: documents, Vocabulary: vocabularyOf(t, table)}, o)
		if got := proposed(run, "diarrhea"); got[0] != want {
			t.Errorf("with %q got %q, want %s first", table, got, want)
		}
	}
}

func TestAWordAsNearToManyTermsAsToAnyIsFlaggedUntilReviewed(t *testing.T) {
	const terms = 24
	vectors, table := map[string][]float64{"malaise": make([]float64, terms+1)}, "term\n"
	for i := range terms {
		term, lay, other := make([]float64, terms+1), make([]float64, terms+1), make([]float64, terms+1)
		term[i], term[terms], lay[i], lay[terms], other[i], other[terms] = 1, 1, 1, 0.9, 0.1, -1
		vectors[fmt.Sprint("term", i)], vectors[fmt.Sprint("lay", i)], vectors[fmt.Sprint("other", i)] = term, lay, other
		table += fmt.Sprint("term", i, "\n")
	}
	vectors["malaise"][terms] = 1
	documents, o := planted(t, vectors)
	in := Input{Corpus: documents, Vocabulary: vocabularyOf(t, table)}
	run, report := mine(t, in, o)
	flag := run.Candidates[len(run.Candidates)-1]
	if report.Missing != 1 || flag.Term != "malaise" || flag.Kind != graph.KindMissing || flag.Code != "" {
		t.Fatalf("got %d flags, the last %+v", report.Missing, flag)
	}
	if slices.Contains(proposed(run, flag.PairedWith), flag.Term) {
		t.Errorf("the flag's pair is also proposed, and the queue would keep only one of them")
	}
	in.Decisions = []graph.Decision{review(1, graph.Rejected, flag)}
	if _, report = mine(t, in, o); report.Missing != 0 {
		t.Errorf("got %d flags after the review", report.Missing)
	}
}

func TestCharactersSoundAlikeWhenTypedAsOneSyllable(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"泻", "泄"}: true, {"疸", "胆"}: true, {"痛", "通"}: true, {"征", "症"}: true,
		{"痛", "透"}: false, {"肛", "干"}: false, {"痛", "疼"}: false, {"a", "b"}: false,
	} {
		if soundAlike(pair[0], pair[1]) != want {
			t.Errorf("%s sound alike: want %t", pair, want)
		}
	}
}

func TestNearestAgreesWithSortingEverything(t *testing.T) {
	m, all := unitVectors(700, 5), make([]int32, 700)
	for i := range all {
		all[i] = int32(i)
	}
	lists, err := nearest(t.Context(), m, all[:40], all, 7, func(a, b int32) bool { return a == b })
	if err != nil {
		t.Fatal(err)
	}
	for query, got := range lists {
		var want []scored
		for _, unit := range all {
			want = append(want, scored{unit, cosine(m, int32(query), unit)})
		}
		if want = best(want, 8)[1:]; !slices.EqualFunc(got, want, func(a, b scored) bool { return a.unit == b.unit }) {
			t.Errorf("row %d has %v, want %v", query, got, want)
		}
	}
}

func TestAWordThatProfessionalsWriteIsNoMisspelling(t *testing.T) {
	documents, o := planted(t, map[string][]float64{"neutropenia": {1, 0, 0}, "neutropenic": {1, 0.3, 0}, "nutropenia": {1, -0.3, 0}, "bus": {0, 0, 1}})
	in := Input{Corpus: documents, Professional: corpus.Texts("neutropenic", "neutropenic"), Seeds: []Pair{{Term: "neutropenia"}}}
	run, _ := mine(t, in, o)
	kinds := map[string]graph.CandidateKind{}
	for _, c := range run.Candidates {
		kinds[c.Term] = c.Kind
	}
	if kinds["neutropenic"] != graph.KindColloquial || kinds["nutropenia"] != graph.KindMisspelling {
		t.Errorf("got %v", kinds)
	}
}
