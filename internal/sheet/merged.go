package sheet

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/xuri/excelize/v2"
)

// maxMerges bounds a workbook's merged ranges, since excelize compares each with every other.
const maxMerges = 50_000

// countMerges looks at the bytes, because asking excelize parses each worksheet once more.
func countMerges(file *excelize.File) (n int) {
	for _, part := range file.Pkg.Range {
		content, _ := part.([]byte)
		n += bytes.Count(content, []byte("mergeCell ref="))
	}
	return n
}

// fillMerged repeats a merged cell in the rows that it spans. A workbook stores it only in the first.
func fillMerged(file *excelize.File, worksheet string, records []record) error {
	ranges, err := file.GetMergeCells(worksheet, true)
	if err != nil {
		return err
	}
	for _, merged := range ranges {
		column, top, errTop := excelize.CellNameToCoordinates(merged.GetStartAxis())
		_, bottom, errBottom := excelize.CellNameToCoordinates(merged.GetEndAxis())
		if err := cmp.Or(errTop, errBottom); err != nil {
			return err
		}
		first, found := slices.BinarySearchFunc(records, top, func(r record, line int) int { return r.line - line })
		if !found || column > len(records[first].cells) {
			continue
		}
		for i := first + 1; i < len(records) && records[i].line <= bottom; i++ {
			below := &records[i]
			below.cells = append(below.cells, make([]string, max(0, column-len(below.cells)))...)
			below.cells[column-1] = records[first].cells[column-1]
		}
	}
	return nil
}
