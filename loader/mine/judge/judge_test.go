package judge_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/query/meaning"
	"healthlex/internal/testing/encodertest"
	"healthlex/internal/testing/meaningtest"
	"healthlex/loader/format/corpus"
	"healthlex/loader/mine/judge"
)

func source(name string, labels ...string) *graph.Facts {
	facts := &graph.Facts{Source: graph.Source{Name: name}}
	for i, label := range labels {
		synonym := graph.Synonym{Text: label, Lang: graph.English, Register: graph.Professional, Preferred: true}
		facts.Classes = append(facts.Classes, graph.Class{Code: fmt.Sprintf("%s:%d", name, i), Label: label, Group: "DISO", Synonyms: []graph.Synonym{synonym}})
	}
	return facts
}

func newJudge(t *testing.T) *judge.Judge {
	t.Helper()
	sources := []*graph.Facts{
		source("A", "Type 1 diabetes", "Hypotension", "Knee pain", "Renal cyst", "Nausea", "Vomiting", "Diarrhea", "Toothache", "Blood test"),
		source("B", "Emesis", "Iron"),
	}
	iron := &sources[1].Classes[1]
	iron.Synonyms = append(iron.Synonyms, graph.Synonym{Text: "Reduced iron", Lang: graph.English})
	ix := index.Build(&graph.Records{Sources: sources})
	terms := ix.Ranker(ix.Bind(meaningtest.Space(t, sources, meaning.Terms))).Terms()
	j, err := judge.New(t.Context(), ix, terms, encodertest.Open(t))
	if err != nil {
		t.Fatal(err)
	}
	return j
}

func TestVettingKeepsOnlyWhatMayBeRight(t *testing.T) {
	j := newJudge(t)
	posts := judge.Documents(corpus.Texts(
		"I have type 2 diabetes, high blood pressure and hip pain.", "A kidney cyst, nausea and emesis.", "Is a kidney cyst bad? I got diarhea yesterday.",
	))
	for behaviour, c := range map[string]struct {
		basis      judge.Basis
		term, with string
		want       string
	}{
		"a lay wording is kept, with its writers":    {judge.Guessed, "kidney cyst", "Renal cyst", "colloquial consumer 2"},
		"a slip is no lay term":                      {judge.Guessed, "diarhea", "Diarrhea", "misspelling unknown 1"},
		"no consumer wrote it":                       {judge.Guessed, "cyst of the kidney", "Renal cyst", ""},
		"another number is a sibling":                {judge.Guessed, "type 2 diabetes", "Type 1 diabetes", ""},
		"so is another part of the body":             {judge.Stated, "hip pain", "Knee pain", ""},
		"an opposite goes whoever states it":         {judge.Stated, "high blood pressure", "Hypotension", ""},
		"chat is no synonym":                         {judge.Guessed, "yesterday", "Diarrhea", ""},
		"a guess is never another concept's name":    {judge.Guessed, "emesis", "Vomiting", ""},
		"a stated pair of two concepts is a merge":   {judge.Stated, "emesis", "Vomiting", "merge unknown 0"},
		"unless one source has told the two apart":   {judge.Stated, "nausea", "Vomiting", ""},
		"a stated name that nobody wrote is not lay": {judge.Stated, "loose bowels", "Diarrhea", "synonym unknown 0"},
	} {
		vocab := j.Index().Vocabulary()
		run, err := j.Vet(t.Context(), &graph.Run{Candidates: []graph.Candidate{{
			Term: c.term, PairedWith: c.with, Code: judge.Code(vocab, vocab.Named(c.with)[0]), Lang: graph.English, Kind: graph.KindSynonym, Score: 0.9,
		}}}, c.basis, posts)
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		for _, kept := range run.Candidates {
			got = fmt.Sprintf("%s %s %d", kept.Kind, kept.Register, kept.People)
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", behaviour, got, c.want)
		}
	}
}

