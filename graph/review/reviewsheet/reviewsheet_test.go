package reviewsheet_test

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/review/reviewsheet"
	"healthlex/internal/input"
	"healthlex/internal/sheet"
)

const hostile = `=HYPERLINK("http://a.example")`

// mined has a candidate for each letter that a test's sheet puts in braces for its id.
var mined = map[string]graph.Candidate{
	"a": {Method: "wikipedia", Term: "dry mouth", PairedWith: "Xerostomia", Code: "X:1", Register: graph.Consumer},
	"b": {Method: "embeddings", Term: "Dry mouth", PairedWith: "Xerostomia", Code: "X:1"},
	"c": {Method: "wikipedia", Term: "pink eye", PairedWith: "Conjunctivitis"},
	"d": {Method: "wikipedia", Term: hostile, PairedWith: "Pyrosis", Code: "x:007", Evidence: []graph.Evidence{{Text: "-é, \"a\"\nb"}}},
	"e": {Method: "wikipedia", Term: "MARCH1", PairedWith: "Pyrosis", Code: "x:007"},
}

func class(code, label string) graph.Class {
	return graph.Class{Code: code, Label: label, Synonyms: []graph.Synonym{{Text: label, Lang: graph.English, Register: graph.Professional, Preferred: true}}}
}

func newIndex() *index.Index { return indexOf("abcde") }

func indexOf(letters string) *index.Index {
	run := &graph.Run{Name: "r"}
	for letter := range strings.SplitSeq(letters, "") {
		c := mined[letter]
		c.Lang, c.Kind, c.Score = graph.English, graph.KindSynonym, 1-float64(letter[0]-'a')/10
		run.Candidates = append(run.Candidates, c)
	}
	return index.Build(&graph.Records{
		Sources: []*graph.Facts{{Source: graph.Source{Name: "x"}, Classes: []graph.Class{class("007", "Pyrosis"), class("X:1", "Xerostomia")}}},
		Mined:   graph.Mined{Runs: []*graph.Run{run}},
	})
}

func apply(t *testing.T, ix *index.Index, content string) (*index.Index, reviewsheet.Tally, error) {
	t.Helper()
	return applyAs(t, ix, "tester", false, content)
}

func applyAs(t *testing.T, ix *index.Index, curator string, overrule bool, content string) (*index.Index, reviewsheet.Tally, error) {
	t.Helper()
	for letter := range mined { // b's id is the one that it had before a and b were one candidate
		content = strings.ReplaceAll(content, "{"+letter+"}", slices.Collect(indexOf(letter).Candidates())[0].ID)
	}
	for i, c := range slices.Collect(ix.Candidates()) {
		content = strings.ReplaceAll(content, fmt.Sprintf("{%d}", i), c.ID)
	}
	path := filepath.Join(t.TempDir(), "s")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	var tally reviewsheet.Tally
	sheet, err := reviewsheet.Read(path, input.UTF8)
	if err != nil {
		return ix, tally, err
	}
	next, _, err := sheet.Request(curator, overrule, &tally).Apply(ix, time.Time{})
	return cmp.Or(next, ix), tally, err
}

// standing describes the edits and rejections in force.
func standing(ix *index.Index) string {
	var all []string
	for _, d := range graph.Standing(ix.Log()) {
		if len(d.Edits) == 0 {
			all = append(all, d.Summary)
		}
		for _, e := range d.Edits {
			all = append(all, strings.Join(strings.Fields(fmt.Sprintln(e.Op, e.Synonym.Text, e.Synonym.Register, e.Synonym.Scope,
				strings.Join(e.Concept.Codes, ""), e.Concept.Name, strings.Join(e.Other.Codes, ""))), " "))
		}
	}
	return strings.Join(all, "; ")
}

