package translate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/graph/query/translate"
	"healthlex/internal/testing/ranktest"
)

var (
	indexed = ranktest.Binder(translate.New, (*translate.Index).Translate)
	sample  = ranktest.Sample()
	index   = indexed(sample, ranktest.Unpopular)
	one     = translate.Options{First: 1}
	five    = translate.Options{First: 5}
)

func ExampleIndex_Translate() {
	concepts := ranktest.Concepts("Insomnia", "Nausea", "Sleep apnea")
	index := translate.New(concepts.Concepts(), func(graph.ConceptNo) int { return 0 })
	fmt.Println(index.Translate(concepts, "couldn't sleep at all", translate.Options{First: 1})[0].Term)
	// Output: Insomnia
}

func TestTranslate(t *testing.T) {
	for _, c := range []struct{ behaviour, text, want string }{
		{"an idiom is put into clinical words", "feel sick to my stomach", "Nausea"},
		{"an idiom may be inflected and interrupted", "I threw it all up", "Vomiting"},
		{"an idiom may be misspelt", "so quesy", "Nausea"},
		{"everyday words combine", "my tummy hurts", "Abdominal pain"},
		{"word order is free", "pains in my chest", "Chest pain"},
		{"intensity and time are set aside", "really terrible headaches for 3 days", "Headache"},
		{"a derived word matches", "weak muscles", "Muscle weakness"},
		{"a word spelt by ear matches", "diareah", "Diarrhea"},
		{"a real word is not respelt", "lever", ""},
		{"a compound may be split", "heart burn", "Heartburn"},
		{"a compound may be joined", "chestpain", "Chest pain"},
		{"synonyms of words are learnt from other terms", "kidney colic", "Renal colic"},
		{"opposites stay apart", "my blood pressure is low", "Low blood pressure"},
		{"a single letter can decide", "deficiency of vitamin a", "Vitamin A deficiency"},
		{"a term that is a function word is found alone", "ALL", "ALL"},
		{"function words alone mean nothing", "it is all", ""},
		{"a hidden term matches and is not shown", "the trots", "Diarrhea"},
		{"Chinese needs no spaces", "我有点头痛", "头痛"},
		{"everyday Chinese is put into clinical words", "最近老是拉肚子", "腹泻"},
		{"the longest wording is trusted most", "I just can't get to sleep", "Insomnia"},
		{"stray letters are not initials", "alll", ""},
		{"a plain word that is a small part of a term means nothing", "turn left", ""},
		{"a negation alone is no loss", "no, it wasn't", ""},
		{"gibberish gives nothing", "xqzt blorf wug", ""},
		{"English about something else gives nothing", "the train to the coast leaves at noon", ""},
		{"no text gives nothing", "", ""},
		{"words past the limit are not read", strings.Repeat("the ", translate.MaxWords) + "gout", ""},
	} {
		if got := ranktest.Terms(index.Find(c.text, one)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.behaviour, got, c.want)
		}
	}
}

func TestEveryTermFindsItsConceptAheadOfPopularOnes(t *testing.T) {
	concepts := ranktest.Synthetic(2000)
	for _, c := range ranktest.Sample() {
		c.No = graph.ConceptNo(len(concepts))
		concepts = append(concepts, c)
	}
	x := indexed(concepts, func(no graph.ConceptNo) int { return int(no%2) * 10_000 })
	for _, c := range concepts {
		for _, synonym := range c.Synonyms {
			matches := x.Find(strings.ToUpper(synonym.Text)+"?", translate.Options{First: 50})
			at := slices.IndexFunc(matches, func(m graph.Match) bool { return m.Concept == c.No })
			if at < 0 || matches[at].Score <= 0.95 {
				t.Fatalf("%q: concept %d is not an exact match in %v", synonym.Text, c.No, matches)
			}
		}
	}
}

func TestPopularitySettlesAnAmbiguousPhrase(t *testing.T) {
	concepts := ranktest.Concepts("Diabetes insipidus", "Diabetes mellitus")
	for popular, c := range concepts {
		x := indexed(concepts, func(no graph.ConceptNo) int { return []int{100, 0}[int(no)^popular] })
		if got := ranktest.Terms(x.Find("diabetes", one)); got != c.Name {
			t.Errorf("got %q, want %q", got, c.Name)
		}
	}
}

