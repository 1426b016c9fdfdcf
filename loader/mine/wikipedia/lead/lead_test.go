package lead_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"healthlex/graph"
	"healthlex/loader/mine/wikipedia/lead"
)

// wiki lets tests write a star for the three apostrophes of bold.
func wiki(page string) string { return strings.ReplaceAll(page, "*", "'''") }

func paired(title, page string) string {
	var all []string
	for _, p := range lead.Pairs(title, wiki(page)) {
		all = append(all, p.Head+" = "+p.Name)
	}
	return strings.Join(all, "; ")
}

var leads = []struct{ name, page, want string }{
	{"the paper's example", "*Xerostomia* (also termed *dry mouth* or *dry mouth syndrome*) is the medical term for the subjective [[symptom]] of dryness in the [[mouth]].",
		"Xerostomia = dry mouth; Xerostomia = dry mouth syndrome"},
	{"a list", "*Tinea*, also called *ringworm*, *serpigo* and *tetter*, is a rash.", "Tinea = ringworm; Tinea = serpigo; Tinea = tetter"},
	{"a second phrase without its verb", "*Vomiting*, known medically as *emesis* and informally as *throwing up*, is a sign.", "Vomiting = emesis; Vomiting = throwing up"},
	{"a repeated as", "*Tinea* has been known as *ringworm* or as *tetter*.", "Tinea = ringworm; Tinea = tetter"},
	{"a bare parenthesis", "*Pyrosis* (*heartburn*) burns.", "Pyrosis = heartburn"},
	{"a bare or", "*Icterus* or *jaundice* is a sign.", "Icterus = jaundice"},
	{"italic and linked names", "*Tinea*, also known as ''ringworm'' or [[tetter]], is a rash.", "Tinea = ringworm; Tinea = tetter"},
	{"a quoted name", `*Halitosis*, colloquially called "bad breath", is a sign.`, "Halitosis = bad breath"},
	{"an article is left off", "*Influenza*, commonly known as *the flu*, spreads.", "Influenza = flu"},
	{"a later sentence", "*Tinea* is a rash. The condition is also called *ringworm*.", "Tinea = ringworm"},
	{"a written pronunciation", "*Tinea* /ˈtɪniə/, also called *ringworm*, is a rash.", "Tinea = ringworm"},
	{"an etymology", "*Tinea* (from [[Latin]] ''tinea'', worm; also called *ringworm*) is a rash.", "Tinea = ringworm"},
	{"an abbreviation goes to the name before it", "*Tinea*, or *ring worm* (*RW*), is a rash.", "Tinea = ring worm; ring worm = RW"},
	{"a name around a parenthesis", "*Acute myeloid* (or *myelogenous*) *leukemia* (*AML*) is a cancer.", "Acute myeloid leukemia = AML"},
	{"one word is respelt", "*Möbius syndrome* (also spelled *Moebius*) is rare.", "Möbius syndrome = Moebius syndrome"},
	{"an infobox", "{{Infobox drug|tradename=Advil, Nurofen, others|caption=A pill}}\n*Ibuprofen* is a drug.", "Ibuprofen = Advil; Ibuprofen = Nurofen"},

	{"another thing's name stays with that thing", "*Tinea* is caused by [[dermatophyte]]s, also called ''skin fungi''.", "dermatophytes = skin fungi"},
	{"a name after a part is in doubt", "*Hepatitis* is swelling of the [[liver]], also called ''hepar''.", ""},
	{"a class is no name", "*Tinea* is a [[rash]] called [[mycosis]].", ""},
	{"a wrong name", "*Tinea*, incorrectly called *eczema*, is a rash.", ""},
	{"two subjects", "*Tinea* and *eczema* are rashes.", ""},
	{"three subjects", "*Tinea*, *acne* and *eczema* are rashes.", ""},
	{"a dialect's label", "*Amenorrhea* ([[American English|AmE]]) is a sign.", ""},
	{"a plain gloss", "*Patrimony* (or inheritance) is land.", ""},
	{"a sentence that breaks off", "*Tinea*, also termed", ""},
	{"a linked verb", "*Tinea* (also [[transliterated]] as ''tinia'') is a rash.", ""},
	{"a plural", "*Exostosis* (plural: *exostoses*) is a growth.", ""},
	{"a comparison", "*Tinea* is a rash. It is referred to as the curse of wrestlers.", ""},
	{"text below a heading", "*Tinea* is a rash.\n==Names==\n*Tinea* is also called *ringworm*.", ""},
}

