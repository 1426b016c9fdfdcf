package read

// Tables as people keep them.

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"healthlex/graph"
	"healthlex/internal/sheet"
)

// refusal says that files, read with opts, give an error with each of want.
type refusal struct {
	name  string
	files files
	opts  Options
	want  []string
}

func checkRefused(t *testing.T, refusals []refusal) {
	t.Helper()
	for _, r := range refusals {
		_, err := Path(t.Context(), r.files.save(t), r.opts)
		if err == nil || slices.ContainsFunc(r.want, func(part string) bool { return !strings.Contains(err.Error(), part) }) {
			t.Errorf("%s: got %v, want %q", r.name, err, r.want)
		}
	}
}

func csv(content string) files { return files{"t.csv": content} }

func columns(role, header string) Options { return Options{Columns: map[string]string{role: header}} }

func TestRowsWithoutAnID(t *testing.T) {
	grouped := csv("id,term,lay,lang\n1,Gout,sore toe,fr\n,,bad foot,\n")
	answered := csv("question,answer\nGout?,Rest\n,Ice\n")
	checkRefused(t, []refusal{
		{"a lay term alone", grouped, Options{}, []string{"t.csv:3:", `under "Gout"`, "--empty-id above", "--empty-id alone"}},
		{"no column of ids", csv("term,lay\nGout,sore toe\n,bad foot\n"), Options{}, []string{"t.csv:3:", "--empty-id"}},
		{"a row for each term", csv("id,term\n1,Gout\n,Podagra\n"), Options{}, []string{"t.csv:3:", "--empty-id"}},
		{"an answer alone", answered, Options{}, []string{"t.csv:3:", "--empty-id above"}},
	})
	check(t, []statement{
		{"go on with the row above", grouped, Options{EmptyID: sheet.Above},
			"1: Gout <professional preferred @fr> / bad foot <consumer @fr> / sore toe <consumer preferred @fr>"},
		{"stand alone", grouped, Options{EmptyID: sheet.Alone}, `
			1: Gout <professional preferred @fr> / sore toe <consumer preferred @fr>
			t:bad foot: bad foot <consumer preferred>`},
		{"leave the name to the first row", csv("id,term\n1,Podagra\n,Gout\n"), Options{EmptyID: sheet.Above}, "1: Gout / Podagra <preferred>"},
		{"a repeated term goes on, and another starts a class", csv("id,term,lay\n1,Gout,toe\n,gout,foot\n,Itch,\n"), Options{}, `
			1: Gout <professional preferred> / foot <consumer> / gout <professional> / toe <consumer preferred>
			t:itch: Itch <professional preferred>`},
	})
	for want, r := range map[string]Result{
		"by place": readOne(t, answered.save(t), Options{EmptyID: sheet.Above}),
		"by id":    readOne(t, csv("id,question,answer\n1,Gout?,Rest\n1,,Ice\n").save(t), Options{}),
	} {
		if f := r.Facts; len(f.Questions) != 1 || len(f.Answers) != 2 || f.Answers[0].Question != f.Answers[1].Question {
			t.Errorf("%s: got %s, want a question with two answers", want, describe(r))
		}
	}
}

func TestListsOfTerms(t *testing.T) {
	commas := csv("id,term,lay\n1,Pyrexia,\"fever, heat; high temperature\"\n")
	checkRefused(t, []refusal{
		{"commas", commas, Options{}, []string{"t.csv:2:", `"fever, heat"`, `--separators ";," if it is a list`, `--separators ";" if it is one`}},
		{"a semicolon without a space", csv("term,synonyms\nGout,podagra;toe\n"), Options{}, []string{"t.csv:2:", `--separators ";" if it is a list`}},
	})
	check(t, []statement{
		{"a semicolon separates, but not in brackets", csv("id,term,synonyms\n1,CML,\"t(9; 22) leukemia; 1,25-diol (a, b);\"\n"), Options{},
			"1: 1,25-diol (a, b) / CML <preferred> / t(9; 22) leukemia"},
		{"nor in an entity", csv("id,term,synonyms\n1,A,b &amp; c\n"), Options{}, "1: A <preferred> / b &amp; c"},
		{"commas, if asked", commas, Options{Separators: ";,"},
			"1: Pyrexia <professional preferred> / fever <consumer preferred> / heat <consumer> / high temperature <consumer>"},
		{"nothing but bars, if asked", commas, Options{Separators: "|"}, "1: Pyrexia <professional preferred> / fever, heat; high temperature <consumer preferred>"},
		{"a table of bars keeps its commas", csv("id,term,synonyms\n1,A,b|c\n2,D,\"e, f\"\n"), Options{}, "1: A <preferred> / b / c\n2: D <preferred> / e, f"},
		{"a comma inverts or qualifies", csv("id,term,synonyms\n1,Portal hypertension,\"Hypertension, Portal\"\n2,T2DM,\"Diabetes, type 2\"\n"), Options{},
			"1: Hypertension, Portal / Portal hypertension <preferred>\n2: Diabetes, type 2 / T2DM <preferred>"},
		{"so does an array", files{"t.jsonl": `{"id": 1, "term": "A", "synonyms": ["b, c; d"]}`}, Options{}, "1: A <preferred> / b, c; d"},
		{"NA in several cells is a gap", csv("id,term,lay\n1,Gout,NA\n2,Itch,NA\n3,NA,NULL\n"), Options{}, `
			1: Gout <professional preferred>
			2: Itch <professional preferred>
			3: NA <professional preferred>
			skipped 3 cells such as NA or NULL, read as empty`},
		{"a column of abbreviations", csv("id,term,abbreviation\n1,Dyspnea,SOB\n2,MI,yes\n"), Options{},
			"1: Dyspnea <preferred> / SOB <abbreviation>\n2: MI <preferred abbreviation>"},
	})
}

