package translate_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"healthlex/cmd/healthlex/eval/phrases"
	"healthlex/graph"
	"healthlex/graph/query/translate"
	"healthlex/internal/input"
	"healthlex/internal/testing/ranktest"
	"healthlex/internal/testing/realdata"
)

func layPhrases(tb testing.TB) []phrases.Case {
	tb.Helper()
	cases, err := phrases.Read(realdata.Path(tb, "gold/lay-phrases.tsv"), input.UTF8)
	if err != nil {
		tb.Fatal(err)
	}
	return cases
}

func TestOnTheReferenceVocabulary(t *testing.T) {
	vocab := ranktest.Reference(t)
	x := indexed(vocab, ranktest.Unpopular)

	t.Run("patients' phrases find their concepts, as often as their scores say", func(t *testing.T) {
		report, err := phrases.Score(t.Context(), layPhrases(t), vocab, func(phrase string, first int) ([]graph.Match, error) {
			return x.Find(phrase, translate.Options{First: first}), nil
		})
		if err != nil || report.At1 < 0.63 || report.At5 < 0.75 {
			t.Errorf("got %.3f at 1, %.3f at 5 and error %v, want 0.63 and 0.75", report.At1, report.At5, err)
		}
		var gap float64
		for _, band := range report.Bands {
			gap += math.Abs(band.MeanScore-band.At1) * float64(band.Phrases) / float64(report.Answered)
		}
		if gap > 0.1 {
			t.Errorf("scores are %.2f from accuracy in %+v, want at most 0.1", gap, report.Bands)
		}
	})

	t.Run("the concept meant comes first and once", func(t *testing.T) {
		for phrase, want := range map[string]string{
			"heart attack": "C0027051", "couldn't sleep at all": "C0917801", "feel sick to my stomach": "C0027497", "dry mouth": "C0043352",
		} {
			has := func(m graph.Match) bool { return slices.Contains(vocab.Concept(m.Concept).CUIs, want) }
			if got := x.Find(phrase, five); len(got) == 0 || !has(got[0]) || slices.ContainsFunc(got[1:], has) {
				t.Errorf("%q: got %v, want %s first and once", phrase, got, want)
			}
		}
	})

	t.Run("ordinary English seldom gets an answer", func(t *testing.T) {
		sentences := webSentences(t)
		answered := slices.DeleteFunc(slices.Clone(sentences), func(s string) bool { return x.Find(s, one) == nil })
		t.Logf("%d of %d sentences are answered", len(answered), len(sentences))
		if len(answered) >= len(sentences)/20 {
			t.Errorf("want under 5%%, and got %q", answered)
		}
	})

	t.Run("nonsense gives nothing", func(t *testing.T) {
		for _, phrase := range append(gibberish(200),
			"asdf qwerty", "12345", "purple monkey dishwasher", "lorem ipsum dolor sit amet", "my car won't start",
			"what is the capital of France", "I feel great", "今天天气很好",
		) {
			if got := x.Find(phrase, five); got != nil {
				t.Errorf("%q: got %q", phrase, ranktest.Terms(got))
			}
		}
	})
}

// webSentences returns the distinct sentences of two to eight words in the
// English Web Treebank. A few are about health.
func webSentences(t *testing.T) []string {
	t.Helper()
	file, err := input.Open(realdata.Path(t, "terms/en-ewt-dev.conllu.gz"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	var sentences []string
	lines := input.NewLines(file)
	for lines.Scan() {
		sentence, ok := strings.CutPrefix(lines.Text(), "# text = ")
		if words := len(strings.Fields(sentence)); ok && words >= 2 && words <= 8 && !slices.Contains(sentences, sentence) {
			sentences = append(sentences, sentence)
		}
	}
	if err := lines.Err(); err != nil {
		t.Fatal(err)
	}
	return sentences
}

// gibberish returns phrases of three words of random letters.
func gibberish(n int) []string {
	random := rand.New(rand.NewPCG(1, 2))
	texts := make([]string, n)
	for i := range texts {
		letters := make([]byte, 21)
		for at := range letters {
			letters[at] = byte('a' + random.IntN(26))
		}
		letters[6], letters[14] = ' ', ' '
		texts[i] = string(letters)
	}
	return texts
}

func TestOnChineseICD10(t *testing.T) {
	x := indexed(ranktest.Chinese(t), ranktest.Unpopular)
	for phrase, want := range map[string]string{
		"我最近总是头疼": "头痛", "肚子疼得厉害": "腹痛", "今天有点发烧": "发热", "我睡不着": "失眠", "得了急性阑尾炎怎么办": "急性阑尾炎", "火车几点出发": "",
	} {
		if got := ranktest.Terms(x.Find(phrase, one)); got != want {
			t.Errorf("%q: got %q, want %q", phrase, got, want)
		}
	}
}

func BenchmarkTranslateLayPhrases(b *testing.B) {
	var queries []string
	for _, c := range layPhrases(b) {
		queries = append(queries, c.Phrase)
	}
	x := indexed(ranktest.Reference(b), ranktest.Unpopular)
	ranktest.BenchmarkQueries(b, queries, func(phrase string) { x.Find(phrase, five) })
}
