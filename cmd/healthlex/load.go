package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"healthlex/graph"
	"healthlex/internal/sheet"
	"healthlex/loader"
	"healthlex/loader/read"
)

func init() { register("", loadCommand) }

func loadCommand(a *app) *cobra.Command {
	var reading read.Options
	var loading loader.Options
	var format, registerName string
	var columns []string
	var appending bool
	cmd := &cobra.Command{
		Use:   "load PATH...",
		Short: "Load vocabularies, questions or forums",
		Long: `Load vocabularies, questions or forums from files, folders or archives.

Each becomes a named source. Loading a source again makes the graph hold exactly
the new file's facts for it. Every file is read and checked before the first write.
With --append, a file's questions, answers and users join those that the source has.`,
		Example: `  healthlex load hp.json.gz MedQuAD.tar.gz
  healthlex load drugs.csv --column id="DrugBank ID" --column term="Common name"
  healthlex load umls/META --lang en --vocabulary MSH,CHV
  healthlex load today.jsonl --append --source myforum`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) (err error) {
			if reading.Source != "" && len(paths) > 1 {
				return errors.New("--source names one source: load the paths one at a time, or put the files of one data set in a folder")
			}
			if reading.Columns, err = parseColumns(columns); err != nil {
				return err
			}
			if reading.Register, err = graph.ParseRegister(registerName); err != nil {
				return fmt.Errorf("--register: %w", err)
			}
			reading.Format = graph.Format(strings.ToLower(format))
			if appending {
				return a.append(cmd.Context(), paths, reading, loading)
			}
			results, err := a.read(cmd.Context(), paths, reading)
			if err != nil {
				return err
			}
			return a.load(cmd.Context(), results, loading)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&reading.Source, "source", "", "`name` of the source (default: the ontology's own id, else the file's stem)")
	flags.StringVar(&format, "format", "", fmt.Sprintf("`format`, where content and name do not tell: one of %v", read.Formats))
	flags.StringSliceVar(&reading.Langs, "lang", nil, "`languages` to keep; the first is that of terms that state none")
	flags.StringSliceVar(&reading.Vocabularies, "vocabulary", nil, "UMLS or OMOP `vocabularies` to keep, such as MSH,CHV")
	flags.StringVar(&registerName, "register", "unknown", "`register` of a table's terms: professional, consumer or unknown")
	flags.StringVar(&reading.Group, "group", "", "semantic `group` of terms that have no type or group of their own, such as CHEM or Disorders")
	flags.StringArrayVar(&columns, "column", nil, "read a table's `ROLE=HEADER`, such as term=\"Common name\"; the role ignore leaves a column out")
	flags.StringArrayVar(&reading.Sheets, "sheet", nil, "`name` of a worksheet to read, where several hold a table; repeatable")
	flags.Var(&reading.EmptyID, "empty-id", "whether a table's row without an id goes on with the row above, or stands alone")
	flags.BoolVar(&reading.RowPerTerm, "row-per-term", false, "take a table's rows with one id for one concept, whatever their terms")
	flags.StringVar(&reading.Separators, "separators", "", "`characters` that separate the terms in a cell, beside | and the line break, such as \";,\"")
	flags.BoolVar(&appending, "append", false, "add and update questions, answers and users, and remove nothing")
	addLoadFlags(cmd, &loading)
	cmd.MarkFlagsMutuallyExclusive("append", "replace")
	cmd.MarkFlagsMutuallyExclusive("append", "diff")
	return a.withJSON(a.withEncoding(cmd))
}

func addLoadFlags(cmd *cobra.Command, opts *loader.Options) {
	cmd.Flags().BoolVar(&opts.DryRun, "dry-run", false, "show what would change, and write nothing")
	cmd.Flags().BoolVar(&opts.Replace, "replace", false, "allow a reload that drops over a fifth of a source")
	cmd.Flags().BoolVar(&opts.Diff, "diff", false, "list the concepts that change, as the command diff does; best with --dry-run")
	addRestrictedFlag(cmd, &opts.Restricted)
	cmd.Flag("restricted").Usage += ", in --diff"
}

func parseColumns(pairs []string) (map[string]string, error) {
	columns := map[string]string{}
	for _, pair := range pairs {
		role, header, found := strings.Cut(pair, "=")
		if !found {
			return nil, fmt.Errorf("--column: found %q, want ROLE=HEADER, such as term=\"Common name\"", pair)
		}
		if role = strings.ToLower(strings.TrimSpace(role)); role == sheet.Ignore {
			header = columns[role] + "|" + header
		}
		columns[role] = header
	}
	return columns, nil
}

func (a *app) read(ctx context.Context, paths []string, opts read.Options) ([]read.Result, error) {
	var results []read.Result
	for _, path := range paths {
		opts.Encoding, opts.Progress = a.encoding, a.progress("reading "+path)
		found, err := read.Path(ctx, path, opts)
		if err != nil {
			return nil, err
		}
		results = append(results, found...)
	}
	return results, nil
}

func (a *app) load(ctx context.Context, results []read.Result, opts loader.Options) error {
	report, err := a.loadSources(ctx, results, opts)
	if err != nil {
		return err
	}
	return a.finishLoad(ctx, report)
}

func (a *app) finishLoad(ctx context.Context, report loader.Report) error {
	a.noteSample(report.Holds)
	if err := a.reportLoad(report); err != nil || report.DryRun {
		return err
	}
	a.embedAfter(ctx, a.model())
	return nil
}
