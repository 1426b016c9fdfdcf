package annotate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/graph/query/annotate"
	"healthlex/internal/text"
)

// concept makes a concept from "label|synonym|...". A synonym that starts with ~ is related.
func concept(no int, names string) *graph.Concept {
	c := &graph.Concept{No: graph.ConceptNo(no)}
	for i, name := range strings.Split(names, "|") {
		synonym := graph.Synonym{Text: strings.TrimPrefix(name, "~"), Lang: graph.English, Preferred: i == 0}
		if synonym.Text != name {
			synonym.Scope = graph.Related
		}
		c.Synonyms = append(c.Synonyms, graph.Assertion{Synonym: synonym, Source: "test"})
	}
	c.Name = c.Synonyms[0].Text
	return c
}

func conceptsOf(names ...string) []*graph.Concept {
	concepts := make([]*graph.Concept, len(names))
	for i := range names {
		concepts[i] = concept(i, names[i])
	}
	return concepts
}

var sample = conceptsOf(
	"acute lymphoblastic leukemia|ALL", "multiple sclerosis|MS", "mitral stenosis|MS", "magnesium|Mg", "myasthenia gravis|MG",
	"panic disorder", "Parkinson's disease|PD", "diarrhea", "larynx", "hypertension|high blood pressure", "liver",
	"strep", "rash", "itching", "cough", "fever", "chest pain", "pain", "acne", "hand pain", "foot pain", "knee pain",
	"back pain", "Ménière disease", "heartburn", "x-ray", "anemia", "sore throat", "COPD", "urinary tract infection|UTI",
	"skin cancer", "lung cancer", "dry skin", "kidney failure", "ataxia", "atrophy", "hepatitis A", "hepatitis",
	"All", "Mild", "Left", "methamphetamine|Speed|~crystal", "back", "migraine without aura", "nausea", "vomiting",
	"no appetite", "Fever (finding)", "头痛", "偏头痛", "发烧", "咳嗽", "seizure", "hypokalemia", "diabetes", "left to right shunt",
	"St. John's wort", "vitamin A deficiency",
	"abnormality of the skin", "short thumb", "broad thumb", "aplasia/hypoplasia of the iris", "recurrent hand flapping",
	"short stature", "vitamin B12 deficiency", "lazy eye", "muscular dystrophy|MD", "ptosis|~eye drop", "burns", "open mouth",
	"scarring", "coldness", "intoeing", "tooth decay|cavities", "jumping", "stress", "weight loss|loss of weight", "epilepsy", "fit|~epilepsy",
	"Menkes disease", "swollen glands", "loss of appetite", "developmental delay", "scapular pain",
)

var annotator = annotate.New(slices.Values(sample))

// describe writes mentions as "text=name", with the name left out where it is
// the text, and ~ for approximate, - for negated, ? for hypothetical, @ for someone else.
func describe(text string, mentions []annotate.Mention) string {
	var parts []string
	for _, m := range mentions {
		part := text[m.StartByte:m.EndByte]
		if name := sample[m.Concept].Name; name != part {
			part += "=" + name
		}
		for i, set := range []bool{m.Approximate, m.Negated, m.Hypothetical, m.OtherPerson} {
			if set {
				part = "~-?@"[i:i+1] + part
			}
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, "; ")
}

func check(t *testing.T, opts annotate.Options, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		if got := describe(c[0], annotator.Annotate(c[0], opts)); got != c[1] {
			t.Errorf("%q\n got %s\nwant %s", c[0], got, c[1])
		}
	}
}

func ExampleAnnotator_Annotate() {
	annotator := annotate.New(slices.Values(conceptsOf("Acne", "Chest pain")))
	for _, m := range annotator.Annotate("😀 it’s acne, and no pains in my chest", annotate.Options{}) {
		fmt.Println(m.Start, m.End, m.Concept, m.Negated)
	}
	// Output:
	// 7 11 0 false
	// 20 37 1 true
}

