package annotate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/graph/query/annotate"
	"healthlex/graph/query/terms"
	"healthlex/internal/english"
)

// wide is a vocabulary with the senses that mislead. A group and a branch of MeSH's tree stand before each concept's names.
var wide = func() (concepts []*graph.Concept) {
	for no, line := range []string{
		"DISO C05 rheumatoid arthritis|RA", "DISO C10 stroke|CVA", "DISO C14 myocardial infarction|MI", "DISO C10 Huntington's disease|HD",
		"PROC E02 hemodialysis", "DISO C10 cerebral palsy|CP", "DISO C23 chest pain", "DISO C10 multiple sclerosis|MS",
		"DISO C14 mitral stenosis", "DISO C14 mitral regurgitation", "DISO C19 diabetes mellitus", "CHEM D02 glyburide|Diabeta",
		"LIVB B01.050.150 moles", "DISO C04 nevus", "LIVB M01.686 white people|whites", "DISO C12 vaginal discharge",
		"PROC E02.190 suggestion", "OBJC J01.637 glass", "DEVI E07 eyeglasses", "CONC I01.880 social class|caste", "DEVI E07 surgical casts",
		"CHEM D03 phencyclidine|PCP", "CHEM D01 nitric oxide|NO", "GEOG Z01 Turkey", "CHEM D02 amides", "DISO C01 Johne's disease",
		"DISO C06 Crohn's disease", "DISO C19 Addison's disease", "CHEM D03 vitamin B12", "CHEM D03 nicotine|Thrive", "DISO C10 epilepsy",
		"DISO C16 quill hoof dystrophy|QHD", "DISO C14 hypotension", "PROC E03 induced hypotension", "DISO C10 dyskinesia", "PHYS G07 tropism",
		"DISO C08 pulmonary embolism", "ANAT A09 retina", "OCCU H02.403 medicine", "CHEM D26 medicines", "CHEM D12 hepatitis B|Hepb",
	} {
		fields := strings.SplitN(line, " ", 3)
		c := concept(no, fields[2])
		c.Groups, c.Branches = fields[:1], fields[1:2]
		concepts = append(concepts, c)
	}
	return concepts
}()

var wideAnnotator = annotate.New(slices.Values(wide))

func checkSenses(t *testing.T, a *annotate.Annotator, opts annotate.Options, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		var names []string
		for _, m := range a.Annotate(c[0], opts) {
			names = append(names, wide[m.Concept].Name)
		}
		if got := strings.Join(names, "; "); got != c[1] {
			t.Errorf("%q\n got %s\nwant %s", c[0], got, c[1])
		}
	}
}

func TestAnAbbreviationHasTheSenseThatItsTextSupportsOrNone(t *testing.T) {
	checkSenses(t, wideAnnotator, annotate.Options{}, [][2]string{
		{"98% on RA", ""},
		{"RA flare, on methotrexate", "rheumatoid arthritis"},
		{"No CVA tenderness", ""},
		{"h/o CVA", "stroke"},
		{"lives in Detroit, MI", ""},
		{"she moved back to MI; chest pain", "chest pain"},
		{"it ended in MI", "myocardial infarction"},
		{"PE: lungs clear, no cough", ""},
		{"CT shows a PE in the left lung", "pulmonary embolism"},
		{"MI (motivational interviewing) helps. MI is brief", ""},
		{"an MI (myocardial infarction)", "myocardial infarction; myocardial infarction"},
		{"h/o Stroke, MI", "stroke; myocardial infarction"},
		{"ESRD on HD, with CP and SOB", "hemodialysis; chest pain"},
		{"my son has spastic CP", "cerebral palsy"},
		{"moderate MS and MR on echo", "mitral stenosis; mitral regurgitation"},
		{"I think my ms is back", "multiple sclerosis"},
		{"my PCP has NO idea", ""},
		{"two MOLES", "nevus"},
		{"We discussed QHD", ""},
		{"QHD, of the quill and hoof", "quill hoof dystrophy"},
		{"drug-induced dyskinesia (DID). DID fades", "dyskinesia; dyskinesia; dyskinesia"},
	})
}

