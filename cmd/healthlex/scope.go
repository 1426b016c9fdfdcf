package main

import (
	"context"

	"github.com/spf13/cobra"

	"healthlex/graph/index"
	"healthlex/internal/language"
)

// scopeFlags keep a command to some concepts.
type scopeFlags struct{ under, groups, sources []string }

func (s *scopeFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringSliceVar(&s.under, "under", nil, "keep to the concepts with these `ids`, and their kinds")
	cmd.Flags().StringSliceVar(&s.groups, "group", nil, "keep to these semantic `groups`, such as DISO or CHEM")
	cmd.Flags().StringSliceVar(&s.sources, "source", nil, "keep to the concepts of these `sources`")
}

// scopedIndex returns an index that has a vocabulary, and the flags' scope in it.
func (a *app) scopedIndex(ctx context.Context, flags scopeFlags) (*index.Index, index.Scope, error) {
	ix, err := a.annotatingIndex(ctx)
	if err != nil {
		return nil, index.Scope{}, err
	}
	scope, err := ix.Scope(flags.under, flags.groups, flags.sources)
	return ix, scope, err
}

// optionalLanguage reads a language's name or code, which may be empty.
func optionalLanguage(flag string) (string, error) {
	if flag == "" {
		return "", nil
	}
	return language.Parse(flag)
}