func TestTermsMatchThroughTheirSpellings(t *testing.T) {
	check(t, annotate.Options{}, [][2]string{
		{"MENIERE'S DISEASE", "MENIERE'S DISEASE=Ménière disease"},
		{"anaemia, diarrhoea, rashes, coughed", "anaemia=anemia; diarrhoea=diarrhea; rashes=rash; coughed=cough"},
		{"heart burn, heart-burn, xrays, X ray", "heart burn=heartburn; heart-burn=heartburn; xrays=x-ray; X ray=x-ray"},
		{"a trophy", ""},
		{"high bloodpressure; highb lood pressure", "high bloodpressure=hypertension"},
		{"my chest. Pain", "Pain=pain"},
		{"my chest\npain", "chest\npain=chest pain"},
		{"hepatitis a, then hepatitis", "hepatitis a=hepatitis A; hepatitis"},
		{"Fever (finding) and St. John's wort", "Fever (finding); St. John's wort"},
		{"我有偏头痛和咳嗽", "偏头痛; 咳嗽"},
		{"", ""},
		{"\xff fever \xe4", "fever"},
	})
}

func TestPhrasesMatchReorderedAndInterrupted(t *testing.T) {
	check(t, annotate.Options{}, [][2]string{
		{"pain in my chest", "pain in my chest=chest pain"},
		{"my chest pains", "chest pains=chest pain"},
		{"pain in my left knee", "pain in my left knee=knee pain"},
		{"my throat is very sore", "throat is very sore=sore throat"},
		{"my blood pressure was high", "blood pressure was high=hypertension"},
		{"deficiency of vitamin A", "deficiency of vitamin A=vitamin A deficiency"},
		{"my knee hurts", "~knee hurts=knee pain"},
		{"renal failure; ataxic", "~renal failure=kidney failure; ~ataxic=ataxia"},
		{"developmentally delayed; pain in the scapula", "~developmentally delayed=developmental delay; ~pain in the scapula=scapular pain"},
		{"cardio-renal failure", ""},
		{"the pain is back", "pain"},
		{"a right to left shunt", ""},
		{"lost some weight; short in stature", "~lost some weight=weight loss; short in stature=short stature"},
		{"deficiency of vitamin B-12", "deficiency of vitamin B-12=vitamin B12 deficiency"},
		{`a "lazy" eye`, `"lazy" eye=lazy eye`},
	})
}

func TestOntologiesPhrasesMatchAsPeopleWriteThem(t *testing.T) {
	check(t, annotate.Options{}, [][2]string{
		{"skin changes, lesions on my skin", "~skin changes=abnormality of the skin; ~lesions on my skin=abnormality of the skin"},
		{"Menkes syndrome, enlarged glands", "~Menkes syndrome=Menkes disease; ~enlarged glands=swollen glands"},
		{"lack of appetite", "~lack of appetite=loss of appetite"},
		{"it may change my skin", ""},
		{"iris hypoplasia", "~iris hypoplasia=aplasia/hypoplasia of the iris"},
		{"flapping of the hands", "~flapping of the hands=recurrent hand flapping"},
	})
}

func TestCoordinatedPhrasesShareTheirWords(t *testing.T) {
	check(t, annotate.Options{}, [][2]string{
		{"hand and foot pain", "hand=hand pain; foot pain"},
		{"knee, hand and/or foot pain", "knee=knee pain; hand=hand pain; foot pain"},
		{"pain in my hands, knees and feet", "pain in my hands=hand pain; knees=knee pain; feet=foot pain"},
		{"no hand or foot pain", "-hand=hand pain; -foot pain"},
		{"short, broad thumbs", "short=short thumb; broad thumbs=broad thumb"},
		{"dry skin and lung cancer", "dry skin; lung cancer"},
	})
}

func TestNestedMentionsComeOnRequest(t *testing.T) {
	check(t, annotate.Options{Nested: true}, [][2]string{
		{"hand and foot pain", "hand and foot pain=hand pain; foot pain; pain"},
		{"偏头痛", "偏头痛; 头痛"},
		{"MS, mitral", "MS=mitral stenosis; MS=multiple sclerosis"},
	})
}

