package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"healthlex/graph"
	"healthlex/graph/export"
	"healthlex/graph/release"
	"healthlex/internal/whole"
)

func init() { register("", exportCommand) }

type exportFlags struct {
	export.Options
	release.Choice
	format, output, clustering, release string
	clusters                            int
}

func exportCommand(a *app) *cobra.Command {
	var f exportFlags
	cmd := &cobra.Command{
		Use:   "export",
		Short: "Write the vocabulary or a clustering for other tools",
		Long: `Write the vocabulary as it stands or as it was released, a part of it, or a clustering.

Loading a SKOS, OBO, FHIR or table export gives the same terms, registers, parents and
ancestors back. Sources that the UMLS licence restricts are left out unless asked for.`,
		Example: `  healthlex export --format skos > vocabulary.ttl
  healthlex export --release 2027-01 --under MESH:D003920 --format fhir
  healthlex export --curated --output additions.xlsx
  healthlex export --format solr --source hp --output synonyms.txt
  healthlex export --clustering notes --format newick`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.export(cmd.Context(), f) },
	}
	flags := cmd.Flags()
	flags.StringVar(&f.format, "format", "", fmt.Sprintf("`format`: table or one of %v (default: as --output ends)", export.Formats))
	flags.StringVarP(&f.output, "output", "o", "", "`file` to write (default: standard output); a table is CSV, TSV or XLSX as it ends")
	flags.StringSliceVar(&f.Sources, "source", nil, "`names` of the sources to export (default: all)")
	flags.BoolVar(&f.Curated, "curated", false, "only what curators added")
	flags.StringVar(&f.release, "release", "", "`name` of the release to export (default: the vocabulary as it stands)")
	addScopeFlags(cmd, &f.Scope)
	addRestrictedFlag(cmd, &f.Restricted)
	flags.StringVar(&f.clustering, "clustering", "", "export the clustering with this `name`, as a table or Newick")
	flags.IntVar(&f.clusters, "clusters", 0, "cut the clustering's table into this `number` of clusters (default: as mined)")
	for _, name := range []string{"curated", "release", "under", "group"} {
		cmd.MarkFlagsMutuallyExclusive(name, "clustering")
	}
	return cmd
}

func (a *app) export(ctx context.Context, f exportFlags) error {
	format, err := export.ParseFormat(f.format, f.output)
	if err != nil {
		return err
	}
	if f.clusters < 0 || f.clusters > 0 && (f.clustering == "" || format == export.Newick) {
		return errors.New("--clusters takes a number from 1, and goes with --clustering and a table")
	}
	if f.clustering != "" {
		return a.exportClustering(ctx, f, format)
	}
	v, err := a.vocabulary(ctx, f.release, f.Choice)
	if err != nil {
		return err
	}
	e, err := export.New(v, f.Options)
	if err != nil {
		return err
	}
	written := 0
	err = a.exportTo(f.output, func(w io.Writer) (err error) {
		written, err = e.Write(ctx, w, format)
		return err
	})
	if err != nil {
		return err
	}
	fmt.Fprintf(a.stderr, "exported %s as %s, version %s\n", counted(written, "concepts"), format, e.Version)
	a.noteLeftOut(v.Info.Withheld, e.Skips)
	if format.HoldsCredits() {
		return nil
	}
	return a.creditExport(f.output, e.Credits())
}

func (a *app) exportClustering(ctx context.Context, f exportFlags, format export.Format) error {
	draft, err := a.draft(ctx, f.Choice)
	if err != nil {
		return err
	}
	written := 0
	err = a.exportTo(f.output, func(w io.Writer) (err error) {
		written, err = export.WriteClustering(ctx, w, draft.Index, format, f.clustering, f.clusters)
		return err
	})
	if err == nil {
		fmt.Fprintf(a.stderr, "exported %s as %s\n", counted(written, "terms"), format)
		a.noteLeftOut(draft.Withheld, draft.Skips)
	}
	return err
}

func (a *app) exportTo(path string, write func(io.Writer) error) error {
	if path == "" || path == "-" {
		return write(a.stdout)
	}
	return whole.Write(path, write)
}

func (a *app) noteLeftOut(withheld []string, skips graph.Skips) {
	for _, name := range withheld {
		fmt.Fprintf(a.stderr, "left out: the source %s, which the UMLS licence restricts (see --restricted)\n", cell(name))
	}
	for _, phrase := range skips.Phrases() {
		fmt.Fprintln(a.stderr, "left out:", phrase)
	}
}

// creditExport states the licences that a format has no place for: beside its
// file, or in the log where it went to a stream.
func (a *app) creditExport(path string, credits []string) error {
	text := strings.Join(credits, "\n") + "\n"
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		fmt.Fprint(a.stderr, text)
		return nil
	}
	path += ".credits.txt"
	fmt.Fprintf(a.stderr, "the version and the licences are in %s: pass it on with the export\n", path)
	return os.WriteFile(path, []byte(text), 0o666)
}
