package main

import (
	"context"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"healthlex/graph/index"
	"healthlex/graph/query/annotate/stream"
	"healthlex/internal/input"
)

func init() { register("", annotateCommand) }

func annotateCommand(a *app) *cobra.Command {
	var nested bool
	var scoping scopeFlags
	cmd := &cobra.Command{
		Use:   "annotate [FILE]",
		Short: "Find the loaded concepts in text",
		Long: `Read a document a line from FILE, which may be compressed, or from standard
input, and write a line of JSON with the mentions of each. Offsets count code
points, and the end is exclusive. A document may have up to 1 MiB.`,
		Example: "  echo 'no fever, but pain in my chest' | healthlex annotate\n  healthlex annotate --nested abstracts.txt.gz",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			name, documents, err := a.fileOrStdin(args)
			if err != nil {
				return err
			}
			defer documents.Close()
			ix, scope, err := a.scopedIndex(cmd.Context(), scoping)
			if err != nil {
				return err
			}
			opts := scope.Annotating()
			opts.Nested = nested
			job := stream.Job{Annotator: ix.Annotator(), Options: opts, Concept: ix.Vocabulary().Concept}
			err = job.Run(cmd.Context(), a.encoding.Decode(documents), a.stdout)
			if inInput := new(input.Error); errors.As(err, &inInput) {
				return input.Named(name, err)
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&nested, "nested", false, "also report mentions inside longer ones, and every concept of an ambiguous term")
	scoping.addTo(cmd)
	return a.withEncoding(cmd)
}

// fileOrStdin opens the file that args name, or for none or - standard input.
func (a *app) fileOrStdin(args []string) (name string, r io.ReadCloser, err error) {
	if len(args) == 0 || args[0] == "-" {
		return "standard input", io.NopCloser(a.stdin), nil
	}
	r, err = input.Open(args[0])
	return args[0], r, err
}

// annotatingIndex refuses an index in which no text could mention anything.
func (a *app) annotatingIndex(ctx context.Context) (*index.Index, error) {
	ix, err := a.index(ctx)
	if err == nil && ix.Vocabulary().Len() == 0 {
		return nil, errors.New("no vocabulary is loaded: try `healthlex fetch hpo` or `healthlex load FILE`")
	}
	return ix, err
}
