package gaps_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/query/meaning"
	"healthlex/internal/input"
	"healthlex/internal/testing/encodertest"
	"healthlex/internal/testing/meaningtest"
	"healthlex/internal/testing/ranktest"
	"healthlex/internal/testing/realdata"
	"healthlex/loader/format/corpus"
	"healthlex/loader/mine/gaps"
	"healthlex/loader/mine/judge"
)

func newJudge(tb testing.TB, sources ...*graph.Facts) *judge.Judge {
	tb.Helper()
	ix := index.Build(&graph.Records{Sources: sources})
	terms := ix.Ranker(ix.Bind(meaningtest.Space(tb, sources, meaning.Terms))).Terms()
	j, err := judge.New(tb.Context(), ix, terms, encodertest.Open(tb))
	if err != nil {
		tb.Fatal(err)
	}
	return j
}

// forum has each sentence from so many people, and three times from one more.
func forum(people map[string]int) *graph.Facts {
	facts := &graph.Facts{Source: graph.Source{Name: "forum"}}
	for i, label := range []string{"Headache", "Renal cyst", "Diarrhea", "Pharmaceutical Preparations"} {
		name := graph.Synonym{Text: label, Lang: graph.English, Register: graph.Professional, Preferred: true}
		facts.Classes = append(facts.Classes, graph.Class{Code: fmt.Sprint("X:", i), Label: label, Group: "DISO", Synonyms: []graph.Synonym{name}})
	}
	for sentence, n := range people {
		for i := range n + 2 {
			facts.Questions = append(facts.Questions, graph.Question{ID: fmt.Sprint(sentence, i), Subject: sentence, User: fmt.Sprint(min(i, n-1))})
		}
	}
	slices.SortFunc(facts.Questions, func(a, b graph.Question) int { return strings.Compare(a.ID, b.ID) })
	return facts
}

func TestGapsComeByPeopleWithWhatTheyMayBe(t *testing.T) {
	j := newJudge(t, forum(map[string]int{
		"I have a sinus headache.": 6, "I got a tooth abscess.": 5, "I use an antifungal cream.": 4, "I have a kidney cyst.": 3, "I have diarhea.": 2,
		"I have a bone bruise.": 1, "I called my landlord on a tuesday.": 9, "I have a terrible headache.": 9,
	}))
	mine := func(o gaps.Options) (lines []string) {
		run, _, err := gaps.Mine(t.Context(), j, judge.Asked(j.Index()), o)
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range run.Candidates {
			if c.Method == graph.MethodGaps || c.Score > 0.5 {
				lines = append(lines, fmt.Sprintf("%d %s: %s %s %s", c.People, c.Method, c.Term, c.Kind, c.Code))
			}
			if !strings.Contains(c.Evidence[0].Text, c.Term) || strings.Contains(c.PairedWith, c.Term) {
				t.Errorf("got %+v, want an example, and a pair that holds no post's words", c)
			}
		}
		return lines
	}
	want := []string{
		"6 gaps: sinus headache is-a X:0", "5 gaps: tooth abscess missing-concept ", "4 gaps: antifungal cream is-a X:3",
		"3 wordings: kidney cyst colloquial X:1", "2 wordings: diarhea misspelling X:2",
	}
	if got := mine(gaps.Options{}); !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
	headache, _ := j.Index().Vocabulary().Find("X:0")
	if got := mine(gaps.Options{Keep: func(no graph.ConceptNo) bool { return no == headache }}); !slices.Equal(got, want[:1]) {
		t.Errorf("under Headache, got %q", got)
	}
}

func TestAPhraseIsReadAsItsWriterMeantIt(t *testing.T) {
	facts := forum(map[string]int{"I had a c-pap test.": 3, "I am on a LOW CARB diet.": 3})
	name := graph.Synonym{Text: "Pap test", Lang: graph.English, Preferred: true}
	facts.Classes = append(facts.Classes, graph.Class{Code: "X:9", Label: name.Text, Group: "PROC", Synonyms: []graph.Synonym{name}})
	j := newJudge(t, facts)
	run, _, err := gaps.Mine(t.Context(), j, judge.Asked(j.Index()), gaps.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range run.Candidates {
		if c.Method == graph.MethodGaps {
			got = append(got, fmt.Sprintf("%s %s %d", c.Term, c.Kind, len(c.Evidence)))
		}
	}
	if want := []string{"c-pap test missing-concept 1", "low carb diet missing-concept 1"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want no kind of Pap test, no capitals and no example twice", got)
	}
}

// BenchmarkGaps mines a quarter of the lay questions, and all of them, against the open vocabulary. Set
// HEALTHLEX_TEST_VECTORS, or the vocabulary is embedded first on each run, which is not timed.
func BenchmarkGaps(b *testing.B) {
	var all []string
	for document, err := range corpus.Files(input.UTF8, realdata.Path(b, "questions/lay-questions.jsonl.gz")) {
		if err != nil {
			b.Fatal(err)
		}
		all = append(all, document)
	}
	j := newJudge(b, ranktest.OpenFacts(b)...)
	j.Index().Warm()
	for _, step := range []int{4, 1} {
		var documents []string
		for i := 0; i < len(all); i += step {
			documents = append(documents, all[i])
		}
		b.Run(fmt.Sprint(len(documents), "-questions"), func(b *testing.B) {
			for b.Loop() {
				_, report, err := gaps.Mine(b.Context(), j, judge.Documents(corpus.Texts(documents...)), gaps.Options{MinPeople: 3})
				if err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(float64(report.Gaps), "gaps")
			}
		})
	}
}
