package read

import (
	"fmt"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/graph/vocabulary"
)

// atom is a row of MRCONSO.
func atom(cui, language, vocabulary, text, restriction, suppress string) string {
	return fmt.Sprintf("%s|%s|P|L1|PF|S1|Y|A1||||%s|PT|NOCODE|%s|%s|%s||\n", cui, language, vocabulary, text, restriction, suppress)
}

var (
	rrfSample = atom("C0000001", "ENG", "MSH", "Xerostomia", "0", "N") + atom("C0000001", "ENG", "CHV", "dry mouth", "0", "N") +
		atom("C0000001", "FRE", "MSHFRE", "Xérostomie", "3", "N") + atom("C0000002", "ENG", "MSH", "Oral sign", "0", "N")

	chvSample = "C0000001\tdry mouth\txerostomia (disorder)\tdry mouth\t\\N\tyes\tno\tno\t-1\t-1\t-1\t-1\t-1\t1\t1\n" +
		"C0000002\t\"wet lung\t[d]edema\twater\tSwelling\tno\tno\tno\t-1\t-1\t-1\t-1\t-1\t2\t2\n" +
		"C0000001\tdri mouth\txerostomia (disorder)\tdry mouth\t\tno\tno\tyes\t-1\t-1\t-1\t-1\t-1\t3\t1\n"
)

func TestRRF(t *testing.T) {
	check(t, []statement{
		{name: "the four tables are one source, with CHV atoms as consumer terms", files: files{
			"MRCONSO.RRF": rrfSample,
			"MRREL.RRF":   "C0000001|A1|AUI|PAR|C0000002|A2|AUI||R1||MSH|MSH|||N||\nC0000002|A2|AUI|CHD|C0000001|A1|AUI||R2||MSH|MSH|||N||\n",
			"MRSTY.RRF":   "C0000001|T184|A2|Sign or Symptom|AT1||\n",
			"MRDEF.RRF":   "C0000001|A1|AT1||MSH|Too little saliva.|N||\n",
		}, want: `
			C0000001: Xerostomia <professional preferred> / Xérostomie <professional preferred @fr> / dry mouth <consumer preferred>; is-a C0000002; type T184; def Too little saliva.
			C0000002: Oral sign <professional preferred>`},
		{name: "languages and vocabularies filter", files: files{"MRCONSO.RRF": rrfSample},
			opts: Options{Langs: []string{"en"}, Vocabularies: []string{"chv", "MSHFRE"}}, want: `
			C0000001: dry mouth <consumer preferred>
			skipped 1 terms in other languages
			skipped 2 terms of other vocabularies`},
		{name: "only an unsuppressed term is shown", files: files{"MRCONSO.RRF": atom("C0000001", "ENG", "MSH", "e", "0", "E") +
			atom("C0000001", "ENG", "MSH", "n", "0", "N") + atom("C0000001", "ENG", "MSH", "o", "0", "O") + atom("C0000001", "ENG", "MSH", "y", "0", "Y")}, want: `
			C0000001: e <professional hidden> / n <professional preferred> / o <professional hidden> / y <professional hidden>
			skipped 3 suppressed terms, recognised but never shown`},
		{name: "a bare quote harms no later row", files: files{
			"MRCONSO.RRF": atom("C0000001", "ENG", "MSH", `"wet lung`, "0", "N") + atom("C0000002", "ENG", "MSH", `6"`, "0", "N"),
		}, want: `
			C0000001: "wet lung <professional preferred>
			C0000002: 6" <professional preferred>`},
	})
}

func TestASourceIsRestrictedByTheTermsThatItKeeps(t *testing.T) {
	path := files{"MRCONSO.RRF": rrfSample}.save(t)
	for lang, want := range map[string]bool{"en": false, "fr": true} {
		if got := readOne(t, path, Options{Langs: []string{lang}}).Facts.Source.Restricted; got != want {
			t.Errorf("with %s, restricted is %v, want %v", lang, got, want)
		}
	}
}

func TestCHV(t *testing.T) {
	check(t, []statement{{name: "column 3 is professional and column 4 lay, with both lists", files: files{
		"terms.tsv":     chvSample,
		"stop.tsv":      "CUI\tUMLS_NAME\nC0000009\tthing\n",
		"incorrect.tsv": "CUI\tUMLS_PREF\tINCORRECT\nC0000002\tedema\twater\n",
	}, want: `
		C0000001: dri mouth <consumer hidden> / dry mouth <consumer preferred> / xerostomia <professional preferred>
		C0000002: "wet lung <consumer> / edema <professional preferred> / water <consumer preferred>; def Swelling
		exclude C0000002; term water
		exclude C0000009
		skipped 1 disparaged terms, recognised but never shown`}})
}

