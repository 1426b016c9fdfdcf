package sheet

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"
)

var twoColumns = []Column{{Name: "a", Required: true}, {Name: "b"}}

func cellsOf(table string) (cells []string, err error) {
	for row, err := range Read(strings.NewReader(table), twoColumns...) {
		if err != nil {
			return nil, err
		}
		row = row.Unescaped()
		cells = append(cells, row.Get("a"), row.Get("b"))
	}
	return cells, nil
}

func TestRows(t *testing.T) {
	for _, c := range []struct{ name, table, want string }{
		{"a quoted cell holds separators, quotes and lines", "a,b\n\"x,\"\"\n\ny\",z\n", `["x,\"\n\ny" "z"]`},
		{"a quote within a cell is text", "a,b\n6\" nail,\"x\" y\n", `["6\" nail" "\"x\" y"]`},
		{"bare quotes in two cells of TSV are no pair", "a\tb\n\"x\ty\"\n", `["\"x" "y\""]`},
		{"a short row ends in empty cells", "a,b\nx\ny,z,,\n", `["x" "" "y" "z"]`},
		{"the header may stand under a title", "Report; 2026\n# note\nB;A\n1,5;2\n", `["2" "1,5"]`},
		{"JSON keeps numbers as written", `[{"A": 1.50, "b": true}, {"a": ["x", "y"]}]`, `["1.50" "true" "x|y" ""]`},
		{"Markdown has no quotes, and may escape a bar", "a | b\n-|-\n\"x | y \\| z\"\n", `["\"x" "y | z\""]`},
		{"one column of Markdown, between prose", "# A\n\nIntro\n\n| a |\n|:-:|\n| x |\n\nThe end\n", `["x" ""]`},
		{"a row of dashes is a rule, but a dash is a cell", "a,b\n---,---\n-,+\n", `["-" "+"]`},
		{"a formula that keeps zeros is its text", "a,b\n=\"007\",\"=\"\"08\"\"\"\n", `["007" "08"]`},
		{"a spreadsheet's error is empty, and NA is text", "a,b\n#N/A,NA\n", `["" "NA"]`},
		{"a quote left open is refused", "a,b\n\"x,y\nz,\"w\"\nv,u\n", "line 2: found a quote that is not closed"},
		{"a repeated column is refused", "a,b,A\n1,2,3\n", `line 1: found two columns named "a"`},
		{"nested JSON is refused", "{\"a\": 1}\n{\"a\": {}}", `line 2: found nested JSON under "a"`},
	} {
		cells, err := cellsOf(c.table)
		got := fmt.Sprintf("%q", cells)
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestAWorkbookGivesNumbersAndDatesAsTheirOwnerMeansThem(t *testing.T) {
	file := excelize.NewFile()
	defer file.Close()
	padded := "000"
	style, err := file.NewStyle(&excelize.Style{CustomNumFmt: &padded})
	for _, err := range []error{
		err,
		file.SetSheetRow("Sheet1", "A1", &[]string{"a", "b"}),
		file.SetCellInt("Sheet1", "A2", 7), file.SetCellStyle("Sheet1", "A2", "A2", style),
		file.SetCellValue("Sheet1", "B2", time.Date(2024, 2, 1, 0, 0, 0, 0, time.UTC)),
		file.SetCellInt("Sheet1", "A3", 900000000000207), file.SetCellBool("Sheet1", "B3", true),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	saved, err := file.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	got, err := cellsOf(saved.String())
	if want := []string{"007", "2024-02-01", "900000000000207", "TRUE"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v, want %q", got, err, want)
	}
}

func TestAMergedCellStandsInEachOfItsRows(t *testing.T) {
	file := excelize.NewFile()
	defer file.Close()
	for i, row := range [][]string{{"Our terms"}, {"b", "a"}, {"x", "Gout"}, {"y"}, {}, {"z"}} {
		if err := file.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row); err != nil {
			t.Fatal(err)
		}
	}
	var saved strings.Builder
	if err := errors.Join(file.MergeCell("Sheet1", "A1", "B1"), file.MergeCell("Sheet1", "B3", "B5"), file.Write(&saved)); err != nil {
		t.Fatal(err)
	}
	got, err := cellsOf(saved.String())
	if want := []string{"Gout", "x", "Gout", "y", "", "z"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v, want %q", got, err, want)
	}
}

func TestAnIDThatASpreadsheetRoundedIsRefused(t *testing.T) {
	for id, refused := range map[string]bool{"9E+17": true, "4,47562E+11": true, "1E50": false, "CD4+": false} {
		for _, err := range Read(strings.NewReader("a;b\n"+id+";x\n"), Column{Name: "a", Holds: IDs}) {
			if refused != (err != nil) {
				t.Errorf("%s gave %v", id, err)
			}
		}
	}
}

func TestAWrittenWorkbookHoldsTextAndNoFormula(t *testing.T) {
	var saved bytes.Buffer
	if err := Write(&saved, XLSX, slices.Values([][]string{{"=1+1", "007"}})); err != nil {
		t.Fatal(err)
	}
	file, err := excelize.OpenReader(&saved)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	for cell, want := range map[string]string{"A1": "=1+1", "B1": "007"} {
		text, _ := file.GetCellValue("Sheet1", cell)
		if kind, _ := file.GetCellType("Sheet1", cell); text != want || kind != excelize.CellTypeInlineString {
			t.Errorf("%s holds %q of type %v, want the text %q", cell, text, kind, want)
		}
	}
}

func TestADateIsReadInAnySpellingThatLeavesNoDoubt(t *testing.T) {
	for want, spellings := range map[string][]string{
		"2024-03-25 00:00:00": {"2024-03-25", "2024/3/25", "25.03.2024", "3/25/24", "25-Mar-24", "Monday, March 25th, 2024", "2024年3月25日", "20240325", "45376"},
		"2024-03-25 14:05:00": {"2024-03-25T15:05:00+01:00", "2024-03-25 14:05", "3/25/2024 2:05 PM", "25 March 2024 at 09:05 -0500", "1711375500", "1711375500000"},
		"refused":             {"01/02/2024", "soon", "2024-02-30", "2024-03-25 25:00", "2024"},
	} {
		for _, text := range spellings {
			got := "refused"
			var dates Dates
			refusal := dates.Add(Row{columns: twoColumns, cells: []string{text}}, "a")
			if times, err := dates.Times(); err == nil && refusal == nil {
				got = times[0].Format(time.DateTime)
			}
			if got != want {
				t.Errorf("%q gave %s, want %s", text, got, want)
			}
		}
	}
}

func FuzzWrittenCellsComeBack(f *testing.F) {
	f.Add(`"wet`, "=x")
	f.Add("a,b;c|d", "'=one\n\n\"two\"")
	f.Fuzz(func(t *testing.T, a, b string) {
		if a == "" || a == "a" || a != trim(a) || b != trim(b) || isFailure(a) || isFailure(b) || !utf8.ValidString(a+" "+b) || strings.ContainsAny(a+b, "\x00\r\t") {
			t.Skip("reading trims cells, empties errors, and refuses what is not text")
		}
		for _, kind := range []Kind{CSV, TSV} {
			var saved strings.Builder
			if err := Write(&saved, kind, slices.Values([][]string{{"a", "b", "c"}, {a, b, "end"}})); err != nil {
				t.Fatal(err)
			}
			if got, err := cellsOf(saved.String()); err != nil || !slices.Equal(got, []string{a, b}) {
				t.Errorf("%q came back as %q, %v", &saved, got, err)
			}
		}
	})
}

func ExampleRead() {
	table := "Our terms\nTerm;Lay terms\nXerostomia;dry mouth | cotton mouth\n"
	for row, err := range Read(strings.NewReader(table), Column{Name: "term", Required: true}, Column{Name: "lay", Aliases: []string{"lay terms"}}) {
		fmt.Printf("%d %s %q %v\n", row.Line, row.Get("term"), row.List("lay"), err)
	}
	// Output: 3 Xerostomia ["dry mouth" "cotton mouth"] <nil>
}
