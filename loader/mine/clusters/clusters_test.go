package clusters

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"healthlex/cmd/healthlex/eval/grouping"
	"healthlex/graph"
	"healthlex/graph/clustering"
	"healthlex/graph/clustering/coefficient"
	"healthlex/graph/vocabulary"
	"healthlex/internal/progress"
	"healthlex/internal/testing/termtest"
	"healthlex/loader/format/termlist"
	"healthlex/loader/mine/clusters/linkage"
)

var small = termtest.Corpus{Seed: 1, Terms: 60, Groups: 4}

func corpusOf(t *testing.T, lang string, sentences ...string) *Corpus {
	t.Helper()
	text := NewCorpus(lang)
	if err := text.AddCoNLLU(t.Context(), strings.NewReader(termtest.CoNLLU(sentences...))); err != nil {
		t.Fatal(err)
	}
	return text
}

// grouped puts each of the small corpus's terms in the group that the function gives.
func grouped(group func(term int) int) (reference []termlist.Member) {
	for term := range small.Terms {
		reference = append(reference, termlist.Member{Term: small.Term(term), Group: string(rune('a' + group(term)))})
	}
	return reference
}

func scoreOf(c *graph.Clustering, reference []termlist.Member) grouping.Report {
	return must(grouping.Evaluate(clustering.New(c, nil, clustering.Vocabulary{}), reference))
}

func TestPlantedTermsAndGroupsAreFound(t *testing.T) {
	text := generated(t, small)
	for _, method := range []linkage.Method{linkage.Pooled, linkage.Average, linkage.Single, linkage.Complete, linkage.Weighted} {
		c := must(Mine(t.Context(), text, Options{Name: "small", Terms: small.Terms, Clusters: small.Groups, Linkage: method}))
		if r := scoreOf(c, grouped(small.Group)); r.Scored != small.Terms || (method == linkage.Pooled || method == linkage.Average) && r.Cuts[0].AMI != 1 {
			t.Errorf("%s linkage: got %+v, want every term in its group", method, r)
		}
		sum := 0.0
		for a := range c.Terms {
			for b := range a {
				sum += coefficient.Similarity(c, a, b)
			}
		}
		if got, want := float64(c.Merges[len(c.Merges)-1].Cohesion), sum/float64(pairs(len(c.Terms))); math.Abs(got-want) > 1e-5 {
			t.Errorf("%s linkage: the root's cohesion is %v, and the mean similarity %v", method, got, want)
		}
	}
}

func TestARunRepeatsExactly(t *testing.T) {
	run := func() *graph.Clustering { return must(Mine(t.Context(), generated(t, small), Options{Name: "small"})) }
	if !reflect.DeepEqual(run(), run()) {
		t.Error("two runs differ")
	}
}

// shared lists what "gout" and "acne" have in common, as coefficient:text.
func shared(t *testing.T, lang string, sentences ...string) (features []string) {
	t.Helper()
	c := must(Mine(t.Context(), corpusOf(t, lang, sentences...), Options{Name: "pair", TermList: []string{"gout", "acne", "flu"}}))
	for feature := range coefficient.Shared(c, 0, 1) {
		features = append(features, feature.Coefficient.String()+":"+feature.Text)
	}
	return features
}

