package simplify_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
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

func defined(c *graph.Concept, definition, layDefinition string) *graph.Concept {
	c.Definition, c.LayDefinition = definition, layDefinition
	return c
}

var concepts = []*graph.Concept{
	concept(0, "pruritus", "itching", graph.Synonym{Text: "itchy skin", Register: graph.Consumer},
		graph.Synonym{Text: "cacesthesia", Scope: graph.Broad}, graph.Synonym{Text: "prurigo", Scope: graph.Narrow},
		graph.Synonym{Text: "formication", Scope: graph.Related}),
	concept(1, "myocardial infarction", "heart attack", graph.Synonym{Text: "MI"}),
	concept(2, "abasia", ""),
	concept(3, "zygomatic pain", "sore cheekbone"),
	concept(4, "hepatomegaly", "large liver"),
	concept(5, "low back pain", "lumbago"),
	concept(6, "rash", "skin rash"),
	concept(7, "hypertension", "high blood pressure"),
	concept(8, "ocular hypertension", ""),
	concept(9, "edema", "water retention"),
	concept(10, "lower limb edema", "pedal edema"),
	concept(11, "rheumatoid arthritis", "", graph.Synonym{Text: "RA"}),
	concept(12, "zollinger-ellison syndrome", "", graph.Synonym{Text: "ZESYN"}),
	defined(concept(13, "glossodynia", ""), "Pain in the TONGUE. It may burn.", ""),
	defined(concept(14, "ranula", ""), "A mucocele of a sublingual gland.", "A ranula is a small lump under the tongue. It is harmless."),
	defined(concept(15, "pinguecula", ""), "A growth on the eye, which is a cancer in none of the cases that have been seen so far.", "A pinguecula is a common problem."),
	concept(16, "lobular carcinoma in situ", ""),
	concept(17, "nevus", "Moles"),
	concept(18, "pneumothorax", "Collapsed Lung"),
	defined(concept(19, "weight loss", ""), "A fall in the weight of the body.", ""),
	concept(20, "anxietas tibiarum", "Restless Legs Syndrome"),
	concept(21, "trisomia", "Down Syndrome"),
}

var annotator = annotate.New(slices.Values(concepts))

type vocabulary []*graph.Concept

func (v vocabulary) Concept(no graph.ConceptNo) *graph.Concept { return v[no] }
func (vocabulary) LayName(c *graph.Concept, _ string) string   { return c.LayName }

func simplified(text string) simplify.Result {
	return simplify.Text(text, annotator, vocabulary(concepts), simplify.Options{})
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
		"broad, narrow and related terms": "cacesthesia, prurigo, formication",
		"a misspelling":                   "prurittus, hepatomegally",
		"an interrupted phrase":           "pain in the left zygomatic",
		"lay terms":                       "itchy skin and a heart attack",
		"no lay name":                     "abasia",
		"the lay name after":              "pruritus (itching)",
		"the lay name before":             "a heart attack (myocardial infarction)",
		"another lay term beside":         "pruritus, also called itchy skin",
		"a harder lay name":               "low back pain",
		"an everyday word":                "a rash",
		"invalid UTF-8":                   "\xff abasia \xe4",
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

func check(t *testing.T, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		if got := simplified(c[0]).Text; got != cmp.Or(c[1], c[0]) {
			t.Errorf("%q\n got %s\nwant %s", c[0], got, cmp.Or(c[1], c[0]))
		}
	}
}

func TestJargonGetsALayNameElsePlainWordsElseItsLongFormElseADefinition(t *testing.T) {
	check(t, [][2]string{
		{"hypertension, HTN", "hypertension (high blood pressure), HTN (high blood pressure)"},
		{"afebrile, with dysuria", "afebrile (without fever), with dysuria (painful urination)"},
		{"lower limb edema", "lower limb edema (leg swelling)"},
		{"COPD; take 5 mg BID", "COPD (chronic obstructive pulmonary disease); take 5 mg BID (twice a day)"},
		{"has CAD", "has CAD (coronary artery disease: narrowed heart arteries)"},
		{"glossodynia", "glossodynia (pain in the tongue)"},
		{"a ranula", "a ranula (a small lump under the tongue)"},
		{"a pinguecula", ""},
		{"sudden weightloss", ""},
		{"anxietas tibiarum; trisomia", "anxietas tibiarum (restless legs syndrome); trisomia (Down syndrome)"},
		{"an MRI for HIV", ""},
		{"a mouth guard; the skin was infiltrated", ""},
	})
}

