package simplify_test

import (
	"fmt"
	"slices"
	"testing"

	"healthlex/graph"
	"healthlex/graph/query/annotate"
	"healthlex/graph/query/simplify"
)

func concept(no graph.ConceptNo, name, layName string, others ...graph.Synonym) *graph.Concept {
	c := &graph.Concept{No: no, Name: name, LayName: layName}
	for _, s := range append(others, graph.Synonym{Text: name, Preferred: true}, graph.Synonym{Text: layName, Register: graph.Consumer}) {
		c.Synonyms = append(c.Synonyms, graph.Assertion{Synonym: s})
	}
	return c
}

var concepts = []*graph.Concept{
	concept(0, "pruritus", "itching", graph.Synonym{Text: "itchy skin", Register: graph.Consumer},
		graph.Synonym{Text: "dysesthesia", Scope: graph.Broad}, graph.Synonym{Text: "prurigo", Scope: graph.Narrow},
		graph.Synonym{Text: "formication", Scope: graph.Related}),
	concept(1, "myocardial infarction", "heart attack", graph.Synonym{Text: "MI"}),
	concept(2, "ataxia", ""),
	concept(3, "patellar pain", "sore kneecap"),
	concept(4, "hepatomegaly", "large liver"),
	concept(5, "low back pain", "lumbago"),
	concept(6, "rash", "skin rash"),
}

var annotator = annotate.New(slices.Values(concepts))

func simplified(text string) simplify.Result {
	return simplify.Text(text, annotator.Annotate(text, annotate.Options{}), func(no graph.ConceptNo) string { return concepts[no].LayName })
}

func ExampleText() {
	result := simplified("😀 No pruritus since the MI.")
	fmt.Println(result.Text)
	for _, s := range result.Segments {
		fmt.Printf("%d %d %q %q\n", s.Start, s.End, s.Text, s.LayName)
	}
	// Output:
	// 😀 No pruritus (itching) since the MI (heart attack).
	// 0 5 "😀 No " ""
	// 5 13 "pruritus" "itching"
	// 13 24 " since the " ""
	// 24 26 "MI" "heart attack"
	// 26 27 "." ""
}

func TestNothingIsAddedThatIsInexactOrNeedless(t *testing.T) {
	for why, text := range map[string]string{
		"broad, narrow and related terms": "dysesthesia, prurigo, formication",
		"a misspelling":                   "myocardial infraktion, hepatomegally",
		"an interrupted phrase":           "pain in the left patellar",
		"lay terms":                       "itchy skin and a heart attack",
		"no lay name":                     "ataxia",
		"the lay name after":              "pruritus (itching)",
		"the lay name before":             "a heart attack (myocardial infarction)",
		"another lay term beside":         "pruritus, also called itchy skin",
		"a harder lay name":               "low back pain",
		"an everyday word":                "a rash",
		"invalid UTF-8":                   "\xff ataxia \xe4",
		"no text":                         "",
	} {
		if got := simplified(text).Text; got != text {
			t.Errorf("%s: %q became %q", why, text, got)
		}
	}
}

func TestAnAbbreviationIsNotExplainedWhereItIsDefined(t *testing.T) {
	const want = "myocardial infarction (heart attack) (MI) is common. Of those who had an MI (heart attack)"
	if got := simplified("myocardial infarction (MI) is common. Of those who had an MI").Text; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSimplifyingTwiceAddsNothingMore(t *testing.T) {
	const want = "Hepatomegaly (large liver), pruritus (itching)"
	once := simplified("Hepatomegaly, pruritus").Text
	if twice := simplified(once).Text; once != want || twice != want {
		t.Errorf("got %q, then %q; want %q", once, twice, want)
	}
}