func TestAPhraseIsLinkedToWhatItMeans(t *testing.T) {
	j := newJudge(t)
	for text, want := range map[string]string{
		"kidney cyst": "Renal cyst", "tooth pain": "Toothache", "diarhea": "Diarrhea, misspelt", "low iron": "", "hip pain": "", "landlord": "",
	} {
		phrases, err := j.Read(t.Context(), []string{text})
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		if links := j.Sense(phrases[0]).Links; len(links) > 0 && links[0].Chance >= judge.Floor {
			if got = j.Index().Vocabulary().Concept(links[0].Concept).Name; links[0].IsSlip {
				got += ", misspelt"
			}
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestAnUnknownWordIsNoSlipOfATermThatIsSpeltOtherwise(t *testing.T) {
	j := newJudge(t)
	phrases, err := j.Read(t.Context(), []string{"bloodwork"})
	if err != nil {
		t.Fatal(err)
	}
	links := j.Sense(phrases[0]).Links
	if name := j.Index().Vocabulary().Concept(links[0].Concept).Name; name != "Blood test" || links[0].IsSlip {
		t.Errorf("got %s, %+v", name, links[0])
	}
}

func TestAnArticleIsNotAboutHealthForItsProperNames(t *testing.T) {
	labels := []string{"Vertigo"}
	for i := range 5000 {
		labels = append(labels, fmt.Sprint("Filler ", i))
	}
	j, err := judge.New(t.Context(), index.Build(&graph.Records{Sources: []*graph.Facts{source("A", labels...)}}), nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	for lead, want := range map[string]bool{
		"It is a splint for the arm.": true, "It is a squadron of the Fleet Air Arm.": false,
		"It brings on vertigo.": true, "She starred in Vertigo.": false,
	} {
		if got := j.IsAboutHealth("Title", lead); got != want {
			t.Errorf("%s: got %v", lead, got)
		}
	}
}

func TestLayMeansAttested(t *testing.T) {
	for behaviour, c := range map[string]struct {
		term    string
		written int
		stated  bool
		want    graph.Register
	}{
		"plain words that consumers wrote": {"nose bleed", 4, false, graph.Consumer},
		"plain words that nobody wrote":    {"nose bleed", 0, false, graph.UnknownRegister},
		"unless the source says so":        {"nose bleed", 0, true, graph.Consumer},
		"the less learned of two terms":    {"rhinorrhagia", 0, false, graph.Professional},
		"initials, even if stated":         {"EPX", 2, true, graph.Professional},
	} {
		candidate := graph.Candidate{
			Term: c.term, PairedWith: "Epistaxis", Lang: graph.English, Register: graph.Consumer,
			Counts: &graph.PairCounts{TermConsumer: c.written, PairedConsumer: 3},
		}
		if judge.Attest(&candidate, c.written, c.stated); candidate.Register != c.want {
			t.Errorf("%s: got %s, want %s", behaviour, candidate.Register, c.want)
		}
	}
}

func TestWhatConsumersWriteIsProfessionalOnlyBesideAPlainTerm(t *testing.T) {
	for pair, want := range map[string]graph.Register{"Alzheimer disease": graph.UnknownRegister, "memory loss": graph.Professional} {
		c := graph.Candidate{Term: "Alzheimer's", PairedWith: pair, Lang: graph.English, Kind: graph.KindSynonym, Register: graph.Professional}
		if judge.Attest(&c, 9, false); c.Register != want {
			t.Errorf("beside %s: got %s, want %s", pair, c.Register, want)
		}
	}
}

func TestHealthTermsAreToldFromChat(t *testing.T) {
	j := newJudge(t)
	health := []string{"tooth abscess", "saline drip", "nausea", "bone scan"}
	phrases, err := j.Read(t.Context(), slices.Concat(health, []string{"next tuesday", "landlord", "severe nausea", "heart problems", "type of cancer", "symtoms", "20mg"}))
	if err != nil {
		t.Fatal(err)
	}
	var kept []string
	for _, p := range phrases {
		if j.IsHealthTerm(p) {
			kept = append(kept, p.Text)
		}
	}
	if !slices.Equal(kept, health) {
		t.Errorf("got %s", strings.Join(kept, ", "))
	}
}