func TestOnlyANearlyCertainSenseIsExplained(t *testing.T) {
	check(t, [][2]string{
		{"98% on RA", "98% on RA (room air: without extra oxygen)"},
		{"We discussed RA, MS and ZESYN", ""},
		{"lives in Detroit, MI", ""},
		{"a bid for the house", ""},
		{"ointment BID", "ointment BID (twice a day)"},
		{"mass spectrometry (MS) and a urinary tract infection (UTI)", ""},
	})
}

func TestAnAbbreviationThatItsTextLeavesOpenIsNotExplained(t *testing.T) {
	check(t, [][2]string{
		{"CP since birth, in a wheelchair. Heart and chest fine", ""},
		{"CP with a normal heart and chest", "CP (chest pain) with a normal heart and chest"},
		{"MS: fine, no weakness or numbness", ""},
		{"PD came; head injury with confusion", ""},
		{"Her cancer doctor, for chemo, is in CA", ""},
		{"breast CA", "breast CA (cancer)"},
		{"stage IV, for fluids and antibiotics", ""},
		{"Voter ID" + strings.Repeat(" and so on", 10) + " infectious disease", ""},
		{"CaD", ""},
	})
}

func TestHalfOfAPairIsNotExplainedAsTheWhole(t *testing.T) {
	check(t, [][2]string{
		{"ER/PR positive", ""},
		{"auditory or visual hallucinations", ""},
		{"stoic and lower limb edema", "stoic and lower limb edema (leg swelling)"},
		{"fever or myocardial infarction", "fever or myocardial infarction (heart attack)"},
	})
}

func TestNothingIsAddedInsideAnAddress(t *testing.T) {
	check(t, [][2]string{
		{"https://example.org/edema/q?qid=1 www.example.org/pruritus pruritus@example.org", ""},
		{"see www.example.org on pruritus", "see www.example.org on pruritus (itching)"},
	})
}

func TestAPartIsExplainedOnlyWhereItKeepsItsMeaning(t *testing.T) {
	check(t, [][2]string{
		{"ocular hypertension", "ocular (eye) hypertension"},
		{"vasogenic edema", ""},
		{"lobular carcinoma in situ", ""},
		{"non-cardiac; non cardiac; pruritus-free", ""},
		{"severe bilateral edema", "severe bilateral (on both sides) edema (swelling)"},
		{"eosinophilic gastritis", "eosinophilic gastritis (inflamed stomach lining)"},
	})
}

func TestAWordWithOtherSensesIsExplainedOnlyInWordsThatFit(t *testing.T) {
	check(t, [][2]string{
		{"Dr. Foley, Mrs Ann Lasix and Gleason live on Candida Street", ""},
		{"a Foley catheter", "a Foley catheter (a tube that drains the bladder)"},
		{"heavy calculus", "heavy calculus (a stone or hard deposit)"},
		{"Dilated fundus exam", "Dilated fundus exam (a look at the back of the eye, after drops to widen the pupil)"},
		{"a blast injury at S3; a duplex kidney; food sensitivities", ""},
	})
}

func TestPlainWordsReadAsPartOfTheSentence(t *testing.T) {
	check(t, [][2]string{
		{"a nevus", "a nevus (mole)"},
		{"no pneumothorax", "no pneumothorax (collapsed lung)"},
		{"HER2 negative", "HER2 (a growth protein on some cancer cells) negative"},
	})
}

func TestAScopeOrAnotherLanguageLeavesTheGlossaryOut(t *testing.T) {
	const note = "afebrile, pruritus, hepatomegaly"
	for want, opts := range map[string]simplify.Options{
		"afebrile, pruritus (itching), hepatomegaly":               {Keep: func(no graph.ConceptNo) bool { return no == 0 }},
		"afebrile, pruritus (itching), hepatomegaly (large liver)": {Lang: "de"},
	} {
		if got := simplify.Text(note, annotator, vocabulary(concepts), opts).Text; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func FuzzTheTextAndTheSegmentsAgree(f *testing.F) {
	for _, seed := range []string{"", "\xff edema \xe4", "😀 s/p MI (MI), non-HTN", "(COPD) ocular hypertension-", "afebrile (RA"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		result := simplified(text)
		var original, explained strings.Builder
		for _, s := range result.Segments {
			original.WriteString(s.Text)
			if explained.WriteString(s.Text); s.LayName != "" {
				explained.WriteString(" (" + s.LayName + ")")
			}
		}
		if original.String() != text || explained.String() != result.Text {
			t.Errorf("%q gives %+v", text, result)
		}
	})
}

// So long a text would take minutes if any step were quadratic.
func TestALongTextIsExplainedWhole(t *testing.T) {
	const piece = "acute edema (MI) "
	n := annotate.MaxTextBytes / 4 / len(piece)
	if got := strings.Count(simplified(strings.Repeat(piece, n)).Text, "(swelling)"); got != n {
		t.Errorf("got %d lay names, want %d", got, n)
	}
}
