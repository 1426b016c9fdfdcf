package search_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/graph/query/search"
	"healthlex/graph/query/terms"
	"healthlex/internal/testing/ranktest"
)

var (
	indexed = ranktest.Binder(search.New, (*search.Index).Search)
	sample  = ranktest.Sample()
	index   = indexed(sample, ranktest.Unpopular)
	ten     = search.Options{Options: terms.Options{First: 10}}
)

func ExampleIndex_Search() {
	concepts := ranktest.Concepts("History of gout", "Gouty toe", "Gout")
	index := search.New(concepts.Concepts(), func(graph.ConceptNo) int { return 0 })
	for _, match := range index.Search(concepts, "gout", search.Options{Options: terms.Options{First: 10}}) {
		fmt.Println(match.Term)
	}
	// Output:
	// Gout
	// Gouty toe
	// History of gout
}

func TestSearch(t *testing.T) {
	for _, c := range []struct{ behaviour, text, want string }{
		{"each word may be a prefix, and accents stay", "meni dis", "Ménière disease"},
		{"words may come in any order", "pain ch", "Chest pain"},
		{"two typed words need two words of the term", "hepatitis h", ""},
		{"the term itself, then a prefix, then an inner word", "gout", "Gout; Gouty toe; History of gout"},
		{"a trailing hyphen ends a word", "x-", "X-ray; Xerostomia"},
		{"a slash is plain text", "n/v", "N/V"},
		{"an open bracket is plain text", "pain (left", "Pain in left arm"},
		{"SQL is plain text", "' OR 1=1", ""},
		{"the term that matched is shown", "runny nose", "Runny nose"},
		{"a synonym of two concepts gives both", "dizzy", "Dizzy; Dizzy"},
		{"a concept comes once", "migr", "Migraine"},
		{"an apostrophe may be left out", "crohns", "Crohn's disease"},
		{"a hidden term matches and is not shown", "trots", "Diarrhea"},
		{"Chinese matches inside a term", "头痛", "头痛; 偏头痛"},
		{"function words that no term has are dropped", "pain in my ch", "Chest pain"},
		{"a compound may be typed apart", "heart burn", "Heartburn"},
		{"two words may be typed as one", "xray", "X-ray"},
		{"a typo is forgiven", "hedache", "Headache; Tension headache; Migraine headache"},
		{"a typo is forgiven in an unfinished word", "diabtes ins", "Diabetes insipidus"},
		{"a typo is not sought where the text matches", "hypot", "Hypotension"},
		{"a short word is not repaired", "gxu", ""},
		{"no text matches nothing", " ,", ""},
		{"text longer than any term matches nothing", strings.Repeat("gout ", 500), ""},
	} {
		if got := ranktest.Terms(index.Find(c.text, ten)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.behaviour, got, c.want)
		}
	}
}

func TestOptionsNarrowTheMatches(t *testing.T) {
	notGout := func(no graph.ConceptNo) bool { return sample[no].Name != "Gout" }
	for _, c := range []struct {
		text string
		opts search.Options
		want string
	}{
		{"gout", search.Options{Options: terms.Options{First: 1}}, "Gout"},
		{"gout", search.Options{}, ""},
		{"gout", search.Options{Options: terms.Options{First: 1, Keep: notGout}}, "Gouty toe"},
		{"gout", search.Options{Options: terms.Options{First: 1, Lang: "zh"}}, ""},
		{"gout", search.Options{Options: terms.Options{First: 1, Lang: "fr"}}, ""},
		{"腹", search.Options{Options: terms.Options{First: 1, Lang: "zh"}}, "腹泻"},
	} {
		if got := ranktest.Terms(index.Find(c.text, c.opts)); got != c.want {
			t.Errorf("%q with %+v: got %q, want %q", c.text, c.opts, got, c.want)
		}
	}
}

