package index_test

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/query/meaning"
	"healthlex/internal/testing/meaningtest"
	"healthlex/internal/testing/ranktest"
)

func rankerOf(t *testing.T, sources ...*graph.Facts) (*index.Index, index.Ranker, index.Passages) {
	ix, space := index.Build(&graph.Records{Sources: sources}), meaningtest.Space(t, sources)
	passages := index.PassagesOf(sources)
	return ix, ix.Ranker(ix.Bind(space)), index.Passages{Index: passages, Vectors: passages.Table(space)}
}

// termsOf makes a source of lines such as "GROUP:name|synonym".
func termsOf(lines ...string) *graph.Facts {
	facts := &graph.Facts{Source: graph.Source{Name: "terms"}}
	for i, line := range lines {
		group, names, _ := strings.Cut(line, ":")
		c := ranktest.Concept(i, names)
		class := graph.Class{Code: "T:" + strconv.Itoa(100+i), Label: c.Name, Group: group}
		for _, s := range c.Synonyms {
			class.Synonyms = append(class.Synonyms, s.Synonym)
		}
		facts.Classes = append(facts.Classes, class)
	}
	return facts
}

func checkReasons(t *testing.T, score float64, reasons []graph.Reason) {
	t.Helper()
	product := 1.0
	for _, r := range reasons {
		product *= r.Factor
	}
	if !(score > 0 && score <= 1) || !(math.Abs(product-score) < 1e-9) {
		t.Errorf("the score %v has the reasons %v", score, reasons)
	}
}

func TestTranslateByMeaning(t *testing.T) {
	const wordless = "terrifying dreams"
	ix, ranker, _ := rankerOf(t, termsOf(
		"DISO:Nightmare", "DISO:Memory impairment|Forgetfulness|Memory loss", "DISO:Suicidal ideation|Suicidal thoughts",
		"DISO:Death", "DISO:Amenorrhea|Missed period", "DISO:Hyperglycemia|High blood sugar", "DISO:Type 2 diabetes", "DISO:Propranolol allergy", "CHEM:Lisinopril", "DISO:Motion sickness|Car sickness",
	))
	for _, c := range []struct{ behaviour, text, want string }{
		{"a phrase needs no word of its concept", wordless, "Nightmare"},
		{"an idiom is not taken literally", "I want to end my life", "Suicidal ideation"},
		{"a term is itself", "forgetfulness", "Memory impairment"},
		{"a drug is found by its words", "lisinoprel", "Lisinopril"},
		{"a drug is not taken for another", "metoprolol", ""},
		{"a direction is not turned round", "glucose too low", ""},
		{"a denied ending is no lack", "my period won't stop", ""},
		{"a number is not made up", "T1D", ""},
		{"English about something else gives nothing", "my car won't start", ""},
		{"gibberish gives nothing", "xqzt blorf wug", ""},
	} {
		matches, err := ranker.Translate(t.Context(), c.text, index.MatchOptions{First: 5, Explain: true})
		must(t, err)
		ranktest.CheckMatches(t, matches)
		got := ""
		for i, m := range matches {
			if checkReasons(t, m.Score, m.Reasons); i == 0 {
				got = ix.Vocabulary().Concept(m.Concept).Name
			}
		}
		if got != c.want {
			t.Errorf("%s: %q gave %q, want %q", c.behaviour, c.text, got, c.want)
		}
	}
	if got := ix.Search(wordless, index.MatchOptions{First: 1}); len(got) > 0 {
		t.Errorf("type-ahead found %v, which only the encoder could", got)
	}
	drugs, err := ix.Scope(nil, []string{"CHEM"}, nil)
	must(t, err)
	for _, opts := range []index.MatchOptions{{First: 1, Scope: drugs}, {First: 1, Lang: "es"}} {
		if got, err := ranker.Translate(t.Context(), wordless, opts); len(got) > 0 || err != nil {
			t.Errorf("outside the scope or the language: got %v and %v", got, err)
		}
	}
}

// faq makes a source of questions with their answers.
func faq(pairs ...[2]string) *graph.Facts {
	facts := &graph.Facts{Source: graph.Source{Name: "faq"}, Users: []graph.User{{ID: "ann"}}}
	for i, pair := range pairs {
		id := strconv.Itoa(100 + i)
		facts.Questions = append(facts.Questions, graph.Question{ID: id, Subject: pair[0]})
		facts.Answers = append(facts.Answers, graph.Answer{ID: id, Question: id, Body: pair[1], User: "ann"})
	}
	return facts
}

