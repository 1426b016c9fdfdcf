package read

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"healthlex/graph"
	"healthlex/internal/sheet"
	"healthlex/loader/format/table"
)

const tableSample = `id,term,lay,synonyms,parent,type,definition,lang
C0043352,Xerostomia,dry mouth|cotton mouth,asialia,007,Sign or Symptom,"Dry, ""sticky"" mouth",en
007,Ménière,,,,T047,,fr
`

func TestTermTables(t *testing.T) {
	check(t, []statement{
		{name: "every column", files: files{"t.csv": tableSample}, want: `
			007: Ménière <professional preferred @fr>; type T047
			C0043352: Xerostomia <professional preferred> / asialia / cotton mouth <consumer> / dry mouth <consumer preferred>; is-a 007; type T184; def Dry, "sticky" mouth`},
		{name: "awkward terms stay text", files: files{"t.csv": "id,term\n1,NA\n2,null\n3,007\n4,\"swimmer's ear, \"\"wet\"\"\"\n5,ache;burn\n6,a\\|b\n7,'=x\n"}, want: `
			1: NA <preferred>
			2: null <preferred>
			3: 007 <preferred>
			4: swimmer's ear, "wet" <preferred>
			5: ache;burn <preferred>
			6: a|b <preferred>
			7: '=x <preferred>`},
		{name: "a bare quote in TSV harms no later row", files: files{"t.tsv": "id\tterm\n1\t\"wet lung\n2\tcough\n3\t6\"\n"}, want: `
			1: "wet lung <preferred>
			2: cough <preferred>
			3: 6" <preferred>`},
		{name: "columns that are not read are named", files: files{"t.csv": "term,Patient term,synonymns,,Notes\nDyspnea,winded,puffed,,\n"}, want: `
			t:dyspnea: Dyspnea <professional preferred> / winded <consumer preferred>
			skipped 2 unknown columns, which --column can name: "synonymns", "Notes"`},
		{name: "a list may stand in numbered columns", files: files{
			"t.csv": "Name,Lay term 1,Lay term 2,synonym,synonym.1,parent1,parent2,note 1\nDyspnea,winded,puffed,SOB,-,HP:1,HP:2,\nPruritus,,itch,,prurigo,,,\n",
		}, want: `
			t:dyspnea: Dyspnea <professional preferred> / SOB / puffed <consumer> / winded <consumer preferred>; is-a HP:1 HP:2
			t:pruritus: Pruritus <professional preferred> / itch <consumer preferred> / prurigo
			skipped 1 unknown columns, which --column can name: "note 1"`},
		{name: "numbered keys", files: files{"t.jsonl": `{"term": "Dyspnea", "lay_10": ["puffed", "breathless"], "lay_2": "winded"}`},
			want: `t:dyspnea: Dyspnea <professional preferred> / breathless <consumer> / puffed <consumer> / winded <consumer preferred>`},
		{name: "obvious aliases", files: files{"t.csv": "CUI,Professional,Consumer\nC0027051,MI,heart attack\n"},
			want: `C0027051: MI <professional preferred> / heart attack <consumer preferred>`},
		{name: "a list keeps its commas, and takes the register asked for", files: files{"t.txt": "term\nPain, chest\n"}, opts: Options{Register: graph.Consumer},
			want: `t:pain, chest: Pain, chest <consumer preferred>`},
		{name: "chosen headers, and a language from the script", files: files{"t.csv": "kod,disease\nA00,霍乱\n"},
			opts: Options{Columns: map[string]string{"id": "kod", "term": "Disease"}}, want: `A00: 霍乱 <preferred @zh>`},
		{name: "columns by place, without a header", files: files{"t.txt": "12\t精神\n9\t医院\n"}, opts: Options{Columns: map[string]string{"term": "#2"}}, want: `
			t:医院: 医院 <preferred @zh>
			t:精神: 精神 <preferred @zh>`},
		{name: "a parent is an id, a name or another source's code", files: files{"t.csv": "id,term,parent\n1,Pain,HP:1\n2,Ache,1.0\n3,Sting,pain\n4,Itch,nothing\n"}, want: `
			1: Pain <preferred>; is-a HP:1
			2: Ache <preferred>; is-a 1
			3: Sting <preferred>; is-a 1
			4: Itch <preferred>
			skipped 1 parents that name no row: "nothing"`},
		{name: "parents may be listed with commas, and one that cannot be found is named", files: files{
			"t.csv": "id,term,parent\nA1,\"Pain, chest\",A9\nA2,Ache,\"pain, chest\"\nA3,Ache,\"a1, A2; HP:1\"\n",
		}, want: `
			A1: Pain, chest <preferred>
			A2: Ache <preferred>; is-a A1
			A3: Ache <preferred>; is-a A1 A2 HP:1
			skipped 1 parents that name no row: "A9"`},
		{name: "a word for none joins no rows, and a failed look-up is no lay term", files: files{
			"t.csv": "id,term,lay,parent,lang\nNA,Gout,#N/A,NULL,NA\nNA,Itch,-,,\n3,Sodium,NA,,\n",
		}, want: `
			3: NA <consumer preferred> / Sodium <professional preferred>
			t:gout: Gout <professional preferred>
			t:itch: Itch <professional preferred>
			skipped 1 cells such as NA or NULL, kept as terms: empty those that mean none
			skipped 4 cells such as NA or NULL, read as empty
			skipped 1 spreadsheet errors such as #N/A, read as empty`},
		{name: "a list as pandas prints it", files: files{"t.tsv": "id\tterm\tsynonyms\n1\tGout\t['podagra', \"king's evil\"]\n2\tItch\t[]\n3\tAche\t[D]Ache\n"}, want: `
			1: Gout <preferred> / king's evil / podagra
			2: Itch <preferred>
			3: Ache <preferred> / [D]Ache`},
		{name: "with a register, a row describes its term", files: files{
			"t.csv": "id,term,register,scope,hidden,matches\n1,Gout,professional,,,DOID:13189\n1,'=toe,lay,broad,yes,\n",
		}, want: `
			1: =toe <consumer broad hidden> / Gout <professional preferred>
			1 = DOID:13189`},
		{name: "a term too long to store is counted", files: files{"t.csv": "id,term,lay\n1,a," + strings.Repeat("x", graph.MaxTermBytes+1) + "\n"}, want: `
			1: a <professional preferred>
			skipped 1 terms or ids of over 2,000 bytes`},
	})
}

