package main

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"healthlex/loader"
	"healthlex/loader/fetch"
)

func init() { register("", fetchCommand) }

func fetchCommand(a *app) *cobra.Command {
	var loading loader.Options
	var mirror string
	cmd := &cobra.Command{
		Use:   "fetch [NAME...]",
		Short: "Download open sources from their publishers and load them",
		Long: `Download the current release of open sources, show their licences, and load them.

"open" is a whole consumer-health vocabulary that needs no licence: MeSH,
MedlinePlus, RxNorm, HPO and Mondo, with their published mappings.

With no name, list the sources that can be fetched. Downloads are kept in the
folder "downloads" of the home, and used again while they are current.`,
		Example: "  healthlex fetch\n  healthlex fetch open medquad\n  healthlex fetch hpo doid",
		RunE: func(cmd *cobra.Command, names []string) error {
			if len(names) == 0 {
				return a.listCatalogue()
			}
			entries, err := fetch.Find(names...)
			if err != nil {
				return err
			}
			results, err := fetch.Read(cmd.Context(), entries, fetch.Options{
				Folder: filepath.Join(a.config.Home, "downloads"), Mirror: mirror, Log: a.stderr, Progress: a.progress,
			})
			if err != nil {
				return err
			}
			return a.load(cmd.Context(), results, loading)
		},
	}
	cmd.Flags().StringVar(&mirror, "mirror", "", "`address` of a folder that holds the files, in place of their publishers")
	addLoadFlags(cmd, &loading)
	return a.withJSON(cmd)
}

func (a *app) listCatalogue() error {
	return a.report(fetch.Catalogue(), func(w io.Writer) {
		fmt.Fprintf(w, "%s\tThe open vocabulary\tThose of %s\n", fetch.Open, strings.Join(fetch.OpenNames, ", "))
		for _, e := range fetch.Catalogue() {
			fmt.Fprintf(w, "%s\t%s\t%s\n", e.Name, e.Title, e.Licence)
		}
	})
}