func TestAnIDUsedTwice(t *testing.T) {
	twice := csv("id,term,lay\n1,Gout,toe\n2,Itch,\n1,Stroke,\n")
	var long strings.Builder
	for id := range 30 {
		fmt.Fprintf(&long, "%d,term %[1]d\n", id)
	}
	checkRefused(t, []refusal{
		{"apart", twice, Options{}, []string{"t.csv:4:", `line 2 has it for "Gout"`, "--row-per-term"}},
		{"in the next row", csv("id,term,lay\n1,Gout,toe\n1,Stroke,\n"), Options{}, []string{"t.csv:3:"}},
		{"in two tables that were joined", csv("id,term,lay\n1,a,\n2,b,\n3,c,\n1,d,\n2,e,\n3,f,\n"), Options{}, []string{"t.csv:5:"}},
		{"once in a short list", csv("id,term\n1,a\n2,b\n2,c\n3,d\n4,e\n"), Options{}, []string{"t.csv:4:"}},
		{"once in a long list", csv("id,term\n" + long.String() + "29,Gout\n"), Options{}, []string{"t.csv:32:"}},
	})
	check(t, []statement{
		{"on purpose", twice, Options{RowPerTerm: true},
			"1: Gout <professional preferred> / Stroke <professional preferred> / toe <consumer preferred>\n2: Itch <professional preferred>"},
		{"a row for each term", csv("id,term\n1,Gout\n1,Podagra\n"), Options{}, "1: Gout <preferred> / Podagra <preferred>"},
		{"as a rule, in any order", csv("id,term\n1,a\n2,b\n1,c\n2,d\n"), Options{}, "1: a <preferred> / c <preferred>\n2: b <preferred> / d <preferred>"},
		{"with the synonyms marked", csv("id,term,tty\n1,Gout,SY\n2,Itch,PT\n1,Podagra,PT\n"), Options{}, "1: Gout / Podagra <preferred>\n2: Itch <preferred>"},
		{"with the name marked", csv("id,term,preferred\n1,Gout,\n2,Itch,\n1,Podagra,yes\n"), Options{}, "1: Gout / Podagra <preferred>\n2: Itch <preferred>"},
		{"in two languages", csv("id,term,synonyms,lang\n1,Gout,,en\n1,Gota,,es\n"), Options{}, "1: Gota <preferred @es> / Gout <preferred>"},
		{"with a name in common", csv("id,term,synonyms\n1,Gout,toe\n1,Podagra,toe\n"), Options{}, "1: Gout <preferred> / Podagra <preferred> / toe"},
	})
}