func TestASheetIsAppliedOnceHoweverOftenItIsImported(t *testing.T) {
	for _, test := range []struct{ name, sheet, want string }{
		{"as mined", "id,decision\n{a},accept\n{c},", "add-synonym dry mouth consumer exact X:1"},
		{"retyped", "My review\n\nID;Decision;Register;Scope\n{a}; Yes ;Professional;BROAD", "add-synonym dry mouth professional broad X:1"},
		{"another concept, by name", "id,decision,concept\n{a},y,pyrosis", "add-synonym dry mouth consumer exact x:007"},
		{"is-a", "id,decision,kind\n{a},accept,IS_A", "add-parent unknown exact dry mouth X:1"},
		{"a new concept", "id,decision,concept\n{c},accept,", "add-synonym pink eye unknown exact Conjunctivitis"},
		{"a rejection", "id,decision\n{c},no", `rejected "pink eye" for "Conjunctivitis"`},
		{"one pair from two miners", "id,decision\n{a},accept\n{b},accept\n{a},accept", "add-synonym dry mouth consumer exact X:1"},
		{"as each miner had it", "id,decision,register\n{a},accept,consumer\n{b},accept,unknown", "add-synonym dry mouth consumer exact X:1"},
		{"a term that became a date", "id,decision,term\n{e},reject,1-Mar", `rejected "MARCH1" for "Pyrosis"`},
	} {
		once, tally, err := apply(t, newIndex(), test.sheet)
		if err != nil || standing(once) != test.want || tally.Accepted+tally.Rejected != 1 {
			t.Errorf("%s: got %q, %+v, %v; want %q", test.name, standing(once), tally, err, test.want)
		}
		if twice, _, err := apply(t, once, test.sheet); err != nil || len(twice.Log()) != len(once.Log()) {
			t.Errorf("%s: a second import gave %v and the log %+v", test.name, err, twice.Log())
		}
	}
}

func TestRowsThatAMergeBringsTogetherStillApplyOnce(t *testing.T) {
	pair := func(kind graph.CandidateKind, term, pairedWith, code string, score float64) graph.Candidate {
		return graph.Candidate{Kind: kind, Term: term, PairedWith: pairedWith, Code: code, Lang: graph.English, Score: score}
	}
	ix := newIndex().WithMined(graph.Mined{Runs: []*graph.Run{{Candidates: []graph.Candidate{
		pair(graph.KindSynonym, "burning", "Pyrosis", "x:007", 0.9), pair(graph.KindSynonym, "burning", "Xerostomia", "X:1", 0.8),
		pair(graph.KindSynonym, "Pyrosis", "Xerostomia", "X:1", 0.7),
	}}}})
	const sheet = "id,decision,register,kind\n{0},accept,consumer,\n{1},accept,professional,\n{2},accept,,merge"
	once, _, _ := apply(t, ix, sheet)
	if twice, _, err := apply(t, once, sheet); err != nil || len(once.Log()) != 3 || len(twice.Log()) != 3 {
		t.Errorf("got %v and the log %+v", err, twice.Log())
	}
}

func TestALaterSheetOverrulesAndUndoes(t *testing.T) {
	ix, _, _ := apply(t, newIndex(), "id,decision\n{a},accept\n{c},reject\n{e},reject")
	ix, tally, err := apply(t, ix, "id,decision\n{a},reject\n{c},undo\n{d},undo\n{e},")
	want := reviewsheet.Tally{Rejected: 1, Overruled: 1, Undone: 1, Unchanged: 1, Undecided: 1}
	if err != nil || !reflect.DeepEqual(tally, want) || standing(ix) != `rejected "MARCH1" for "Pyrosis"; rejected "dry mouth" for "Xerostomia"` {
		t.Errorf("got %q, %+v, %v", standing(ix), tally, err)
	}
}

func TestASheetReplacesOnlyThoseVerdictsOfOthersThatItShows(t *testing.T) {
	ix, _, _ := apply(t, newIndex(), "id,decision\n{a},accept")
	for _, test := range []struct {
		reviewed string
		overrule bool
		refused  bool
	}{{"", false, true}, {"rejected by tester on 0001-01-01", false, true}, {"accepted by tester on 0001-01-01", false, false}, {"", true, false}} {
		_, _, err := applyAs(t, ix, "other", test.overrule, "id,decision,reviewed\n{a},reject,"+test.reviewed)
		if refused := strings.Contains(fmt.Sprint(err), `tester has accepted "dry mouth"`); refused != test.refused || !refused && err != nil {
			t.Errorf("%+v: got %v", test, err)
		}
	}
}

func TestASheetIsOneActAndSaysWhatItCoins(t *testing.T) {
	ix := newIndex().WithMined(graph.Mined{Runs: []*graph.Run{{Candidates: []graph.Candidate{
		{Kind: graph.KindAbbreviation, Term: "GERD", PairedWith: "reflux disease", Lang: graph.English, Score: 0.9},
		{Kind: graph.KindSynonym, Term: "pyrosis", PairedWith: "fire making", Lang: graph.English, Score: 0.8},
	}}}})
	if _, _, err := apply(t, ix, "id,decision\n{1},accept"); !strings.Contains(fmt.Sprint(err), "already a term of Pyrosis") {
		t.Errorf("a duplicate gave %v", err)
	}
	ix, tally, err := apply(t, ix, "id,decision,concept\n{0},accept,\n{1},accept,New")
	if err != nil || !slices.Equal(tally.Coined, []string{"reflux disease", "fire making"}) || len(ix.ActOf(ix.Decision(2))) != 2 {
		t.Errorf("got %+v, %v and the log %+v", tally, err, ix.Log())
	}
}

