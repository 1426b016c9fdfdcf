package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"healthlex/graph"
)

func init() { register("", sourcesCommand) }

type sourceRow struct {
	Name    string       `json:"name"`
	Status  string       `json:"status"`
	Format  graph.Format `json:"format"`
	Title   string       `json:"title"`
	Version string       `json:"version"`
	Licence string       `json:"licence"`
	Origin  string       `json:"origin"`
	graph.Counts
	// Embedded says that the encoder has given all its texts a vector.
	Embedded bool `json:"embedded"`
}

func sourcesCommand(a *app) *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "sources",
		Short: "List the loaded sources",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			db, err := a.store(cmd.Context())
			if err != nil {
				return err
			}
			sources, err := db.Sources(cmd.Context())
			if err != nil {
				return err
			}
			a.noteSample(sources)
			embedded, err := db.Embedded(cmd.Context(), a.model())
			if err != nil {
				return err
			}
			rows := []sourceRow{}
			for _, s := range sources {
				rows = append(rows, sourceRow{s.Name, s.Status(), s.Format, s.Title, s.Version, s.Licence, s.Origin, s.Counts, slices.Contains(embedded, s.Name)})
			}
			return a.report(rows, func(w io.Writer) {
				writeSources(w, rows)
				a.noteWordsAlone(w, rows)
			})
		},
	})
}

func writeSources(w io.Writer, rows []sourceRow) {
	if len(rows) == 0 {
		fmt.Fprintln(w, "Nothing is loaded. Try `healthlex fetch hpo` or `healthlex load FILE`.")
		return
	}
	fmt.Fprintln(w, "SOURCE\tSTATUS\tFORMAT\tVERSION\tHOLDS\tLICENCE")
	for _, row := range rows {
		var holds []string
		for i, n := range countList(row.Counts) {
			if n > 0 {
				holds = append(holds, counted(n, countNames[i]))
			}
		}
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\t%s\t%s\n", cell(row.Name), row.Status, row.Format, cell(row.Version), strings.Join(holds, ", "), cell(row.Licence))
	}
}

func (a *app) noteWordsAlone(w io.Writer, rows []sourceRow) {
	var names []string
	for _, row := range rows {
		if !row.Embedded && row.Name != graph.Curators {
			names = append(names, cell(row.Name))
		}
	}
	switch {
	case len(names) == 0:
	case a.model() == "":
		fmt.Fprintln(w, "\nThe sentence encoder is off, so queries go by words.")
	default:
		fmt.Fprintf(w, "\nNot yet embedded, and so found by words: %s. Unless a load is doing so, run `healthlex embed`.\n", strings.Join(names, ", "))
	}
}
