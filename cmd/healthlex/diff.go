package main

import (
	"slices"

	"github.com/spf13/cobra"

	"healthlex/graph/release"
)

func init() { register("", diffCommand) }

func diffCommand(a *app) *cobra.Command {
	var scope release.Scope
	var choice release.Choice
	var format string
	cmd := &cobra.Command{
		Use:   "diff OLD [NEW]",
		Short: "List what changed between two releases, or from one up to now",
		Example: `  healthlex diff 2027-01
  healthlex diff 2027-01 2027-02 --under MESH:D003920 --json`,
		Args: cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, names []string) error {
			if a.json {
				format = string(release.JSON)
			}
			form, err := release.ParseForm(format)
			if err != nil {
				return err
			}
			if slices.Contains(names, "") {
				return release.Unknown("")
			}
			var sides [2]*release.Vocabulary
			for i, name := range append(names, "")[:2] {
				if sides[i], err = a.vocabulary(cmd.Context(), name, choice); err != nil {
					return err
				}
			}
			d, err := release.Compare(sides[0], sides[1], scope)
			if err != nil {
				return err
			}
			return d.Write(a.stdout, form)
		},
	}
	cmd.Flags().StringVar(&format, "format", "text", "`format`: text, json or csv")
	addScopeFlags(cmd, &scope)
	addRestrictedFlag(cmd, &choice.Restricted)
	return a.withJSON(cmd)
}

func addScopeFlags(cmd *cobra.Command, scope *release.Scope) {
	cmd.Flags().StringSliceVar(&scope.Under, "under", nil, "keep to the concepts with these `ids`, and their kinds")
	cmd.Flags().StringSliceVar(&scope.Groups, "group", nil, "keep to these semantic `groups`, such as CHEM or Disorders")
}

func addRestrictedFlag(cmd *cobra.Command, restricted *bool) {
	cmd.Flags().BoolVar(restricted, "restricted", false, "include the sources that the UMLS licence restricts")
}