func TestALastWordIsNoNestedMentionWhereTheHierarchyDeniesIt(t *testing.T) {
	concepts := conceptsOf("finding", "fever", "hay fever", "high fever", "yellow fever")
	for child, parent := range map[int]graph.ConceptNo{1: 0, 2: 0, 3: 1} {
		concepts[child].Parents = []graph.ConceptNo{parent}
	}
	annotator := annotate.New(slices.Values(concepts))
	for text, want := range map[string]int{"hay fever": 1, "high fever": 2, "yellow fever": 2} {
		if got := annotator.Annotate(text, annotate.Options{Nested: true}); len(got) != want {
			t.Errorf("%s has mentions %+v, want %d", text, got, want)
		}
	}
}

func TestOffsetsCountCodePointsAndConvertToUTF16(t *testing.T) {
	const post = "😀 it’s acne"
	m, offsets := annotator.Annotate(post, annotate.Options{})[0], text.NewOffsets(post)
	if got := [4]int{m.Start, m.End, offsets.UTF16(m.StartByte), offsets.UTF16(m.EndByte)}; got != [4]int{7, 11, 8, 12} {
		t.Errorf("got %v", got)
	}
}

func TestAcronymsMatchWhereTheCaseFits(t *testing.T) {
	check(t, annotate.Options{}, [][2]string{
		{"we all fear ALL and MS", "ALL=acute lymphoblastic leukemia; MS=multiple sclerosis"},
		{"take 20 mg, or 40 MG, Ms. Lee", ""},
		{"low Mg with MG", "Mg=magnesium; MG=myasthenia gravis"},
		{"THANK YOU ALL", ""},
		{"my MD said so", ""},
		{"muscular dystrophy, or MD", "muscular dystrophy; MD=muscular dystrophy"},
		{"UTIs and copd", "UTIs=urinary tract infection; copd=COPD"},
	})
}

func TestATextsOwnAbbreviationsComeFirst(t *testing.T) {
	check(t, annotate.Options{}, [][2]string{
		{"panic disorder (PD). My PD is back", "panic disorder; PD=panic disorder; PD=panic disorder"},
		{"PD (panic disorder)", "PD=panic disorder; panic disorder"},
		{"My PD is back", "PD=Parkinson's disease"},
		{"peritoneal dialysis (PD). PD works", ""},
		{"fever (UTI)", "fever; UTI=urinary tract infection"},
	})
}

func TestContextChoosesAmongATermsConcepts(t *testing.T) {
	check(t, annotate.Options{}, [][2]string{
		{"a fit, from epilepsy", "fit; epilepsy"},
		{"MS of the mitral valve", "MS=mitral stenosis"},
		{"I have MS. Mitral stenosis is hard", "MS=mitral stenosis; Mitral stenosis=mitral stenosis"},
	})
}

func TestMisspellingsAreCorrectedAndRealWordsAreNot(t *testing.T) {
	check(t, annotate.Options{}, [][2]string{
		{"diareah, larnyx", "~diareah=diarrhea; ~larnyx=larynx"},
		{"siezures and a soar throat, feaver", "~siezures=seizure; ~feaver=fever"},
		{"high blood presure", "~high blood presure=hypertension"},
		{"hypotension, lever, fewer, couch, hyperkalemia", ""},
	})
}

func TestEverydayWordsAreNoMentions(t *testing.T) {
	check(t, annotate.Options{}, [][2]string{
		{"All in all I left at speed, with a mild crystal", ""},
		{"it came back, in my back", "back"},
		{"eye drops for the burning when I open my mouth", ""},
		{"a scary cold inthe nasal cavity", ""},
		{"I stress that he was jumping to burn off energy", ""},
		{"stress, a cavity and two burns", "stress; cavity=tooth decay; burns"},
	})
}
