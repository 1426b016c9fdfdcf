package main

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"healthlex/graph/store"
	"healthlex/internal/formula"
)

// valueText is text as it is, null as nothing, and the rest as JSON.
func valueText(value any) string {
	switch v := value.(type) {
	case nil:
		return ""
	case string:
		return v
	}
	return string(compactJSON(value))
}

// compactJSON cannot fail on the values of a store.Table.
func compactJSON(value any) []byte {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return bytes.TrimSpace(buffer.Bytes())
}

func (a *app) printTable(table store.Table) error {
	if len(table.Columns) == 0 {
		return nil
	}
	return a.report(table, func(w io.Writer) {
		headings := make([]string, len(table.Columns))
		for i, column := range table.Columns { // a column is named by its expression, which may span lines
			headings[i] = cell(column)
		}
		fmt.Fprintln(w, strings.Join(headings, "\t"))
		for _, row := range table.Rows {
			cells := make([]string, len(row))
			for i, value := range row {
				cells[i] = cell(valueText(value))
			}
			fmt.Fprintln(w, strings.Join(cells, "\t"))
		}
	})
}

func (a *app) printCSV(table store.Table) error {
	records := [][]string{table.Columns}
	for _, row := range table.Rows {
		record := make([]string, len(row))
		for i, value := range row {
			record[i] = valueText(value)
			if _, isText := value.(string); isText {
				record[i] = formula.Escape(record[i])
			}
		}
		records = append(records, record)
	}
	return csv.NewWriter(a.stdout).WriteAll(records)
}

// printObjects writes an object a line, with its fields in the statement's order.
func (a *app) printObjects(table store.Table) error {
	objects := make([]string, len(table.Rows))
	for i, row := range table.Rows {
		fields := make([]string, len(row))
		for j, value := range row {
			fields[j] = fmt.Sprintf("%s: %s", compactJSON(table.Columns[j]), compactJSON(value))
		}
		objects[i] = "\n  {" + strings.Join(fields, ", ") + "}"
	}
	_, err := fmt.Fprintf(a.stdout, "[%s\n]\n", strings.Join(objects, ","))
	return err
}