func TestAnEverydayWordHasItsSenseInHealthTextsOrNone(t *testing.T) {
	checkSenses(t, wideAnnotator, annotate.Options{}, [][2]string{
		{"I have diabetes; I am diabetic", "diabetes mellitus; diabetes mellitus"},
		{"a mole on my back", "nevus"},
		{"white discharge", "vaginal discharge"},
		{"discharge from hospital", ""},
		{"Any suggestions?", ""},
		{"she takes her medicine, and more medicine", "medicines; medicines"},
		{"I wear glasses", "eyeglasses"},
		{"two glasses of water", ""},
		{"a cast on my leg", "surgical casts"},
		{"they thrive amid the tropical heat, says John", ""},
		{"I take Thrive 2 mg", "nicotine"},
	})
}

func TestANameOfAPersonOrAPlaceIsNoMention(t *testing.T) {
	checkSenses(t, wideAnnotator, annotate.Options{}, [][2]string{
		{"Dr. Crohn's office, Mrs J. Stroke and Mr Ivan Mole of Stroke Street", ""},
		{"I saw my Dr. Epilepsy is what he said", "epilepsy"},
		{"Dr. Lee. Epilepsy is likely", "epilepsy"},
	})
}

func TestALetterAfterAWordMakesAnotherName(t *testing.T) {
	checkSenses(t, wideAnnotator, annotate.Options{}, [][2]string{{"Retin-A cream", ""}, {"a hep-b shot", "hepatitis B"}})
}

func TestAWordMayImplyATerm(t *testing.T) {
	checkSenses(t, wideAnnotator, annotate.Options{}, [][2]string{
		{"my Crohn's and low B12", "Crohn's disease; vitamin B12"},
		{"it is Addison's", "Addison's disease"},
		{"Dr Addison says so", ""},
		{"epileptic children; an epileptic diet", "epilepsy"},
		{"drug-induced hypotension, and hypotension induced by it", "hypotension; hypotension"},
	})
}

func TestWhatAHealthTextDoesNotMeanComesOnlyOnRequest(t *testing.T) {
	const text = "epilepsy in Turkey"
	checkSenses(t, wideAnnotator, annotate.Options{}, [][2]string{{text, "epilepsy"}})
	checkSenses(t, wideAnnotator, annotate.Options{Foreign: true}, [][2]string{{text, "epilepsy; Turkey"}})
}

func TestAScopeNeverChangesASense(t *testing.T) {
	notDialysis := func(no graph.ConceptNo) bool { return wide[no].Name != "hemodialysis" }
	checkSenses(t, wideAnnotator, annotate.Options{Keep: notDialysis}, [][2]string{{"ESRD on HD, and epilepsy", "epilepsy"}})
}

func TestACuratorsTermOutranksTheInventory(t *testing.T) {
	c := *wide[3]
	c.Synonyms = append(slices.Clone(c.Synonyms), graph.Assertion{Synonym: graph.Synonym{Text: "HD"}, Source: graph.Curators})
	checkSenses(t, wideAnnotator.With(terms.Overlay{}.With([]*graph.Concept{&c})), annotate.Options{}, [][2]string{{"on HD", "Huntington's disease"}})
}

func TestConfidenceFollowsTheEvidence(t *testing.T) {
	last := 1.0
	for _, text := range []string{"rheumatoid arthritis", "arthritis is rheumatoid", "RA flare", "my RA"} {
		got := wideAnnotator.Annotate(text, annotate.Options{})
		if len(got) != 1 || got[0].Confidence >= last || got[0].Confidence < .5 {
			t.Fatalf("%q has %+v, want one mention with a confidence from .5 to below %v", text, got, last)
		}
		last = got[0].Confidence
	}
}

func TestATermThatAGreatManyConceptsShareNamesNone(t *testing.T) {
	var concepts []*graph.Concept
	for no := range 100 {
		concepts = append(concepts, concept(no, fmt.Sprintf("pox %d|spotty rash", no)))
	}
	for n, want := range map[int]int{10: 1, 100: 0} {
		if got := annotate.New(slices.Values(concepts[:n])).Annotate("a spotty rash", annotate.Options{}); len(got) != want {
			t.Errorf("among %d concepts got %+v, want %d mentions", n, got, want)
		}
	}
}

func TestEveryListedFormHasTheCluesOfItsWordings(t *testing.T) {
	for _, form := range english.Forms() {
		for _, sense := range form.Senses {
			for _, wording := range sense.Wordings {
				for _, spelling := range form.Spellings {
					if lacksAClue(spelling, wording) {
						t.Errorf("%q lacks the clues of %q, so a curator's adding that would not retag it", spelling, wording)
					}
				}
			}
		}
	}
}