func TestContexts(t *testing.T) {
	const frame = "we/PRON treat/VERB cases/NOUN of/ADP bad/ADJ TERM/NOUN in/ADP men/NOUN who/PRON smoke/VERB much/ADV"
	got := shared(t, graph.English, strings.Replace(frame, "TERM", "gout", 1), strings.Replace(frame, "TERM", "acne", 1))
	want := []string{
		"left-base:bad", "right-base:in", "left-form:bad",
		"left-tags-2:ADP ADJ", "right-tags-2:ADP NOUN", "left-tags-3:NOUN ADP ADJ", "right-tags-3:ADP NOUN PRON",
		"left-tags-4:VERB NOUN ADP ADJ", "right-tags-4:ADP NOUN PRON VERB",
		"left-verb:treat", "right-verb:smoke", "left-noun:cases", "right-noun:men", "left-preposition:of", "right-preposition:in",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestWhatTwoTermsShare(t *testing.T) {
	const coordinated = "coordination:gout & acne"
	for _, c := range []struct {
		name, lang string
		sentences  []string
		feature    string
		want       bool
	}{
		{"two inflections are one base form", "en", []string{"treats/VERB gout/NOUN", "treat/VERB acne/NOUN"}, "left-base:treats", true},
		{"two inflections are two forms", "en", []string{"treats/VERB gout/NOUN", "treat/VERB acne/NOUN"}, "left-form:treats", false},
		{"a verb ends the search for a noun", "en", []string{"men/NOUN get/VERB gout/NOUN", "men/NOUN get/VERB acne/NOUN"}, "left-noun:men", false},
		{"a verb ends the search for a preposition", "en", []string{"gout/NOUN comes/VERB at/ADP", "acne/NOUN comes/VERB at/ADP"}, "right-preposition:at", false},
		{"a sentence's end ends any search", "en", []string{"gout/NOUN", "hurts/VERB", "acne/NOUN", "hurts/VERB"}, "right-verb:hurts", false},
		{"tags stop short at a sentence's end", "en", []string{"bad/ADJ gout/NOUN", "mild/ADJ acne/NOUN"}, "left-tags-4:ADJ", true},
		{"a sequence joins all its terms", "en", []string{"gout/NOUN ,/PUNCT flu/NOUN ,/PUNCT and/CCONJ acne/NOUN"}, coordinated, true},
		{"any other word breaks a sequence", "en", []string{"gout/NOUN and/CCONJ then/ADV acne/NOUN"}, coordinated, false},
		{"one case makes a sequence", "pl", []string{"gout/NOUN/_/Case=Gen i/CCONJ acne/NOUN/_/Case=Gen"}, coordinated, true},
		{"two cases make none", "pl", []string{"gout/NOUN/_/Case=Gen i/CCONJ acne/NOUN/_/Case=Nom"}, coordinated, false},
	} {
		if got := shared(t, c.lang, c.sentences...); slices.Contains(got, c.feature) != c.want {
			t.Errorf("%s: they share %q", c.name, got)
		}
	}
}

func TestTermsThatTheCorpusLacksAreComparedByTheirWordsAndConcepts(t *testing.T) {
	class := func(name string, parents ...string) graph.Class {
		return graph.Class{Code: name, Label: name, Parents: parents, Synonyms: []graph.Synonym{{Text: name, Lang: graph.English, Preferred: true}}}
	}
	vocab := vocabulary.Resolve([]*graph.Facts{{Source: graph.Source{Name: "test"}, Classes: []graph.Class{
		class("acne", "disease"), class("disease"), class("gout", "disease"),
	}}})
	list := []string{"acute gout", "chronic gout", "acute acne", "otitis", "colitis", "operation", "station"}
	c := must(Mine(t.Context(), corpusOf(t, graph.English, "flu/NOUN"), Options{Name: "absent", TermList: list, Vocabulary: vocab}))
	for _, pair := range []struct {
		a, b int
		k    graph.Coefficient
		want float64
	}{
		{0, 1, graph.CommonHead, 1}, {0, 2, graph.CommonHead, 0}, {0, 2, graph.CommonModifiers, 1},
		{0, 1, graph.Hierarchy, 1}, {0, 2, graph.Hierarchy, 1.0 / 3}, {0, 3, graph.Hierarchy, 0},
		{3, 4, graph.CommonEnding, 0.6}, {5, 6, graph.CommonEnding, 0},
	} {
		if got := coefficient.Pair(c, pair.a, pair.b)[pair.k]; math.Abs(got-pair.want) > 1e-6 {
			t.Errorf("%s of %q and %q is %v, want %v", pair.k, list[pair.a], list[pair.b], got, pair.want)
		}
	}
}

func TestExamplesPreferATermThatStandsAlone(t *testing.T) {
	text := corpusOf(t, graph.English, "acute/ADJ gout/NOUN hurts/VERB", "gout/NOUN hurts/VERB", "gout/NOUN hurts/VERB")
	c := must(Mine(t.Context(), text, Options{Name: "examples", TermList: []string{"gout", "flu"}}))
	if got, want := c.Terms[0].Sentences, []string{"gout hurts", "acute gout hurts"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFittedWeightsFollowTheReferenceToTermsItLacks(t *testing.T) {
	byHead := grouped(func(term int) int { return term % 20 })
	o := Options{Name: "fitted", Terms: small.Terms, Clusters: 20, Fit: byHead[:40]}
	c := must(Mine(t.Context(), generated(t, small), o))
	if c.Weights[graph.CommonHead] != slices.Max(c.Weights) || slices.Min(c.Weights) < 0 || scoreOf(c, byHead).Cuts[0].AMI != 1 {
		t.Errorf("groups by head gave the weights %s and %+v", Weights(c.Weights), scoreOf(c, byHead))
	}
}

func TestParseWeights(t *testing.T) {
	for text, want := range map[string]string{
		"Head = 1, embedding=3": "head=1,embedding=3",
		"paper-3":               "left-base=0.286,right-base=0.143,left-form=0.286,left-tags-2=0.143,right-noun=0.143",
		"paper-3,left-base=0,right-base=0,left-form=0,left-tags-2=1": "left-tags-2=1,right-noun=0.143",
		"paper":          `found weights "paper"`,
		"head=1,default": `found weights "default"`,
		"tail=1":         `"tail"`,
		"head=much":      "want a number",
		"head=-1":        "want 0 to",
		"head=NaN":       "want 0 to",
		"head=0":         "every weight 0",
	} {
		w, err := ParseWeights(text)
		if err == nil && w.String() != want || err != nil && (strings.Contains(want, "=") || !strings.Contains(err.Error(), want)) {
			t.Errorf("%q: got %s, %v; want %s", text, w, err, want)
		}
	}
}

func FuzzParseWeights(f *testing.F) {
	for _, seed := range []string{"default,is-a=0", "head=1e-300", "=,", "head=Inf"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		w, err := ParseWeights(text)
		if again, errAgain := ParseWeights(w.String()); err == nil && (errAgain != nil || again.String() != w.String()) {
			t.Errorf("%q gives %s, which gives %s, %v", text, w, again, errAgain)
		}
	})
}

func TestRefusals(t *testing.T) {
	text := generated(t, small)
	for want, o := range map[string]Options{
		"the clustering's name":       {Name: "a:b"},
		"20001 terms, want 2 to 2000": {Name: "a", Terms: MaxTerms + 1},
		"30000 terms, want 2 to 2000": {Name: "a", TermList: make([]string, 30_000)},
		`"gout" twice`:                {Name: "a", TermList: []string{"gout", "gout"}},
		"a blank term":                {Name: "a", TermList: []string{"gout", " "}},
		"-1 clusters":                 {Name: "a", Clusters: -1},
		`linkage "ward"`:              {Name: "a", Linkage: "ward"},
		`overlap "cosine"`:            {Name: "a", Overlap: "cosine"},
		`ranking "tf"`:                {Name: "a", Ranking: "tf"},
		"give more text":              {Name: "a", MinAlone: 1000},
		"at least 10 to fit":          {Name: "a", Fit: grouped(small.Group)[:5]},
		"give two groups or more":     {Name: "a", Fit: grouped(func(int) int { return 0 })},
	} {
		if _, err := Mine(t.Context(), text, o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCancellingStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	late := func(step string) progress.Func {
		if step == "comparing terms" {
			cancel()
		}
		return func(int64, int64) {}
	}
	if _, err := Mine(ctx, generated(t, small), Options{Name: "small", Progress: late}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the cancellation", err)
	}
}