func TestOneSharedWordMustSayHealthOrBeTheWholeMatch(t *testing.T) {
	x := indexed(ranktest.Concepts("Cytokine storm", "Bestiality", "Falls", "Right", "Poor appetite", "Abdomen pain", "Lazy eye"), ranktest.Unpopular)
	for text, want := range map[string]string{
		"a storm": "", "best": "", "the right train": "", "lazy": "",
		"cytokines": "Cytokine storm", "always falling": "Falls", "my belly": "Abdomen pain",
		"can't eat": "Poor appetite", "can't stop eating": "",
	} {
		if got := ranktest.Terms(x.Find(text, one)); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestInitialsThatSpellAWordGiveWayUnlessTypedInCapitals(t *testing.T) {
	x := indexed(ranktest.Concepts("Chronic obstructive lung disease|COLD", "Coldness", "Acquired immunodeficiency syndrome|AIDS"), ranktest.Unpopular)
	for text, want := range map[string]string{"cold": "Coldness", "COLD": "COLD", "aids": "AIDS"} {
		if got := ranktest.Terms(x.Find(text, one)); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestLangKeepsToItsTerms(t *testing.T) {
	for lang, want := range map[string]string{"": "Diarrhea", "en": "Diarrhea", "zh": "", "fr": ""} {
		if got := ranktest.Terms(index.Find("diarrhea", translate.Options{First: 1, Lang: lang})); got != want {
			t.Errorf("lang %q: got %q, want %q", lang, got, want)
		}
	}
}

func TestAnOverlayReplacesOnlyItsConcepts(t *testing.T) {
	heartburn := slices.IndexFunc(sample, func(c *graph.Concept) bool { return c.Name == "Heartburn" })
	overlaid := index.With([]*graph.Concept{
		ranktest.Concept(3, "Ménière disease|Endolymphatic hydrops"), ranktest.Concept(heartburn, ""),
		ranktest.Concept(len(sample), "Renal abscess"),
	})
	for _, c := range []struct{ text, before, after string }{
		{"endolymphatic hydrop", "", "Endolymphatic hydrops"},
		{"heartburn", "Heartburn", ""},
		{"abcess of the kidney", "", "Renal abscess"},
		{"gout", "Gout", "Gout"},
	} {
		before, after := ranktest.Terms(index.Find(c.text, one)), ranktest.Terms(overlaid.Find(c.text, one))
		if before != c.before || after != c.after {
			t.Errorf("%q: got %q then %q, want %q then %q", c.text, before, after, c.before, c.after)
		}
	}
}

func TestAmongEqualTermsANameComesFirst(t *testing.T) {
	concepts := ranktest.Concepts("Brain cancer|brain neoplasm", "Brain neoplasm")
	x := indexed(concepts, func(no graph.ConceptNo) int { return []int{5000, 0}[no] })
	if got, want := ranktest.Terms(x.Find("brain neoplasm", five)), "Brain neoplasm; brain neoplasm"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRankingIsGolden(t *testing.T) {
	ranktest.Golden(t, []string{
		"dizzy", "my head hurts", "put on ten pounds", "always so sleepy", "kidneys failing", "mouth feels dry", "nauseous and throwing up", "偏头疼",
	}, func(query string) []string { return ranktest.Lines(index.Find(query, five), sample) })
}

func FuzzMatchesAreDistinctAndInOrder(f *testing.F) {
	for _, text := range []string{"", "\xff", "no no no sleep", "头 a", "ʼ\u0301", strings.Repeat("tummy hurts ", 40)} {
		f.Add(text)
	}
	empty := indexed(ranktest.List{}, ranktest.Unpopular)
	f.Fuzz(func(t *testing.T, text string) {
		matches := index.Find(text, translate.Options{First: len(sample)})
		ranktest.CheckMatches(t, matches)
		if got := index.Find(text, one); !ranktest.Same(got, matches[:min(len(matches), 1)]) {
			t.Errorf("got %v, want the first of %v", got, matches)
		}
		if got := empty.Find(text, five); got != nil {
			t.Errorf("an empty index found %v", got)
		}
	})
}

func BenchmarkNew(b *testing.B) {
	const terms = 400_000
	vocab := ranktest.Resolved(ranktest.Synthetic(terms))
	ranktest.BenchmarkBuild(b, terms, "B/term", func() *translate.Index { return translate.New(vocab.Concepts(), ranktest.Unpopular) })
}

func BenchmarkTranslateGenerated(b *testing.B) {
	concepts := ranktest.Synthetic(400_000)
	x := indexed(ranktest.Resolved(concepts), ranktest.Unpopular)
	phrases := make([]string, 1000)
	for i := range phrases {
		phrases[i] = concepts[i*97].Name + " for days"
	}
	ranktest.BenchmarkQueries(b, phrases, func(phrase string) { x.Find(phrase, five) })
}
