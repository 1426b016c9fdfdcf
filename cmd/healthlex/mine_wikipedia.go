package main

import (
	"io"

	"github.com/spf13/cobra"

	"healthlex/loader"
	"healthlex/loader/mine/judge"
	"healthlex/loader/mine/wikipedia"
)

func init() { register("mine", mineWikipediaCommand) }

func mineWikipediaCommand(a *app) *cobra.Command {
	var opts wikipedia.Options
	var v vetting
	var corpora registerCorpora
	cmd := a.withJSON(&cobra.Command{
		Use:   "wikipedia DUMP",
		Short: "Find pairs of lay and professional terms in a Wikipedia dump",
		Long: "Find pairs of lay and professional terms in a MediaWiki XML dump, plain or compressed.\n" +
			"The pairs are stored as candidates, in place of an earlier run on a file of that name.",
		Example: "  healthlex mine wikipedia enwiki-latest-pages-articles.xml.bz2 --consumer forum.txt --professional pubmed/\n" +
			"  healthlex review export pairs.xlsx --method wikipedia --new",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			ix, err := a.index(ctx)
			if err != nil {
				return err
			}
			opts.Consumer, opts.Professional = corpora.open(ix, a.encoding)
			opts.Vocabulary, opts.Progress = ix.Vocabulary(), a.progress("reading "+args[0])
			byWords, err := judge.New(ctx, ix, nil, nil)
			if err != nil {
				return err
			}
			if !v.raw {
				opts.IsHealth = byWords.IsAboutHealth
			}
			run, report, err := wikipedia.File(ctx, args[0], opts)
			if err != nil {
				return err
			}
			if run, err = v.vet(ctx, a, ix, run, judge.Stated, corpora.posts(ix, a.encoding)); err != nil {
				return err
			}
			outcome, err := a.saveCandidates(ctx, run)
			if err != nil {
				return err
			}
			return a.report(struct {
				wikipedia.Report
				vetting
				loader.Outcome
			}{report, v, outcome}, func(w io.Writer) {
				writeWikipediaReport(w, report)
				v.write(w)
				writeOutcome(w, outcome)
			})
		},
	})
	corpora.addFlags(cmd)
	v.addFlag(cmd)
	cmd.Flags().StringArrayVar(&opts.Scope.Categories, "category", wikipedia.DefaultScope.Categories, "mine the articles under the category with this `name`; repeatable")
	cmd.Flags().IntVar(&opts.Scope.Depth, "depth", wikipedia.DefaultScope.Depth, "`levels` of subcategories to follow")
	return cmd
}
