package main

import (
	"github.com/spf13/cobra"

	"healthlex/graph/index"
)

// scopeFlags keep a command to some concepts.
type scopeFlags struct{ under, groups, sources []string }

func (s *scopeFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringSliceVar(&s.under, "under", nil, "keep to the concepts with these `ids`, and their kinds")
	cmd.Flags().StringSliceVar(&s.groups, "group", nil, "keep to these semantic `groups`, such as DISO or CHEM")
	cmd.Flags().StringSliceVar(&s.sources, "source", nil, "keep to the concepts of these `sources`")
}

func (s *scopeFlags) resolve(ix *index.Index) (index.Scope, error) {
	return ix.Scope(s.under, s.groups, s.sources)
}
