package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"healthlex/graph/query/annotate"
	"healthlex/internal/input"
)

func init() { register("", simplifyCommand) }

func simplifyCommand(a *app) *cobra.Command {
	var lang string
	var scoping scopeFlags
	cmd := &cobra.Command{
		Use:   "simplify [FILE]",
		Short: "Put plain words beside the jargon in a text",
		Long: `Read one text of up to 1 MiB from FILE, or from standard input, and write it
with plain words in brackets after each piece of jargon.`,
		Example: "  echo 'Xerostomia and pruritus since Monday.' | healthlex simplify",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if lang, err = optionalLanguage(lang); err != nil {
				return err
			}
			text, err := a.wholeText(args)
			if err != nil {
				return err
			}
			ix, scope, err := a.scopedIndex(cmd.Context(), scoping)
			if err != nil {
				return err
			}
			_, err = io.WriteString(a.stdout, ix.Simplify(text, lang, scope).Text)
			return err
		},
	}
	cmd.Flags().StringVar(&lang, "lang", "", "the `language` of the lay names")
	scoping.addTo(cmd)
	return a.withEncoding(cmd)
}

// wholeText reads the file that args name, or standard input.
func (a *app) wholeText(args []string) (string, error) {
	name, file, err := a.fileOrStdin(args)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(input.Text(a.encoding.Decode(file)), annotate.MaxTextBytes+1))
	switch {
	case err != nil:
		return "", input.Named(name, err)
	case len(text) > annotate.MaxTextBytes:
		return "", fmt.Errorf("%s: found more than %d bytes (1 MiB): cut it into several texts", name, annotate.MaxTextBytes)
	}
	return string(text), nil
}
