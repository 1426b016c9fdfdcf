package main

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"healthlex/graph/store"
	"healthlex/internal/formula"
)

func init() { register("", cypherCommand) }

func cypherCommand(a *app) *cobra.Command {
	var output string
	var write bool
	var parameters []string
	cmd := &cobra.Command{
		Use:   "cypher CYPHER",
		Short: "Run a Cypher statement, read-only unless --write",
		Example: `  healthlex cypher 'MATCH (c:Concept) RETURN count(c)'
  healthlex cypher 'MATCH (:Term {key: $key})-->(c:Concept) RETURN c.name' --param key="swimmer's ear"`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if a.json {
				output = "json"
			}
			show, known := map[string]func(store.Table) error{"table": a.printTable, "csv": a.printCSV, "json": a.printObjects}[output]
			if !known {
				return fmt.Errorf("--output: found %q, want table, csv or json", output)
			}
			values := map[string]any{}
			for _, pair := range parameters {
				name, value, found := strings.Cut(pair, "=")
				if !found {
					return fmt.Errorf("--param: found %q, want NAME=TEXT", pair)
				}
				values[name] = value
			}
			s, err := a.store(cmd.Context())
			if err != nil {
				return err
			}
			table, err := s.Cypher(cmd.Context(), args[0], values, write)
			if errors.Is(err, store.ErrReadOnly) {
				return fmt.Errorf("%w, and cypher is read-only without --write", err)
			}
			if err != nil {
				return err
			}
			return show(table)
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "table", "`form` of the result: table, csv or json")
	cmd.Flags().BoolVar(&write, "write", false, "let the statement write")
	cmd.Flags().StringArrayVar(&parameters, "param", nil, "give $NAME a text value, as `NAME=TEXT`")
	return a.withJSON(cmd)
}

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
		fmt.Fprintln(w, strings.Join(table.Columns, "\t"))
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
