package sheet

// A program that writes a workbook stores its formulas without computing them.

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"strings"

	"github.com/xuri/excelize/v2"

	"healthlex/internal/input"
)

// uncomputed, then its name, stands in a cell that has a formula and no value. No text holds a NUL.
const uncomputed = "\x00"

// storedCell is a <c> element of a worksheet.
type storedCell struct {
	Name    string  `xml:"r,attr"`
	Type    string  `xml:"t,attr"`
	Formula *string `xml:"f"`
	Value   *string `xml:"v"`
}

// lacksValue allows for a formula that gives empty text. Where the workbook
// asks to be computed when it is opened, a zero only holds the value's place.
func (c storedCell) lacksValue(stale bool) bool {
	return c.Formula != nil && (c.Value == nil || *c.Value == "" && c.Type != "str" || *c.Value == "0" && stale)
}

// markUncomputed puts the mark in the cells of a worksheet's rows. It reads the
// XML itself, since excelize searches the whole worksheet for each cell's formula.
func markUncomputed(file *excelize.File, worksheet string, rows [][]string) error {
	content, err := worksheetXML(file, worksheet)
	if err != nil || !bytes.Contains(content, []byte("f>")) {
		return err
	}
	calculation, err := file.GetCalcProps()
	if err != nil {
		return err
	}
	stale := calculation.FullCalcOnLoad != nil && *calculation.FullCalcOnLoad
	for decoder := xml.NewDecoder(bytes.NewReader(content)); ; {
		var cell storedCell
		element, err := input.NextElement(decoder)
		if err == nil && element.Name.Local == "c" {
			err = decoder.DecodeElement(&cell, &element)
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if !cell.lacksValue(stale) {
			continue
		}
		column, row, err := excelize.CellNameToCoordinates(cell.Name)
		if err != nil {
			return err
		}
		if row <= len(rows) && column <= len(rows[row-1]) {
			rows[row-1][column-1] = uncomputed + cell.Name
		}
	}
}

func worksheetXML(file *excelize.File, name string) ([]byte, error) {
	part := func(name string) []byte {
		stored, _ := file.Pkg.Load(name)
		content, _ := stored.([]byte)
		return content
	}
	var links struct {
		Relationship []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:"Target,attr"`
		}
	}
	if err := xml.Unmarshal(part("xl/_rels/workbook.xml.rels"), &links); err != nil {
		return nil, err
	}
	for _, worksheet := range file.WorkBook.Sheets.Sheet {
		for _, link := range links.Relationship {
			if worksheet.Name != name || worksheet.ID != link.ID {
				continue
			}
			if fromRoot, ok := strings.CutPrefix(link.Target, "/"); ok {
				return part(fromRoot), nil
			}
			return part(path.Join("xl", link.Target)), nil
		}
	}
	return nil, nil
}
