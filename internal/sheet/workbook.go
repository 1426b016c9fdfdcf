package sheet

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"healthlex/internal/input"
)

// MaxWorkbookBytes is the most that an XLSX file may unpack to, since it is read in memory.
const MaxWorkbookBytes = 1 << 30

// workbook is the visible, non-empty worksheets of an XLSX file.
type workbook struct {
	sheets []worksheet
	// chosen is true once the user's choice is all that sheets holds.
	chosen bool
}

type worksheet struct {
	name    string
	records []record
	header  header
}

func newWorkbook(r io.Reader) (*workbook, error) {
	content, err := io.ReadAll(r)
	if err == nil {
		err = input.ForeignZip(content)
	}
	if err != nil {
		return nil, err
	}
	file, err := excelize.OpenReader(bytes.NewReader(content), excelize.Options{UnzipSizeLimit: MaxWorkbookBytes, UnzipXMLSizeLimit: MaxWorkbookBytes})
	if err != nil {
		return nil, fmt.Errorf("cannot read it as an XLSX workbook: %w", err)
	}
	defer file.Close()
	if file.SheetCount == 0 {
		return nil, errors.New("found no worksheet: save the table as XLSX or CSV")
	}
	merges := countMerges(file)
	if merges > maxMerges {
		return nil, fmt.Errorf("found %d merged ranges, and the limit is %d: unmerge them, and repeat the value in each row", merges, maxMerges)
	}
	book := &workbook{}
	for _, name := range file.GetSheetList() {
		records, err := readRecords(file, name)
		if err == nil && merges > 0 {
			err = fillMerged(file, name, records)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot read worksheet %q: %w", name, err)
		}
		if len(records) > 0 {
			book.sheets = append(book.sheets, worksheet{name: name, records: records})
		}
	}
	return book, nil
}

func readRecords(file *excelize.File, name string) ([]record, error) {
	visible, err := file.GetSheetVisible(name)
	if err != nil || !visible {
		return nil, err
	}
	properties, err := file.GetWorkbookProps()
	if err != nil {
		return nil, err
	}
	shown, err := file.GetRows(name)
	if err != nil {
		return nil, err
	}
	stored, err := file.GetRows(name, excelize.Options{RawCellValue: true})
	if err == nil {
		err = markUncomputed(file, name, stored)
	}
	if err != nil {
		return nil, err
	}
	var records []record
	for i, cells := range stored {
		for j := range cells {
			if i < len(shown) && j < len(shown[i]) {
				cells[j] = cellText(cells[j], shown[i][j], properties.Date1904 != nil && *properties.Date1904)
			}
			cells[j] = trim(strings.ReplaceAll(cells[j], "\r\n", "\n"))
		}
		if filled(cells) > 0 {
			records = append(records, record{i + 1, cells})
		}
	}
	return records, nil
}

var (
	plainNumber = regexp.MustCompile(`^[0-9.]+$`)
	shownDate   = regexp.MustCompile(`\d[-/:年]\d|\d\.\d+\.\d|\pL{3}[-., ]+\d`)
)

// cellText keeps the zeros that a number is shown with (007, 250.00), but not
// rounding or exponents, and writes a date in ISO form however it is shown.
func cellText(stored, shown string, from1904 bool) string {
	number, err := strconv.ParseFloat(stored, 64)
	if err != nil || stored == shown {
		return stored
	}
	if same, err := strconv.ParseFloat(shown, 64); err == nil && same == number && plainNumber.MatchString(shown) {
		return shown
	}
	if shown == "TRUE" || shown == "FALSE" {
		return shown
	}
	if date, err := excelize.ExcelDateToTime(number, from1904); err == nil && shownDate.MatchString(shown) {
		return strings.TrimSuffix(date.Round(time.Second).Format(time.DateTime), " 00:00:00")
	}
	return stored
}
