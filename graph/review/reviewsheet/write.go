package reviewsheet

import (
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/xuri/excelize/v2"

	"healthlex/graph/index"
	"healthlex/internal/sheet"
)

// Write saves a row for each candidate, so that a spreadsheet program computes no cell.
func Write(w io.Writer, kind sheet.Kind, ix *index.Index, candidates []index.Candidate) error {
	if kind == sheet.XLSX {
		return writeWorkbook(w, ix, candidates)
	}
	if _, err := io.WriteString(w, "\ufeff"); err != nil { // the mark by which Excel knows UTF-8
		return err
	}
	return sheet.Write(w, kind, func(yield func([]string) bool) {
		cells := make([]string, len(columns))
		for i, column := range columns {
			cells[i] = column.name
		}
		for row := 0; yield(cells) && row < len(candidates); row++ {
			l := newLine(ix, candidates[row])
			for i, column := range columns {
				cells[i] = column.cell(l)
			}
		}
	})
}

const worksheet = "candidates"

// writeWorkbook shades the editable columns and offers their choices.
func writeWorkbook(w io.Writer, ix *index.Index, candidates []index.Candidate) error {
	if len(candidates) >= excelize.TotalRows {
		return fmt.Errorf("found %d candidates, and a worksheet holds %d: select fewer, or write CSV", len(candidates), excelize.TotalRows-1)
	}
	file := excelize.NewFile()
	defer file.Close()
	if err := prepare(file, len(candidates)+1); err != nil {
		return err
	}
	rows, styles, err := startRows(file)
	if err != nil {
		return err
	}
	cells := make([]any, len(columns))
	for row, c := range candidates {
		l := newLine(ix, c)
		for i, column := range columns {
			cells[i] = column.typed(l, styles[i])
		}
		if err := rows.SetRow("A"+strconv.Itoa(row+2), cells); err != nil {
			return err
		}
	}
	if err := rows.Flush(); err != nil {
		return err
	}
	return file.Write(w)
}

func (c column) typed(l line, style int) excelize.Cell {
	text := c.cell(l)
	if number, err := strconv.ParseFloat(text, 64); c.number && err == nil {
		return excelize.Cell{Value: number}
	}
	return excelize.Cell{StyleID: style, Value: text}
}

// prepare names the worksheet and gives it its filter and lists of choices.
func prepare(file *excelize.File, lastRow int) error {
	letter := func(i int) rune { return 'A' + rune(i) }
	err := errors.Join(
		file.SetSheetName(file.GetSheetName(0), worksheet),
		file.AutoFilter(worksheet, fmt.Sprintf("A1:%c%d", letter(len(columns)-1), lastRow), nil),
	)
	for i, column := range columns {
		if column.choices != nil {
			list := excelize.NewDataValidation(true)
			list.Sqref = fmt.Sprintf("%c2:%[1]c%d", letter(i), max(2, lastRow))
			err = errors.Join(err, list.SetDropList(column.choices), file.AddDataValidation(worksheet, list))
		}
	}
	return err
}

// startRows writes the header, and returns the style of each column's cells.
func startRows(file *excelize.File) (*excelize.StreamWriter, []int, error) {
	const asText = 49 // the built-in number format "@"
	bold, errBold := file.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	plain, errPlain := file.NewStyle(&excelize.Style{NumFmt: asText})
	shaded, errShaded := file.NewStyle(&excelize.Style{NumFmt: asText, Fill: excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{"FFF8DC"}}})
	rows, err := file.NewStreamWriter(worksheet)
	if err = errors.Join(err, errBold, errPlain, errShaded); err != nil {
		return nil, nil, err
	}
	err = rows.SetPanes(&excelize.Panes{Freeze: true, XSplit: 2, YSplit: 1, TopLeftCell: "C2", ActivePane: "bottomRight"})
	header, styles := make([]any, len(columns)), make([]int, len(columns))
	for i, column := range columns {
		if header[i], styles[i] = (excelize.Cell{StyleID: bold, Value: column.name}), plain; column.editable {
			styles[i] = shaded
		}
		err = errors.Join(err, rows.SetColWidth(i+1, i+1, column.width))
	}
	return rows, styles, errors.Join(err, rows.SetRow("A1", header))
}
