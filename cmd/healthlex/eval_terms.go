package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"healthlex/cmd/healthlex/eval/grouping"
	"healthlex/graph"
	"healthlex/internal/language"
	"healthlex/loader/format/termlist"
	"healthlex/loader/mine/clusters/terms"
)

func init() { register("eval", evalTermsCommand) }

func evalTermsCommand(a *app) *cobra.Command {
	var name, lang string
	var minAlone int
	var at []int
	cmd := &cobra.Command{
		Use:   "terms GOLD [CORPUS...]",
		Short: "Score term extraction by precision at k",
		Long: "Score term extraction by the share of the k best terms that GOLD lists.\n\n" +
			"GOLD has a term on each line, or is a table with the column term. With corpora, both rankings are\n" +
			"scored and no database is needed. Without, the terms of a stored clustering are scored.",
		Example: "  healthlex eval terms genia-terms.tsv genia.conllu.gz --at 100,300",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(at) == 0 || slices.Min(at) < 1 {
				return errors.New("--at must be above 0")
			}
			reference, err := termlist.Terms(args[0], a.encoding)
			if err != nil {
				return err
			}
			var lists []grouping.Ranked
			switch {
			case len(args) == 1:
				lists, err = a.storedTerms(cmd.Context(), name)
			case name != "":
				err = errors.New("give a corpus or --name, not both")
			default:
				lists, err = a.extractTerms(cmd.Context(), lang, args[1:], terms.Options{Count: slices.Max(at), MinAlone: minAlone})
			}
			if err != nil {
				return err
			}
			return a.reportTermScores(lists, reference, at)
		},
	}
	flags := cmd.Flags()
	flags.IntSliceVar(&at, "at", []int{100, 300}, "the `numbers` of best terms to score")
	flags.StringVar(&lang, "lang", graph.English, "the `language` of the corpora")
	flags.IntVar(&minAlone, "min-alone", 0, "the fewest uses of a term outside any longer phrase")
	flags.StringVar(&name, "name", "", "the stored clustering's `name`, where there are several")
	return a.withJSON(cmd)
}

func (a *app) storedTerms(ctx context.Context, name string) ([]grouping.Ranked, error) {
	ix, err := a.index(ctx)
	if err != nil {
		return nil, err
	}
	view, err := grouping.Choose(ix.Clusterings(), name)
	if err != nil {
		return nil, err
	}
	return []grouping.Ranked{{Of: view.Name(), Terms: view.Mined().Terms}}, nil
}

func (a *app) extractTerms(ctx context.Context, lang string, paths []string, o terms.Options) ([]grouping.Ranked, error) {
	lang, err := language.Parse(lang)
	if err != nil {
		return nil, err
	}
	text, err := a.readTagged(ctx, lang, paths)
	if err != nil {
		return nil, err
	}
	return grouping.Extract(ctx, text.Corpus, o)
}

func (a *app) reportTermScores(lists []grouping.Ranked, reference []string, at []int) error {
	scores, err := grouping.ScoreRanked(lists, reference, at)
	if err != nil {
		return err
	}
	return a.report(scores, func(w io.Writer) {
		fmt.Fprintln(w, "terms\tk\tprecision\tin any form")
		for _, s := range scores {
			fmt.Fprintf(w, "%s\t%s\t%.3f\t%.3f\n", cell(s.Of), thousands(s.K), s.Exact, s.AnyForm)
		}
	})
}
