package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/licence"
	"healthlex/graph/review/reviewsheet"
	"healthlex/internal/sheet"
	"healthlex/internal/whole"
)

func init() { register("review", reviewExportCommand) }

// reviewExport is the flags of `review export`.
type reviewExport struct {
	method, concept, kind, status string
	minScore                      float64
	first                         int
	onlyNew, force, restricted    bool
}

func reviewExportCommand(a *app) *cobra.Command {
	var e reviewExport
	cmd := &cobra.Command{
		Use:     "export [FILE]",
		Short:   "Write candidates to an XLSX, CSV or TSV file, best first",
		Long:    "Write candidates to an XLSX, CSV or TSV file, best first. Without FILE, print CSV.",
		Example: "  healthlex review export pairs.xlsx --method wikipedia --new --min-score 0.8",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ix, err := a.indexToShare(cmd.Context(), e.restricted)
			if err != nil {
				return err
			}
			candidates, err := e.candidates(ix)
			switch {
			case err != nil:
				return err
			case len(args) == 0:
				return reviewsheet.Write(a.stdout, sheet.CSV, ix, candidates)
			}
			if err := e.save(args[0], ix, candidates); err != nil {
				return err
			}
			fmt.Fprintf(a.stdout, "Candidates written to %s: %s. Fill in the decision column, then run `healthlex review import`.\n", cell(args[0]), thousands(len(candidates)))
			return nil
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&e.method, "method", "", "only the candidates of this `miner`: wikipedia, embeddings, propensity, likely-same or shared-cui")
	flags.StringVar(&e.concept, "concept", "", "only those for the concept with this `id`")
	flags.StringVar(&e.kind, "kind", "", "only those of this `kind`, such as synonym or abbreviation")
	flags.StringVar(&e.status, "status", string(graph.Pending), "only those with this `status`: pending, accepted, rejected or all")
	flags.Float64Var(&e.minScore, "min-score", 0, "only those with at least this `score`, from 0 to 1")
	flags.BoolVar(&e.onlyNew, "new", false, "leave out what the vocabulary has already")
	flags.IntVar(&e.first, "first", 0, "at most this `number` of candidates (default: all)")
	flags.BoolVar(&e.restricted, "restricted", false, "include what comes from sources that a licence restricts")
	flags.BoolVar(&e.force, "force", false, "overwrite FILE")
	return cmd
}

func (e reviewExport) candidates(ix *index.Index) ([]index.Candidate, error) {
	filter, err := e.filter(ix)
	if err != nil {
		return nil, err
	}
	selected, _ := ix.CandidatePage(filter, cmp.Or(e.first, math.MaxInt), nil)
	return selected, nil
}

func (e reviewExport) filter(ix *index.Index) (f index.CandidateFilter, err error) {
	f = index.CandidateFilter{Method: strings.ToLower(e.method), MinScore: e.minScore}
	switch status := graph.ReviewStatus(strings.ToLower(e.status)); status {
	case graph.Pending, graph.Accepted, graph.Rejected:
		f.Status = status
	case "all":
	default:
		return f, fmt.Errorf("found status %q, want pending, accepted, rejected or all", e.status)
	}
	if e.first < 0 {
		return f, fmt.Errorf("found --first %d, want a number from 1", e.first)
	}
	if e.onlyNew {
		f.Known = new(false)
	}
	if e.concept != "" {
		no, found := ix.Vocabulary().Find(e.concept)
		if !found {
			return f, fmt.Errorf("no concept has the id %q", e.concept)
		}
		f.Concept = &no
	}
	f.Kind, err = reviewsheet.ParseKind(e.kind)
	return f, cmp.Or(err, ix.CheckFilter(f))
}

// save overwrites only when forced, since the file may hold a curator's work.
func (e reviewExport) save(path string, ix *index.Index, candidates []index.Candidate) error {
	kind := sheet.Kind(strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")))
	if kind != sheet.XLSX && kind != sheet.CSV && kind != sheet.TSV {
		return fmt.Errorf("found the file name %q, want one that ends in .xlsx, .csv or .tsv", path)
	}
	if _, err := os.Lstat(path); !e.force && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s exists, and may hold decisions: choose another name, or use --force", path)
	}
	return whole.Write(path, func(w io.Writer) error { return reviewsheet.Write(w, kind, ix, candidates) })
}

// indexToShare has only what may be passed on, unless restricted asks for all, and says what it lacks.
func (a *app) indexToShare(ctx context.Context, restricted bool) (*index.Index, error) {
	ix, err := a.index(ctx)
	if err != nil || restricted || !licence.RestrictsAny(ix.Sources()) {
		return ix, err
	}
	records, err := a.records(ctx)
	if err != nil {
		return nil, err
	}
	records, withheld := licence.Shareable(records)
	if len(withheld.Sources) > 0 { // else its load is unfinished
		fmt.Fprintf(a.stderr, "left out: what comes from %s, which a licence restricts, with %s (see --restricted)\n",
			cell(strings.Join(withheld.Sources, ", ")), counted(withheld.Candidates, "mined candidates"))
	}
	return index.Build(records), nil
}
