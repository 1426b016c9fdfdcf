package propensity_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/internal/input"
	"healthlex/internal/testing/realdata"
	"healthlex/loader/format/corpus"
	"healthlex/loader/mine/propensity"
	"healthlex/loader/read"
)

var (
	consumers     = corpus.Texts(strings.Repeat("Dry mouth! ", 30), strings.Repeat("xerostomia ", 5), "my sore tummy, my dry", "mouth syndrome")
	professionals = corpus.Texts(strings.Repeat("dry-mouth syndrome ", 5), strings.Repeat("xerostomia ", 40), "abdominal gastrectomy colectomy")
)

func count(t *testing.T, terms ...string) *propensity.Model {
	t.Helper()
	m, err := propensity.Count(t.Context(), consumers, professionals, terms)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestNestedTermsAreCountedWithinDocuments(t *testing.T) {
	got := count(t, "dry mouth", "dry mouth syndrome").Label("dry mouth", "dry mouth syndrome", graph.UnknownRegister).Counts
	if want := (graph.PairCounts{TermConsumer: 30, TermProfessional: 5, PairedProfessional: 5}); *got != want {
		t.Errorf("got %+v, want %+v", *got, want)
	}
}

func TestLabels(t *testing.T) {
	for _, test := range []struct {
		name, term, other string
		hint, want        graph.Register
		basis             propensity.Basis
	}{
		{"Eq. 1 decides at the floor, whatever the hint", "dry mouth", "xerostomia", graph.Professional, graph.Consumer, propensity.ByRatio},
		{"words decide below it", "tummy pain", "abdominal pain", graph.UnknownRegister, graph.Consumer, propensity.ByWords},
		{"spelling decides for unseen words", "splenectomy", "tummies", graph.UnknownRegister, graph.Professional, propensity.ByWords},
		{"even evidence gives no label", "sore tummy", "tummy, sore", graph.UnknownRegister, graph.UnknownRegister, propensity.ByWords},
		{"words do not overturn a lay hint", "charley horse", "dry", graph.Consumer, graph.Consumer, propensity.ByWords},
		{"nor a professional one", "dry", "charley horse", graph.Professional, graph.Professional, propensity.ByWords},
		{"a hint breaks the tie", "sore tummy", "tummy, sore", graph.Consumer, graph.Consumer, propensity.ByWords},
	} {
		m := count(t, test.term, test.other)
		got := m.Label(test.term, test.other, test.hint)
		if got.Register != test.want || got.Basis != test.basis || (got.Confidence > 0.5) != (test.want != graph.UnknownRegister) {
			t.Errorf("%s: got %+v", test.name, got)
		}
		one, other := m.Label(test.term, test.other, graph.UnknownRegister), m.Label(test.other, test.term, graph.UnknownRegister)
		if one.Confidence != other.Confidence || one.Register == other.Register && one.Register != graph.UnknownRegister {
			t.Errorf("%s: got %+v one way round and %+v the other", test.name, one, other)
		}
	}
}

func TestALaySideThatNoConsumerWroteIsInDoubt(t *testing.T) {
	m := count(t)
	unseen, seen := m.Label("tummies", "gastrectomy", graph.UnknownRegister), m.Label("tummy", "gastrectomy", graph.UnknownRegister)
	if unseen.Register != graph.Consumer || unseen.Confidence > 0.7 || seen.Confidence < 0.9 {
		t.Errorf("got %+v for an unseen word and %+v for a seen one", unseen, seen)
	}
}

func TestWithoutCorporaEvenAHintGivesNoLabel(t *testing.T) {
	m, err := propensity.Count(t.Context(), consumers, nil, nil)
	if got := m.Label("flu", "influenza", graph.Consumer); err != nil || got != (propensity.Label{}) {
		t.Errorf("got %+v, %v", got, err)
	}
	if _, err := propensity.Count(t.Context(), consumers, corpus.Texts("?"), nil); err == nil {
		t.Error("a corpus without words was taken")
	}
}

func TestOnlyShownSynonymsWithoutARegisterAreLabelled(t *testing.T) {
	concept := &graph.Concept{Name: "Xerostomia"}
	for _, s := range []graph.Synonym{
		{Text: "Xerostomia", Lang: "en", Register: graph.Professional}, {Text: "xerostomia", Lang: "en"}, {Text: "Dry mouth", Lang: "en"},
		{Text: "dry mouth", Lang: "en"}, {Text: "dry muoth", Lang: "en", Hidden: true}, {Text: "boca seca", Lang: "es"},
	} {
		concept.Synonyms = append(concept.Synonyms, graph.Assertion{Synonym: s, Code: "X:1"})
	}
	got, err := propensity.Synonyms(t.Context(), slices.Values([]*graph.Concept{concept}), "en", consumers, professionals)
	if err != nil || len(got) != 1 || got[0].Term != "Dry mouth" || got[0].Register != graph.Consumer || got[0].Code != "X:1" || got[0].Kind != graph.KindRegister {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestTheLaySideOfHPOsPairsIsFound(t *testing.T) {
	sources, err := read.Path(t.Context(), realdata.Path(t, "vocabulary/hp-2024.json.gz"), read.Options{})
	if err != nil {
		t.Fatal(err)
	}
	e, err := propensity.Evaluate(t.Context(), propensity.GoldPairs(sources[0].Facts.Classes),
		corpus.Files(input.UTF8, realdata.Path(t, "corpora/consumer-en.txt.gz")), corpus.Files(input.UTF8, realdata.Path(t, "corpora/professional-en.txt.gz")))
	if err != nil || e.Pairs != 5173 || e.Labels.Accuracy < 0.88 || e.ByConfidence[2].Accuracy < 0.95 {
		t.Errorf("got %+v, %v", e, err)
	}
}

func ExampleModel_Label() {
	model, err := propensity.Count(context.Background(), consumers, professionals, []string{"dry mouth", "xerostomia"})
	if err != nil {
		panic(err)
	}
	label := model.Label("dry mouth", "xerostomia", graph.UnknownRegister)
	fmt.Println(label.Register, label.Basis, *label.Counts)
	// Output: consumer ratio {30 5 5 40}
}
