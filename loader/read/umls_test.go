package read

import (
	"fmt"
	"testing"
)

// atom is a row of MRCONSO.
func atom(cui, language, vocabulary, text, restriction, suppress string) string {
	return fmt.Sprintf("%s|%s|P|L1|PF|S1|Y|A1||||%s|PT|1|%s|%s|%s||\n", cui, language, vocabulary, text, restriction, suppress)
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