func TestAColumnOfIDsStatusOrParentsIsReadOrRefused(t *testing.T) {
	noted := csv("id,term,note\n1,Gout,\n2,Dropsy,Obsolete\n")
	checkRefused(t, []refusal{
		{"a word of status", noted, Options{}, []string{"t.csv:3:", `--column status="note"`, `--column ignore="note"`}},
		{"a header of status", csv("id,term,rowActive\n1,Gout,1\n2,Dropsy,0\n"), Options{}, []string{"t.csv:3:", `--column active="rowActive"`}},
		{"an unknown status", csv("id,term,status\n1,Gout,D\n"), Options{}, []string{`t.csv:2: found the status "D"`, "--column ignore="}},
		{"a gap that may mean active", csv("id,term,active\n1,Gout,\n2,Dropsy,no\n"), Options{}, []string{"t.csv:2:", "says no on line 3"}},
		{"a short header of parents", csv("id,term,pid\n1,Pain,\n2,Ache,1\n"), Options{}, []string{"t.csv:3:", `--column parent="pid"`}},
		{"a header of parents", csv("id,term,Parent no\n1,Pain,\n2,Ache,1\n"), Options{}, []string{"t.csv:3:", `--column parent="Parent no"`}},
		{"other rows' ids", csv("id,term,under\nX:1,Pain,\nX:2,Ache,X:1\n"), Options{}, []string{"t.csv:3:", `--column parent="under"`}},
		{"two headers of ids", csv("our id,their id,term\n1,2,Gout\n"), Options{}, []string{`--column id="our id"`}},
		{"cells like ids", csv("ref,term\nX:1,Gout\nX:2,Itch\n"), Options{}, []string{`--column id="ref"`}},
		{"the ids of concepts beside those of rows", csv("id,conceptId,term\n1,7,Gout\n2,7,Podagra\n"), Options{}, []string{`--column id="conceptId"`}},
		{"likely ids that repeat", csv("Ward code,term\n1,Gout\n1,Itch\n"), Options{}, []string{"t.csv:3:", `--column ignore="Ward code"`, "--row-per-term"}},
		{"ids under cui", csv("cui,term\n17,Gout\n17,Podagra\n"), Options{}, []string{"--column id="}},
		{"a parent's name that fits several rows", csv("id,term,parent\n1,Ache,\n2,Ache,\n3,Itch,ache\n"), Options{}, []string{`t.csv:4: found the parent "ache"`}},
		{"threads", csv("id,topic_id,body\n1,7,a\n2,7,b\n"), Options{}, []string{"t.csv:3:", `--column thread="topic_id"`}},
	})
	check(t, []statement{
		{"read", noted, columns("status", "note"), "1: Gout <preferred>\nskipped 1 obsolete rows"},
		{"left out", noted, columns("ignore", "Note"), "1: Gout <preferred>\n2: Dropsy <preferred>"},
		{"work in progress is live", csv("id,term,status\n1,Gout,draft\n2,Itch,In review\n"), Options{}, "1: Gout <preferred>\n2: Itch <preferred>"},
		{"a classification's codes are no ids", csv("term,synonyms,ICD code\nGout,,M10\nTophus,,M10\n"), Options{},
			"t:gout: Gout <preferred>\nt:tophus: Tophus <preferred>\nskipped 1 unknown columns, which --column can name: \"ICD code\""},
		{"the one header of ids", csv("Drug ID,term\nD1,Aspirin\n"), Options{}, "D1: Aspirin <preferred>"},
		{"a retired term is hidden, and a retired id leads on", csv("id,term,active,replaced by\n1,Edema,1,\n1,Dropsy,0,\n2,Hydrops,0,1\n"), Options{},
			"1: Dropsy <hidden> / Edema <preferred>; alias 2\nskipped 1 obsolete rows"},
	})
}

func TestATableCitesCodesAndDefinesForPatients(t *testing.T) {
	got := readOne(t, csv("id,term,group,lay definition,xrefs,broad match,ICD-10-CM,SNOMED ID\n"+
		"1,Gout,Disorders,A sore joint.,\"MSH:D006073, UMLS:C0018099\",X:1,M109; M10.0,90560007.0\n").save(t), Options{}).Facts.Classes[0]
	xrefs := []graph.Xref{
		{Code: "ICD10CM:M10.0", Relation: graph.Cited}, {Code: "ICD10CM:M10.9", Relation: graph.Cited}, {Code: "MESH:D006073", Relation: graph.Cited},
		{Code: "SNOMEDCT:90560007", Relation: graph.Cited}, {Code: "X:1", Relation: graph.BroadMatch},
	}
	lay := []graph.Definition{{Text: "A sore joint.", Lang: graph.English, Register: graph.Consumer}}
	if got.Group != "DISO" || !slices.Equal(got.Xrefs, xrefs) || !slices.Equal(got.Definitions, lay) || !slices.Equal(got.CUIs, []string{"C0018099"}) {
		t.Errorf("got %+v", got)
	}
}