func TestAnswersAreOnTheSubjectOrAbsent(t *testing.T) {
	const repeated = "Ask a pharmacist before you take two medicines together."
	_, ranker, passages := rankerOf(t, faq(
		[2]string{"What is the dose of ibuprofen?", "Adults take up to 400 mg three times a day."},
		[2]string{"What is the dose of amoxicillin?", "Adults take 500 mg three times a day."},
		[2]string{"Can I exercise with asthma?", "Yes, if you warm up slowly and carry your inhaler."},
		[2]string{"Can I mix medicines?", repeated}, [2]string{"Are two medicines safe together?", repeated},
	))
	for _, c := range []struct {
		behaviour, text string
		want            []string
	}{
		{"a passage is read with its question", "how much ibuprofen can I take", []string{"Adults take up to 400 mg three times a day."}},
		{"another drug's dose is no answer", "what is the dose of zolpidem", nil},
		{"slips are put right for the encoder", "excercise and athsma", []string{"Yes, if you warm up slowly and carry your inhaler."}},
		{"a repeated passage comes once", "mixing two medicines", []string{repeated}},
	} {
		found, err := ranker.Answers(t.Context(), passages, c.text, 5)
		must(t, err)
		var got []string
		for _, a := range found {
			checkReasons(t, a.Score, a.Reasons())
			got = append(got, a.Passage)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.behaviour, got, c.want)
		}
	}
}

func TestAnswersSpeakToWhatIsAskedOfTheStorysSubject(t *testing.T) {
	const (
		test      = "A blood sample is tested for uric acid, and fluid drawn from the joint is examined for crystals to confirm it."
		treatment = "Rest the joint, raise it and put ice on it. Anti-inflammatory tablets relieve an attack within a day or two."
		story     = "My big toe is red, hot and swollen, and it woke me in the night. "
	)
	facts := faq(
		[2]string{"What are the symptoms of gout?", "Gout makes the big toe red, hot and swollen, often in the night."},
		[2]string{"How is gout diagnosed?", test}, [2]string{"How is gout treated?", treatment},
		[2]string{"What are the signs of gout?", "Is a red, hot and swollen big toe a sign of gout?"},
		[2]string{"What is gout?", "Gout makes the big toe hot, red and swollen, often at night."},
	)
	for i := range facts.Questions {
		facts.Questions[i].Topic = "Gout"
	}
	_, ranker, passages := rankerOf(t, facts)
	for ask, want := range map[string]string{"How do they test for that?": test, "What can I do about it?": treatment} {
		found, err := ranker.Answers(t.Context(), passages, story+ask, 5)
		must(t, err)
		var got []string
		for _, a := range found {
			checkReasons(t, a.Score, a.Reasons())
			got = append(got, a.Passage)
		}
		if len(got) < 2 || !slices.Contains(got[:2], want) {
			t.Errorf("%s: got %q, want %q among the first two", ask, got, want)
		}
		if all := strings.Join(got, " "); strings.Count(all, "Gout makes") != 1 || strings.Contains(all, "?") {
			t.Errorf("%s: got %q, want the symptoms once, and no bare question", ask, got)
		}
	}
}

func TestAQuestionWithoutAVectorYetIsFoundByItsWords(t *testing.T) {
	before := faq([2]string{"Why am I going bald?", "Genes."})
	after := faq([2]string{"Why am I going bald?", "Genes."}, [2]string{"Does minoxidil work?", "Often."})
	ix := index.Build(&graph.Records{Sources: []*graph.Facts{after}})
	ranker := ix.Ranker(ix.Bind(meaningtest.Space(t, []*graph.Facts{before}, meaning.Questions)))
	found, err := ranker.Similar(t.Context(), "minoxidil for hair loss", 5, nil)
	must(t, err)
	experts, err := ranker.Experts(t.Context(), "minoxidil for hair loss", nil, 5)
	must(t, err)
	if len(found) != 2 || len(experts) != 1 {
		t.Fatalf("got %v and %v, want both questions and their one expert", found, experts)
	}
	checkReasons(t, found[0].Score, found[0].Reasons())
	checkReasons(t, found[1].Score, found[1].Reasons())
	checkReasons(t, experts[0].Score, experts[0].Reasons())
}