func TestTheChosenGroupGoesToClassesWithoutAType(t *testing.T) {
	path := files{"t.csv": "id,term,type\n1,Aspirin,\n2,Gout,T047\n"}.save(t)
	if classes := readOne(t, path, Options{Group: "chemicals & drugs"}).Facts.Classes; classes[0].Group != "CHEM" || classes[1].Group != "" {
		t.Errorf("got %+v, want the group CHEM on the first class alone", classes)
	}
	if _, err := Path(t.Context(), path, Options{Group: "pills"}); err == nil || !strings.Contains(err.Error(), "CHEM (Chemicals & Drugs)") {
		t.Errorf("got %v, want a refusal that lists the groups", err)
	}
}

func TestParentsThatNoSourceHoldsAreNamed(t *testing.T) {
	r := readOne(t, files{"t.csv": "id,term,parent\nX:1,Pain,HP:1\nX:2,Ache,X:1|HP:9\nX:3,Itch,HP:9\n"}.save(t), Options{})
	table.CountUnloadedParents(r.Facts, r.Skips, func(code string) bool { return code == "HP:1" })
	if want := (graph.Skips{`parents that name no row and no loaded code, kept until it is loaded: "HP:9"`: 2}); !maps.Equal(r.Skips, want) {
		t.Errorf("got %v, want %v", r.Skips, want)
	}
}

func TestATableReadsTheSameHoweverItIsSaved(t *testing.T) {
	const clean = "id,term,lay\n007,Ménière,dizzy spells\n8,Gout,\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, ",", "\t"))
	if err != nil {
		t.Fatal(err)
	}
	var workbook strings.Builder
	rows := [][]string{{"Our terms"}, {}, {"id", "term", "lay"}, {"007", "Ménière", "dizzy spells"}, {"8", "Gout"}}
	if err := sheet.Write(&workbook, sheet.XLSX, slices.Values(rows)); err != nil {
		t.Fatal(err)
	}
	want := describeFacts(readOne(t, files{"t.csv": clean}.save(t), Options{}).Facts)
	for name, content := range map[string]string{
		"semicolons":                    strings.ReplaceAll(clean, ",", ";"),
		"a sep= line":                   "sep=;\n" + strings.ReplaceAll(clean, ",", ";"),
		"a mark and CRLF":               "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR alone":                      strings.ReplaceAll(clean, "\n", "\r"),
		"no last line end":              strings.TrimSuffix(clean, "\n"),
		"UTF-16":                        utf16,
		"a title and gaps":              "Our terms, 2026\n\n" + strings.ReplaceAll(clean, "\n", "\n,,\n"),
		"other headers' case":           strings.Replace(clean, "id,term,lay", " ID ,Term,LAY_TERM", 1),
		"spaces and quotes":             strings.Replace(clean, "007,Ménière,dizzy spells", `"007", "Ménière" , dizzy  spells `, 1),
		"decomposed accents":            strings.Replace(clean, "é", "e\u0301", 1),
		"joined with itself":            clean + clean,
		"rows in other order":           "lay,id,term,notes\n,8,Gout,x\ndizzy spells,007,Ménière,\n",
		"a header repeated in capitals": clean + "ID,TERM,LAY\n",
		"Markdown":                      "# Terms\n\n| id | term | lay |\n|---|:---|---:|\n| 007 | Ménière | dizzy spells |\n| 8 | Gout | |\n\nSee also, below\n",
		"psql":                          " id | term | lay\n----+------+-----\n 007 | Ménière | dizzy spells\n 8 | Gout |\n(2 rows)\n",
		"a workbook":                    workbook.String(),
		"JSON Lines":                    `{"id":"007","term":"Ménière","lay":["dizzy spells"]}` + "\n" + `{"id":8,"term":"Gout","lay":null}`,
		"compressed, unflagged":         gzipped(t, clean),
	} {
		if got := describeFacts(readOne(t, files{"t.csv": content}.save(t), Options{}).Facts); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