func TestPairs(t *testing.T) {
	for _, test := range leads {
		if got := paired("Title", test.page); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestEveryLinkingPhraseOfThePaperLinksAndSomeHint(t *testing.T) {
	hints := map[string]graph.Register{"commonly": graph.Consumer, "colloquially": graph.Consumer, "medically": graph.Professional}
	for _, adverb := range []string{"also", "commonly", "sometimes", "previously", "colloquially", "medically"} {
		for _, verb := range []string{"called", "termed", "known as", "referred to as"} {
			for _, form := range []string{"*Tinea*, %s *ringworm*, is a rash.", "*Tinea* (%s *ringworm*) is a rash.", "*Tinea* is %s *ringworm*."} {
				phrase := adverb + " " + verb
				got := lead.Pairs("Tinea", wiki(fmt.Sprintf(form, phrase)))
				if len(got) != 1 || got[0].Name != "ringworm" || got[0].Pattern != phrase || got[0].Hint != hints[adverb] || !got[0].OfSubject {
					t.Errorf("%q in %q gave %+v", phrase, form, got)
				}
			}
		}
	}
}

func TestAnEndlessListIsCutShort(t *testing.T) {
	got := lead.Pairs("Tinea", wiki("*Tinea*, also called "+strings.Repeat("*tetter*, ", 5000)))
	if len(got) != 100 || len(got[0].Sentence) > 1100 {
		t.Errorf("got %d pairs, with %d bytes of evidence", len(got), len(got[0].Sentence))
	}
}

func checkSound(t *testing.T, page string) {
	t.Helper()
	for _, p := range lead.Pairs("Tinea", wiki(strings.ToValidUTF8(page, ""))) {
		if p.Head == "" || p.Name == "" || p.Score <= 0 || !utf8.ValidString(p.Head+p.Name+p.Sentence) {
			t.Fatalf("%q gave %+v", page, p)
		}
	}
}

func TestAnyOrderOfALeadsWordsGivesSoundPairs(t *testing.T) {
	words := strings.Fields(`*Tinea* *Tinea* Tinea *TN* TN *é* * '' [[rash]] ''a'' rash ( ( ) ) , , ; : . " — / /ˈa/ [ ] or or and also commonly less
		known called spelled referred to as as is It The the a has been which in of under by names used are include disease medical`)
	random := rand.New(rand.NewPCG(1, 2))
	for range 10000 {
		page := []string{"", "*Tinea*", "*Tinea* ("}[random.IntN(3)]
		for range random.IntN(10) {
			page += []string{" ", " ", " ", ""}[random.IntN(4)] + words[random.IntN(len(words))]
		}
		checkSound(t, page)
	}
}

func FuzzPairs(f *testing.F) {
	for _, test := range leads {
		f.Add(test.page)
	}
	f.Fuzz(checkSound)
}

func ExamplePairs() {
	for _, p := range lead.Pairs("Pyrosis", "'''Pyrosis''' ({{IPA|paɪ}}), commonly known as '''heartburn''', is a pain.") {
		fmt.Printf("%s: %s (%s). %s\n", p.Head, p.Name, p.Hint, p.Sentence)
	}
	// Output: Pyrosis: heartburn (consumer). Pyrosis, commonly known as heartburn, is a pain.
}