func TestABadRowChangesNothing(t *testing.T) {
	const good = "id,decision,term,concept,register,kind\n{a},accept,,,,\n"
	for _, test := range []struct{ row, want string }{
		{"{c},x,,,,", `s:3: found decision "x"`},
		{"{c},accept,,,slang,", `s:3: found register "slang"`},
		{"{c},accept,,,,cousin", `s:3: found kind "cousin"`},
		{"{c},accept,,X:9,,", `s:3: found concept "X:9"`},
		{"{c},accept,red eye,,,", "terms cannot be edited"},
		{"{c},accept,,,,merge", "must each name one concept"},
		{"c0,reject,,,,", `no candidate has the id "c0"`},
		{",accept,tummy,,,", "without an id"},
		{"{b},reject,,,,", "s:3: row 2 decides the same pair in another way"},
		{"{b},accept,,,professional,", "s:3: row 2 decides the same pair in another way"},
	} {
		if ix, _, err := apply(t, newIndex(), good+test.row); err == nil || !strings.Contains(err.Error(), test.want) || len(ix.Log()) > 0 {
			t.Errorf("%s gave %v and %d decisions, want %q", test.row, err, len(ix.Log()), test.want)
		}
	}
}

func export(t *testing.T, kind sheet.Kind, ix *index.Index) *bytes.Buffer {
	t.Helper()
	var file bytes.Buffer
	if err := reviewsheet.Write(&file, kind, ix, slices.Collect(ix.Candidates())); err != nil {
		t.Fatal(err)
	}
	return &file
}

func TestCSVKeepsFormulasAsTextAndShowsWhatWasDecided(t *testing.T) {
	ix, _, _ := apply(t, newIndex(), "id,decision,concept,scope\n{a},accept,x:007,broad")
	csv := export(t, sheet.CSV, ix).String()
	for _, want := range []string{"\ufeffdecision,term,", `,"'=HYPERLINK(`, `"'-é, ""a""`, ",dry mouth,Xerostomia,x:007,Pyrosis,consumer,synonym,broad,", "accepted by tester"} {
		if !strings.Contains(csv, want) {
			t.Errorf("%q is not in\n%s", want, csv)
		}
	}
	if after, tally, err := apply(t, ix, csv); err != nil || tally.Undecided != len(mined)-1 || len(after.Log()) != 1 {
		t.Errorf("an untouched sheet gave %+v, %v", tally, err)
	}
	after, _, err := apply(t, ix, strings.Replace(csv, "\n,\"'=", "\naccept,\"'=", 1))
	if err != nil || !strings.HasSuffix(standing(after), "add-synonym "+hostile+" unknown exact x:007") {
		t.Errorf("got %q, %v", standing(after), err)
	}
}

func TestXLSXKeepsFormulasAsText(t *testing.T) {
	book, err := excelize.OpenReader(export(t, sheet.XLSX, newIndex()))
	if err != nil {
		t.Fatal(err)
	}
	value, _ := book.GetCellValue("candidates", "B4")
	if formula, _ := book.GetCellFormula("candidates", "B4"); value != hostile || formula != "" {
		t.Errorf("got the value %q and the formula %q", value, formula)
	}
	if err := book.SetCellStr("candidates", "A4", "accept"); err != nil {
		t.Fatal(err)
	}
	saved, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	if ix, _, err := apply(t, newIndex(), saved.String()); err != nil || standing(ix) != "add-synonym "+hostile+" unknown exact x:007" {
		t.Errorf("got %q, %v", standing(ix), err)
	}
}

func ExampleWrite() {
	ix := newIndex()
	var file strings.Builder
	if err := reviewsheet.Write(&file, sheet.CSV, ix, slices.Collect(ix.Candidates())[:1]); err != nil {
		panic(err)
	}
	fmt.Printf("%.64s\n", strings.Split(file.String(), "\n")[1])
	// Output: ,dry mouth,Xerostomia,X:1,Xerostomia,consumer,synonym,exact,1.00
}

func TestAScoreOfZeroIsWrittenAndAMissingConfidenceIsNot(t *testing.T) {
	run := &graph.Run{Name: "r", Candidates: []graph.Candidate{{Method: "wikipedia", Kind: graph.KindSynonym, Term: "pink eye", PairedWith: "Conjunctivitis"}}}
	csv := export(t, sheet.CSV, index.Build(&graph.Records{Mined: graph.Mined{Runs: []*graph.Run{run}}})).String()
	if !strings.Contains(csv, ",exact,0.000,,") {
		t.Errorf("got\n%s", csv)
	}
}