// workbook has a worksheet for each name, with a cell for each field. A cell that starts with "=" is a formula.
func workbook(t *testing.T, sheets map[string]string) files {
	t.Helper()
	file := excelize.NewFile()
	defer file.Close()
	var errs []error
	for name, text := range sheets {
		_, err := file.NewSheet(name)
		errs = append(errs, err)
		for row, line := range strings.Split(text, "\n") {
			for column, value := range strings.Split(line, ",") {
				cell, set := fmt.Sprintf("%c%d", 'A'+column, row+1), file.SetCellStr
				if strings.HasPrefix(value, "=") {
					set = func(sheet, cell, formula string) error { return file.SetCellFormula(sheet, cell, formula[1:]) }
				}
				errs = append(errs, set(name, cell, value))
			}
		}
	}
	var saved strings.Builder
	if err := cmp.Or(errors.Join(errs...), file.Write(&saved)); err != nil {
		t.Fatal(err)
	}
	return files{"t.xlsx": saved.String()}
}

func TestAWorkbookLosesNoCellOrWorksheet(t *testing.T) {
	two := workbook(t, map[string]string{"A-M": "id,term\n1,Gout", "N-Z": "term,id\nRash,2", "Notes": "name,description\nid,Our own"})
	checkRefused(t, []refusal{
		{"a formula without its value", workbook(t, map[string]string{"S": "id,term,lay\n1,Gout,=LOWER(B2)"}), Options{}, []string{"t.xlsx:2:", "formula without its value in cell C2"}},
		{"two tables", two, Options{}, []string{`"A-M"`, `"N-Z"`, "--sheet"}},
		{"an absent worksheet", two, Options{Sheets: []string{"Old"}}, []string{`want one named "Old"`}},
	})
	check(t, []statement{
		{"the chosen worksheets", two, Options{Sheets: []string{"a-m", "N-Z"}}, "1: Gout <preferred>\n2: Rash <preferred>"},
		{"a formula in a column that is not read", workbook(t, map[string]string{"S": "id,term,size\n1,Gout,=LEN(B2)"}), Options{},
			"1: Gout <preferred>\nskipped 1 unknown columns, which --column can name: \"size\""},
	})
}

func TestThreads(t *testing.T) {
	const two = "question 1; body a\nquestion 3; body c\nanswer 2; to 1; body b\nanswer 4; to 3; body d"
	firstRows := csv("id,thread,body\n1,T1,a\n2,,b\n3,T2,c\n4,,d\n")
	checkRefused(t, []refusal{{"named on first rows only", firstRows, Options{}, []string{"t.csv:3:", "--empty-id above"}}})
	check(t, []statement{
		{"named on first rows only", firstRows, Options{EmptyID: sheet.Above}, two},
		{"by Reddit's parents", csv("id,parent_id,body\n1,,a\n2,t3_1,b\n3,,c\n4,t3_3,d\n"), Options{}, two},
		{"a column of questions has no replies", csv("id,question,conversation id\n1,a,7\n2,b,7\n"), Options{},
			"question 1; subject a\nquestion 2; subject b\nskipped 1 unknown columns, which --column can name: \"conversation id\""},
		{"numbered apart from posts", csv("post id,thread id,body\n1,1,a\n2,1,b\n3,2,c\n4,2,d\n"), Options{}, two},
		{"named by their first post", csv("post id,thread id,body\n4,3,d\n1,1,a\n2,1,b\n3,3,c\n"), Options{}, two},
		{"with ids that are no post's, newest first", csv("id,thread,body\n4,T2,d\n3,T2,c\n2,T1,b\n1,T1,a\n"), Options{}, two},
		{"beside parents", csv("id,thread,parent,body\n1,7,,a\n2,7,,b\n3,8,,c\n4,8,99,d\n"), Options{}, two},
		{"under a chosen header", csv("id,topic_id,body\n1,7,a\n2,7,b\n3,8,c\n4,8,d\n"), columns("thread", "topic_id"), two},
		{"started by the earliest post", csv("id,thread,body,date\n1,T,b,2024-02-01\n2,T,a,2024-01-01\n"), Options{},
			"question 2; body a; on 2024-01-01\nanswer 1; to 2; body b; on 2024-02-01"},
		{"no reply takes the place of a missing question", csv("id,question id,body\n1,,a\n2,1,b\n3,9,c\n"), Options{},
			"question 1; body a\nanswer 2; to 1; body b\nanswer 3; body c\nskipped 1 answers kept without their question"},
		{"nor of a deleted one", csv("id,thread,body,deleted\n1,T,a,yes\n2,T,b,\n"), Options{},
			"answer 2; body b\nskipped 1 answers kept without their question\nskipped 1 deleted posts"},
	})
}