// coded is an English row of MRCONSO with a term type and a code.
func coded(cui, vocabulary, termType, code string) string {
	return fmt.Sprintf("%s|ENG|P|L1|PF|S1|Y|A1||||%s|%s|%s|name of %[1]s|0|N||\n", cui, vocabulary, termType, code)
}

func parent(child, vocabulary, parent string) string {
	return fmt.Sprintf("%s|A1|AUI|PAR|%s|A2|AUI||R1||%s|%[3]s|||N||\n", child, parent, vocabulary)
}

func defined(cui, vocabulary, text string) string {
	return fmt.Sprintf("%s|A1|AT1||%s|%s|N||\n", cui, vocabulary, text)
}

func TestASourceCodeMeansTheConceptThatHoldsItsOwnName(t *testing.T) {
	holds(t, files{"MRCONSO.RRF": coded("C0000001", "MSH", "MH", "D009369") + coded("C0000001", "HPO", "PT", "HP:0002664") + coded("C0000001", "MTH", "PN", "NOCODE") +
		coded("C0000001", "SNOMEDCT_US", "SY", "108369006") + coded("C0000001", "ICD10CM", "HT", "D49") + coded("C0000001", "AIR", "FI", "X") +
		coded("C0000002", "MSH", "PEP", "D009369") + coded("C0000002", "MSHFRE", "PEP", "D009369") + coded("C0000002", "NCI", "PT", "C9305") +
		coded("C0000002", "AIR", "FI", "X") + coded("C0000003", "MSH", "PEP", "D000082")}, Options{}, `
		C0000001; xref AIR:X; exact HP:0002664; exact ICD10CM:D49; exact MESH:D009369; exact SNOMEDCT:108369006
		C0000002; xref AIR:X; xref MESH:D009369; exact NCIT:C9305
		C0000003; xref MESH:D000082`)
}

func TestOnlyAMergedCUIFindsItsSuccessor(t *testing.T) {
	check(t, []statement{{name: "SY", files: files{"MRCONSO.RRF": atom("C0000001", "ENG", "MSH", "a", "0", "N"),
		"MRCUI.RRF": "C0000007|2024AA|SY|||C0000001|Y|\nC0000008|2024AA|RB|||C0000001|Y|\nC0000009|2024AA|DEL|||||\nC0000006|2024AA|SY|||C0000005|N|\n",
	}, want: "C0000001: a <professional preferred>; alias C0000007"}})
}

func TestARenamedTableIsKnownByItsRows(t *testing.T) {
	check(t, []statement{{name: "all five", files: files{
		"names.txt": coded("C0000001", "MSH", "MH", "D1") + coded("C0000002", "MSH", "MH", "D2"), "MRREL_1.RRF": parent("C0000001", "MSH", "C0000002"),
		"types.RRF": "C0000001|T184|A2.2|Sign or Symptom|AT1||\n", "defs": defined("C0000001", "MSH", "Dry."), "MRCUI.RRF.0": "C0000007|2024AA|SY|||C0000001|Y|\n",
	}, want: `
		C0000001: name of C0000001 <professional preferred>; is-a C0000002; alias C0000007; type T184; def Dry.
		C0000002: name of C0000002 <professional preferred>`}})
}

func TestASplitTableReadsAsTheWholeWhereverItIsCut(t *testing.T) {
	relations := parent("C0000001", "MSH", "C0000002")
	want := describe(readOne(t, files{"MRCONSO.RRF": rrfSample, "MRREL.RRF": relations}.save(t), Options{}))
	accent := strings.Index(rrfSample, "é")
	for cut := accent; cut < accent+20; cut++ { // within a letter, a field and a line end
		// The volumes are walked in another order than the parts.
		split := files{"1.nlm/META/MRCONSO.RRF.ac": rrfSample[cut+30:], "2.nlm/META/MRCONSO.RRF.aa": rrfSample[:cut], "2.nlm/META/MRCONSO.RRF.ab": rrfSample[cut : cut+30],
			"2.nlm/META/MRREL.RRF.aa": relations[:1+cut%40], "2.nlm/META/MRREL.RRF.ab": relations[1+cut%40:]}
		if got := describe(readOne(t, split.save(t), Options{})); got != want {
			t.Fatalf("cut at %d, got:\n%s\nwant:\n%s", cut, got, want)
		}
	}
	refuses(t, map[string]files{
		"without MRCONSO.RRF.ab": {"MRCONSO.RRF.aa": rrfSample, "MRCONSO.RRF.ac": rrfSample},
		"without MRREL.RRF.aa":   {"MRCONSO.RRF": rrfSample, "MRREL.RRF.ab": relations},
		"one is missing":         {"MRCONSO.RRF.aa": rrfSample[:100]},
	})
}

