package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/internal/input"
	"healthlex/internal/language"
	"healthlex/loader"
	"healthlex/loader/format/corpus"
	"healthlex/loader/mine/judge"
	"healthlex/loader/mine/propensity"
)

func init() { register("mine", mineRegistersCommand) }

// registersReport counts the proposed registers.
type registersReport struct {
	Run          string `json:"run"`
	Consumer     int    `json:"consumer"`
	Professional int    `json:"professional"`
	vetting
	loader.Outcome
}

func mineRegistersCommand(a *app) *cobra.Command {
	var corpora registerCorpora
	var lang string
	var v vetting
	cmd := a.withJSON(&cobra.Command{
		Use:     "registers",
		Short:   "Propose lay or professional for the loaded synonyms that have no register",
		Example: "  healthlex mine registers --professional pubmed/\n  healthlex review export registers.xlsx --method propensity --min-score 0.9",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			report, err := a.mineRegisters(cmd.Context(), corpora, lang, v)
			if err != nil {
				return err
			}
			return a.report(report, func(w io.Writer) {
				fmt.Fprintf(w, "%s\nProposed: consumer for %s synonyms, professional for %s.\n", report.Run, thousands(report.Consumer), thousands(report.Professional))
				writeOutcome(w, report.Outcome)
			})
		},
	})
	corpora.addFlags(cmd)
	v.addFlag(cmd)
	cmd.Flags().StringVar(&lang, "lang", graph.English, "`language` of the synonyms and the corpora")
	return cmd
}

func (a *app) mineRegisters(ctx context.Context, corpora registerCorpora, lang string, v vetting) (report registersReport, err error) {
	report.vetting = v
	if lang, err = language.Parse(lang); err != nil {
		return report, err
	}
	ix, err := a.index(ctx)
	if err != nil {
		return report, err
	}
	consumer, professional := corpora.open(ix, a.encoding)
	if consumer == nil || professional == nil {
		return report, errors.New("labelling registers needs --professional, and --consumer or loaded questions")
	}
	run := &graph.Run{Name: propensity.Method + ":" + lang}
	if run.Candidates, err = propensity.Synonyms(ctx, ix.Vocabulary().Concepts(), lang, consumer, professional); err != nil {
		return report, err
	}
	if run, err = report.vet(ctx, a, ix, run, judge.Stated, corpora.posts(ix, a.encoding)); err != nil {
		return report, err
	}
	for _, c := range run.Candidates {
		if c.Register == graph.Consumer {
			report.Consumer++
		}
	}
	report.Run, report.Professional = run.Name, len(run.Candidates)-report.Consumer
	report.Outcome, err = a.saveCandidates(ctx, run)
	return report, err
}

// registerCorpora are the paths of the two corpora that registers are told from.
type registerCorpora struct{ consumer, professional []string }

func (c *registerCorpora) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&c.consumer, "consumer", nil, "`corpus` that lay people wrote: text or JSON Lines; repeatable (default: the loaded questions)")
	cmd.Flags().StringArrayVar(&c.professional, "professional", nil, "`corpus` that professionals wrote: text, JSON Lines or PubMed XML; repeatable")
}

// open gives nil for a side that has no corpus.
func (c registerCorpora) open(ix *index.Index, encoding input.Encoding) (consumer, professional corpus.Corpus) {
	if len(c.consumer) > 0 || len(c.professional) == 0 {
		return corpus.Files(encoding, c.consumer...), corpus.Files(encoding, c.professional...)
	}
	return judge.Texts(judge.Asked(ix)), corpus.Files(encoding, c.professional...)
}

// posts are what lay people wrote, or nil.
func (c registerCorpora) posts(ix *index.Index, encoding input.Encoding) judge.Posts {
	if len(c.consumer) == 0 {
		return judge.Asked(ix)
	}
	return judge.Documents(corpus.Files(encoding, c.consumer...))
}
