package main

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
)

func init() { register("", forgetCommand) }

func forgetCommand(a *app) *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:     "forget USER",
		Short:   "Erase a user and what they wrote; later loads leave them out",
		Example: "  healthlex forget myforum:1234",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			l, err := a.loader(cmd.Context())
			if err != nil {
				return err
			}
			erasure, err := l.Forget(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			if err := os.RemoveAll(a.embeddingsCache()); err != nil { // it may have been trained on their words
				return err
			}
			return a.report(erasure, func(w io.Writer) {
				fmt.Fprintf(w, "%s is forgotten: %s and %s erased.\n", cell(erasure.User), counted(erasure.Questions, "questions"), counted(erasure.Answers, "answers"))
				writeOutcome(w, erasure.Outcome)
			})
		},
	})
}