func TestAChainStaysInsideOneVocabularyOfUMLS(t *testing.T) {
	var names string
	for _, cui := range []string{"C0000001", "C0000002", "C0000003", "C0000004"} {
		names += coded(cui, "MSH", "MH", "NOCODE") + coded(cui, "NCI", "PT", "NOCODE")
	}
	relations := parent("C0000001", "MSH", "C0000002") + parent("C0000002", "NCI", "C0000003") + parent("C0000002", "MSH", "C0000004")
	v := vocabulary.Resolve([]*graph.Facts{readOne(t, files{"MRCONSO.RRF": names, "MRREL.RRF": relations}.save(t), Options{}).Facts})
	got := fmt.Sprint(v.Ancestors(0), v.Ancestors(1), v.Descendants(2), v.Descendants(3), v.Paths(0, 5))
	if want := "[1 3] [2 3] [1] [1 0] [[0 1 3]]"; got != want {
		t.Errorf("got ancestors, descendants and paths %s, want %s", got, want)
	}
}

func TestDefinitionsKeepTheirLanguageRegisterAndRestriction(t *testing.T) {
	release := files{
		"MRCONSO.RRF": rrfSample + atom("C0000002", "ENG", "MEDLINEPLUS", "Oral sign", "0", "N"),
		"MRDEF.RRF":   defined("C0000001", "MSHFRE", "Peu de salive.") + defined("C0000002", "MEDLINEPLUS", "<p>An oral sign is in the mouth.</p><p>More.</p>"),
	}
	holds(t, release, Options{}, `
		C0000001; professional fr Peu de salive.
		C0000002; consumer en An oral sign is in the mouth.`)
	holds(t, release, Options{Langs: []string{"en"}}, "C0000001\nC0000002; consumer en An oral sign is in the mouth.")
	for name, c := range map[string]struct {
		file, content string
		restricted    bool
	}{
		"a French definition, which is left out": {"MRDEF.RRF", defined("C0000001", "MSHFRE", "Peu."), false},
		"an open definition":                     {"MRDEF.RRF", defined("C0000001", "MSH", "Little."), false},
		"a definition of an unknown level":       {"MRDEF.RRF", defined("C0000001", "NOC", "Little."), true},
		"an edge of a restricted vocabulary":     {"MRREL.RRF", parent("C0000001", "MSHFRE", "C0000002"), true},
	} {
		path := files{"MRCONSO.RRF": rrfSample, c.file: c.content}.save(t)
		if got := readOne(t, path, Options{Langs: []string{"en"}}).Facts.Source.Restricted; got != c.restricted {
			t.Errorf("with %s, restricted is %v, want %v", name, got, c.restricted)
		}
	}
}

func TestEveryLanguageOfUMLSCanBeChosen(t *testing.T) {
	const languages = "ARA:ar BAQ:eu CHI:zh CZE:cs DAN:da DUT:nl ENG:en EST:et FIN:fi FRE:fr GER:de GRE:el HEB:he HUN:hu ISL:is ITA:it JPN:ja " +
		"KOR:ko LAV:lv LIT:lt NOR:no POL:pl POR:pt RUS:ru SCR:hr SPA:es SWE:sv TUR:tr UKR:uk"
	for pair := range strings.FieldsSeq(languages) {
		lat, lang, _ := strings.Cut(pair, ":")
		path := files{"MRCONSO.RRF": atom("C0000001", lat, "ICPC", "name", "0", "N")}.save(t)
		if got := readOne(t, path, Options{Langs: []string{lang}}).Facts.Classes[0].Synonyms[0].Lang; got != lang {
			t.Errorf("%s is read as %q, want %q", lat, got, lang)
		}
	}
}
