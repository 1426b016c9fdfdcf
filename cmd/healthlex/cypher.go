package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"healthlex/graph/store"
)

func init() { register("", cypherCommand) }

func cypherCommand(a *app) *cobra.Command {
	var output string
	var write bool
	var parameters []string
	cmd := &cobra.Command{
		Use:   "cypher CYPHER",
		Short: "Run a Cypher statement, read-only unless --write; - reads it from standard input",
		Example: `  healthlex cypher 'MATCH (c:Concept) RETURN count(c)'
  healthlex cypher 'MATCH (:Term {key: $key})-->(c:Concept) RETURN c.name' --param key="swimmer's ear"`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if a.json {
				output = "json"
			}
			show, known := map[string]func(store.Table) error{"table": a.printTable, "csv": a.printCSV, "json": a.printObjects}[strings.ToLower(output)]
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
			statement, err := a.statement(args[0])
			if err != nil {
				return err
			}
			s, err := a.store(cmd.Context())
			if err != nil {
				return err
			}
			table, err := s.Cypher(cmd.Context(), statement, values, write)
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
	cmd.Flags().BoolVar(&write, "write", false, "let the statement write, also in batches with IN TRANSACTIONS")
	cmd.Flags().StringArrayVar(&parameters, "param", nil, "give $NAME a text value, as `NAME=TEXT`")
	return a.withJSON(cmd)
}
