package main

import (
	"context"
	"fmt"
	"io"
	"os"

	"healthlex/graph/store"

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
			if err == nil {
				err = a.settleErasure(cmd.Context())
			}
			if err != nil {
				return err
			}
			a.embedAfter(cmd.Context(), "") // encodes nothing, and finds the remaining vectors complete
			return a.report(erasure, func(w io.Writer) {
				fmt.Fprintf(w, "%s is forgotten: %s and %s erased.\n", cell(erasure.User), counted(erasure.Questions, "questions"), counted(erasure.Answers, "answers"))
				for _, d := range erasure.Adopted {
					fmt.Fprintf(w, "Decision %d keeps a term that only they wrote, as the curators' own: %s\n", d.Seq, cell(d.Summary))
				}
				writeOutcome(w, erasure.Outcome)
			})
		},
	})
}

// eraseEmbeddings deletes the cached word vectors, which may have been trained on the posts that go.
func (a *app) eraseEmbeddings(context.Context, *store.Writer, *store.Change) error {
	return os.RemoveAll(a.embeddingsCache())
}
