package main

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"healthlex/graph/local"
	"healthlex/graph/store"
	"healthlex/loader"
)

func init() {
	register("token", tokenAddCommand)
	register("token", tokenListCommand)
	register("token", tokenRemoveCommand)
}

const maxTokenName = 100

func tokenAddCommand(a *app) *cobra.Command {
	var token store.Token
	cmd := &cobra.Command{
		Use:   "add NAME",
		Short: "Print a new token; it cannot be shown again",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			name := args[0]
			token.Name = name
			if name == "" || name != strings.TrimSpace(cell(name)) || len(name) > maxTokenName {
				return fmt.Errorf("found the name %q, want 1 to %d bytes of plain text: decisions are signed with it", name, maxTokenName)
			}
			if cmd.Flags().Changed("feed") {
				if err := loader.CheckName(token.Feed); err != nil {
					return fmt.Errorf("--feed: %w", err)
				}
			}
			s, err := a.store(cmd.Context())
			if err != nil {
				return err
			}
			secret, err := s.AddToken(cmd.Context(), token)
			if err != nil {
				return err
			}
			_, err = fmt.Fprintln(a.stdout, secret)
			return err
		},
	}
	cmd.Flags().BoolVar(&token.Curator, "curator", false, "let it edit as well as read")
	cmd.Flags().StringVar(&token.Feed, "feed", "", "let it add questions, answers and users to this `source`, as well as read")
	return cmd
}

func tokenListCommand(a *app) *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "list",
		Short: "List the tokens' names",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			s, err := a.store(cmd.Context())
			if err != nil {
				return err
			}
			tokens, err := s.Tokens(cmd.Context())
			if err != nil {
				return err
			}
			return a.report(tokens, func(w io.Writer) {
				if len(tokens) == 0 {
					fmt.Fprintln(w, "There are no tokens. `healthlex token add NAME` makes one.")
					return
				}
				fmt.Fprintln(w, "NAME\tMAY\tCREATED")
				for _, t := range tokens {
					may := "read"
					if t.Curator {
						may = "read and edit"
					}
					if t.Feed != "" {
						may += ", and add posts to " + cell(t.Feed)
					}
					fmt.Fprintf(w, "%s\t%s\t%s\n", t.Name, may, t.Created.Format(time.DateOnly))
				}
			})
		},
	})
}

func tokenRemoveCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "remove NAME",
		Short: "Revoke a token; running servers follow within a second",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			s, err := a.store(cmd.Context())
			if err != nil {
				return err
			}
			hash, err := s.RemoveToken(cmd.Context(), args[0])
			switch {
			case err != nil:
				return err
			case hash == "":
				return fmt.Errorf("no token is named %q: see `healthlex token list`", args[0])
			}
			return a.managed().Withdraw(cmd.Context(), local.Withdrawn{Tokens: []string{hash}})
		},
	}
}
