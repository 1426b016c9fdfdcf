package main

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"healthlex/loader"
	"healthlex/loader/fetch"
	"healthlex/loader/read"
)

func init() { register("", fetchCommand) }

func fetchCommand(a *app) *cobra.Command {
	var loading loader.Options
	var mirror string
	cmd := &cobra.Command{
		Use:   "fetch [NAME...]",
		Short: "Download open sources from their publishers and load them",
		Long: `Download the current release of open sources, show their licences, and load them.

With no name, list the sources that can be fetched. Downloads are kept in the
folder "downloads" of the home.`,
		Example: "  healthlex fetch\n  healthlex fetch hpo doid medquad",
		RunE: func(cmd *cobra.Command, names []string) error {
			if len(names) == 0 {
				return a.listCatalogue()
			}
			results, err := a.fetch(cmd.Context(), names, mirror)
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
		for _, e := range fetch.Catalogue() {
			fmt.Fprintf(w, "%s\t%s\t%s\n", e.Name, e.Title, e.Licence)
		}
	})
}

// fetch checks every name before the first download.
func (a *app) fetch(ctx context.Context, names []string, mirror string) ([]read.Result, error) {
	var entries []fetch.Entry
	for _, name := range names {
		e, err := fetch.Find(name)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(entries, e) {
			entries = append(entries, e)
		}
	}
	var results []read.Result
	for _, e := range entries {
		fmt.Fprintf(a.stderr, "%s\n  licence: %s (%s)\n", e.Title, e.Licence, e.LicenceURL)
		path, err := e.Download(ctx, filepath.Join(a.config.Home, "downloads"), fetch.Options{Mirror: mirror, Progress: a.progress("fetching " + e.File)})
		if err != nil {
			return nil, err
		}
		found, err := a.read(ctx, []string{path}, read.Options{Source: e.Source})
		if err != nil {
			return nil, err
		}
		e.Describe(&found[0].Facts.Source)
		results = append(results, found...)
	}
	return results, nil
}