func TestPopularityNeverOutweighsAWholeTerm(t *testing.T) {
	concepts := ranktest.Concepts("Asthenia", "Asthma attack", "Asth")
	popular := indexed(concepts, func(no graph.ConceptNo) int { return []int{0, 500, 0}[no] })
	if got, want := ranktest.Terms(popular.Find("asth", ten)), "Asth; Asthma attack; Asthenia"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAPopularConceptGoesBeforeScrapsAndObscurePrefixes(t *testing.T) {
	concepts := ranktest.Concepts("Methionine|MET", "Cancerous ulcer", "Metformin", "Breast cancer")
	x := indexed(concepts, func(no graph.ConceptNo) int { return []int{0, 0, 2000, 2000}[no] })
	for text, want := range map[string]string{"met": "Metformin; MET", "MET": "MET; Metformin", "cancer": "Breast cancer; Cancerous ulcer"} {
		if got := ranktest.Terms(x.Find(text, ten)); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestANumeralMatchesInAnyFormAndNoOtherNumber(t *testing.T) {
	x := indexed(ranktest.Concepts("Factor VIII deficiency", "Factor VII deficiency", "Factor V Leiden", "Type 2 diabetes", "COVID-19"), ranktest.Unpopular)
	for text, want := range map[string]string{
		"factor 8": "Factor VIII deficiency", "factor seven def": "Factor VII deficiency", "factor 5": "Factor V Leiden",
		"type II d": "Type 2 diabetes", "diabetes type two": "Type 2 diabetes", "factor 9": "", "COVID-": "COVID-19",
	} {
		if got := ranktest.Terms(x.Find(text, ten)); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestAmongEqualTermsANameComesFirst(t *testing.T) {
	concepts := ranktest.Concepts("Brain cancer|brain neoplasm", "Brain neoplasm")
	x := indexed(concepts, func(no graph.ConceptNo) int { return []int{5000, 0}[no] })
	if got, want := ranktest.Terms(x.Find("brain neoplasm", ten)), "Brain neoplasm; brain neoplasm"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRankingIsGolden(t *testing.T) {
	ranktest.Golden(t, []string{"d", "dia", "dizzy", "pain", "head", "blood p", "fail", "vit def", "nausia", "痛"},
		func(query string) []string { return ranktest.Lines(index.Find(query, ten), sample) })
}

// typed returns the starts of terms and of their last words, as people type them.
func typed(concepts []*graph.Concept, n int) []string {
	random := rand.New(rand.NewPCG(3, 4))
	queries := make([]string, n)
	for i := range queries {
		term := concepts[random.IntN(len(concepts))].Name
		if i%3 == 0 {
			term = term[strings.IndexByte(term, ' ')+1:]
		}
		queries[i] = term[:1+random.IntN(min(len(term), 20))]
	}
	return queries
}

func TestFewMatchesAreTheFirstOfMany(t *testing.T) {
	concepts := ranktest.Synthetic(8000)
	x := indexed(concepts, func(no graph.ConceptNo) int { return int(no % 7) })
	for _, query := range typed(concepts, 200) {
		if query = strings.TrimSpace(query); strings.Contains(query, " ") {
			continue
		}
		matching := 0
		for _, c := range concepts {
			if slices.ContainsFunc(c.Synonyms, func(s graph.Assertion) bool { return strings.Contains(" "+s.Text, " "+query) }) {
				matching++
			}
		}
		all := x.Find(query, search.Options{Options: terms.Options{First: len(concepts)}})
		if few := x.Find(query, ten); len(all) != matching || !ranktest.Same(few, all[:min(len(all), 10)]) {
			t.Fatalf("%q: %d matches where a scan finds %d; the first ten are %v", query, len(all), matching, few)
		}
	}
}

func TestWholeTermsAndPrefixesAreThoseThatAScanFinds(t *testing.T) {
	concepts := ranktest.Synthetic(4000)
	x := indexed(concepts, ranktest.Unpopular)
	for _, query := range typed(concepts, 300) {
		query = strings.TrimSpace(query)
		matches := x.Find(query, search.Options{Options: terms.Options{First: len(concepts)}})
		places, wholes := map[graph.ConceptNo]int{}, 0
		for at, m := range matches {
			if places[m.Concept] = at + 1; m.Term == query {
				wholes++
			}
		}
		for _, c := range concepts {
			whole := slices.ContainsFunc(c.Synonyms, func(s graph.Assertion) bool { return s.Text == query })
			prefix := slices.ContainsFunc(c.Synonyms, func(s graph.Assertion) bool { return strings.HasPrefix(s.Text, query) })
			if at := places[c.No]; prefix && at == 0 || at > 0 && whole != (at <= wholes) {
				t.Fatalf("%q: %q is at %d, after %d whole terms; it has the whole: %t, a prefix: %t", query, c.Name, at, wholes, whole, prefix)
			}
		}
	}
}

func TestAnOverlayAnswersAsARebuildDoes(t *testing.T) {
	concepts := ranktest.Synthetic(2000)
	base := indexed(concepts, ranktest.Unpopular)
	queries := append(typed(concepts, 300), "tummy", "tumy bug", concepts[1].Name)
	changed := []*graph.Concept{
		ranktest.Concept(0, concepts[0].Name+"|tummy bug"), ranktest.Concept(1, ""),
		ranktest.Concept(2, concepts[9].Name), ranktest.Concept(len(concepts), "tummy "+concepts[3].Name),
	}
	overlaid := base.With(changed)
	edited := slices.Concat(ranktest.List(changed[:3]), concepts[3:], changed[3:])
	rebuilt := indexed(edited, ranktest.Unpopular)
	for _, query := range queries {
		if got, want := overlaid.Find(query, ten), rebuilt.Find(query, ten); !ranktest.Same(got, want) {
			t.Fatalf("%q: got %v, want %v", query, got, want)
		}
	}
	if got := base.Find("tummy bug", ten); got != nil {
		t.Errorf("the base changed: found %v", got)
	}
}

func FuzzMatchesAreDistinctAndInOrder(f *testing.F) {
	for _, text := range []string{"", "g", "\xff\xfe", "头 a", "ﷺ", "ʼ\u0301", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"} {
		f.Add(text)
	}
	empty := indexed(ranktest.List{}, ranktest.Unpopular)
	f.Fuzz(func(t *testing.T, text string) {
		ranktest.CheckMatches(t, index.Find(text, ten))
		if got := empty.Find(text, ten); got != nil {
			t.Errorf("an empty index found %v", got)
		}
	})
}

func BenchmarkNew(b *testing.B) {
	const terms = 400_000
	vocab := ranktest.Resolved(ranktest.Synthetic(terms))
	ranktest.BenchmarkBuild(b, terms, "B/term", func() *search.Index { return search.New(vocab.Concepts(), ranktest.Unpopular) })
}

func BenchmarkSearch(b *testing.B) {
	for _, terms := range []int{400_000, 4_000_000} {
		b.Run(fmt.Sprint(terms), func(b *testing.B) {
			concepts := ranktest.Synthetic(terms)
			x := indexed(ranktest.Resolved(concepts), ranktest.Unpopular)
			varied, typos := typed(concepts, 5000), typed(concepts, 5000)
			for i, query := range typos {
				typos[i] = query[:len(query)/2+1] + "x" + query[len(query)/2+1:]
			}
			run := func(name string, queries []string) {
				b.Run(name, func(b *testing.B) {
					ranktest.BenchmarkQueries(b, queries, func(query string) { x.Find(query, ten) })
				})
			}
			run("letter", strings.Split("bcdfghlmnprstv", ""))
			run("varied", varied)
			run("typo", typos)
		})
	}
}
