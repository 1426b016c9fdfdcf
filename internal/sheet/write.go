package sheet

import (
	"encoding/csv"
	"fmt"
	"io"
	"iter"

	"github.com/xuri/excelize/v2"

	"healthlex/internal/formula"
)

// Kind is a way of saving a table, spelt as its extension.
type Kind string

// The kinds that can be written.
const (
	CSV  Kind = "csv"
	TSV  Kind = "tsv"
	XLSX Kind = "xlsx"
)

// Write saves rows, the header first, so that a spreadsheet program computes no
// cell and Row.Unescaped gives each one back.
func Write(w io.Writer, kind Kind, rows iter.Seq[[]string]) error {
	if kind == XLSX {
		return writeWorkbook(w, rows)
	}
	out := csv.NewWriter(w)
	if kind == TSV {
		out.Comma = '\t'
	}
	var escaped []string
	for row := range rows {
		escaped = escaped[:0]
		for _, cell := range row {
			escaped = append(escaped, formula.Escape(cell))
		}
		if err := out.Write(escaped); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// textFormat is the built-in number format "@", under which 007 stays text when it is edited.
const textFormat = 49

func writeWorkbook(w io.Writer, rows iter.Seq[[]string]) error {
	file := excelize.NewFile()
	defer file.Close()
	style, err := file.NewStyle(&excelize.Style{NumFmt: textFormat})
	if err != nil {
		return err
	}
	stream, err := file.NewStreamWriter(file.GetSheetName(0))
	if err != nil {
		return err
	}
	if err := stream.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}); err != nil {
		return err
	}
	number := 0
	for row := range rows {
		if number++; number > excelize.TotalRows {
			return fmt.Errorf("a worksheet holds at most %d rows: write CSV or TSV", excelize.TotalRows)
		}
		if err := stream.SetRow(fmt.Sprint("A", number), textCells(row, style)); err != nil {
			return err
		}
	}
	if err := stream.Flush(); err != nil {
		return err
	}
	return file.Write(w)
}

// textCells escapes only what looks escaped, since a workbook never computes a cell of text.
func textCells(row []string, style int) []any {
	cells := make([]any, len(row))
	for i, text := range row {
		if formula.Unescape(text) != text {
			text = formula.Escape(text)
		}
		if text != "" {
			cells[i] = excelize.Cell{StyleID: style, Value: text}
		}
	}
	return cells
}
