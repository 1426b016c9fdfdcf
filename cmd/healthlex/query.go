package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"healthlex/graphql"
	"healthlex/graphql/engine"
	"healthlex/internal/input"
)

func init() { register("", queryCommand) }

func queryCommand(a *app) *cobra.Command {
	var request engine.Request
	var variables, curator string
	cmd := &cobra.Command{
		Use:   "query GRAPHQL",
		Short: "Answer a GraphQL request without a server; - reads it from standard input",
		Example: `  healthlex query '{ translate(text: "heart attack") { concept { id name layName } } }'
  healthlex query 'query($t: String!) { search(text: $t) { term } }' --variables '{"t": "dry mo"}'
  healthlex query 'mutation { setLayName(id: "C0043352", text: "dry mouth") { layName } }' --curator vocabulary-team`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if request.Query, err = a.statement(args[0]); err != nil {
				return err
			}
			curator = input.Tidy(curator)
			if err := json.Unmarshal([]byte(cmp.Or(variables, "null")), &request.Variables); err != nil {
				return fmt.Errorf("--variables: want a JSON object: %w", err)
			}
			g, err := a.graph(cmd.Context())
			if err != nil {
				return err
			}
			return a.printResponse(graphql.Execute(cmd.Context(), g, graphql.Viewer{Name: curator, Curator: curator != ""}, request))
		},
	}
	cmd.Flags().StringVar(&variables, "variables", "", "the variables, as a `JSON` object")
	cmd.Flags().StringVar(&request.OperationName, "operation", "", "`name` of the operation to run, where there are several")
	cmd.Flags().StringVar(&curator, "curator", "", "allow mutations, and sign them with this `name`")
	return cmd
}

// statement returns an argument, or for - what standard input holds.
func (a *app) statement(argument string) (string, error) {
	if argument != "-" {
		return argument, nil
	}
	text, err := io.ReadAll(input.Text(a.stdin))
	return string(text), err
}

func (a *app) printResponse(response engine.Response) error {
	var indented bytes.Buffer
	if err := json.Indent(&indented, response.Append(nil), "", "  "); err != nil {
		return err
	}
	if _, err := fmt.Fprintln(a.stdout, &indented); err != nil || len(response.Errors) == 0 {
		return err
	}
	first := response.Errors[0]
	if first.Extensions.Code == engine.Forbidden {
		return errors.New("a mutation needs --curator NAME, with which it is signed; posts are added by `healthlex load --append`")
	}
	return cmp.Or(first.Cause, error(first))
}
