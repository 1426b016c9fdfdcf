package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/internal/input"
	"healthlex/internal/language"
	"healthlex/loader/format/corpus"
	"healthlex/loader/format/termlist"
	"healthlex/loader/mine/clusters"
	"healthlex/loader/mine/clusters/terms"
	"healthlex/loader/mine/judge"
)

func init() { register("mine", mineClustersCommand) }

const keepHealth = "health"

// clusterFlags are the options, and the flags that must be read to become options.
type clusterFlags struct {
	clusters.Options
	lang, termList, weights, fit, source, keep string
	questions, dryRun                          bool
}

func mineClustersCommand(a *app) *cobra.Command {
	var f clusterFlags
	cmd := &cobra.Command{
		Use:   "clusters [CORPUS...]",
		Short: "Extract the terms of documents and cluster them",
		Long: "Extract the terms of documents and cluster them, for building an ontology.\n\n" +
			"A corpus is English (a document a line, JSON Lines or PubMed XML), or CoNLL-U in any language.\n" +
			"The whole tree is stored under a name, in place of any with that name; curators' edits stay.",
		Example: "  healthlex mine clusters abstracts.txt.gz --terms 1000\n" +
			"  healthlex mine clusters notes.conllu --lang pl --min-alone 8\n" +
			"  healthlex mine clusters --questions --term-list symptoms.txt --clusters 20",
		RunE: func(cmd *cobra.Command, paths []string) error {
			if err := f.complete(cmd, paths, a.encoding); err != nil {
				return err
			}
			return a.mineClusters(cmd.Context(), f, paths)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.Name, "name", "", "the clustering's `name` (default the first corpus's)")
	flags.StringVar(&f.lang, "lang", graph.English, "the `language` of the text")
	flags.BoolVar(&f.questions, "questions", false, "read the loaded questions")
	flags.StringVar(&f.source, "source", "", "read the loaded questions of this `source` alone")
	flags.IntVar(&f.Terms, "terms", clusters.DefaultTerms, "how many terms to extract, at most "+thousands(clusters.MaxTerms))
	flags.StringVar((*string)(&f.Ranking), "rank", string(terms.Termhood), "rank terms by termhood or c-value")
	flags.StringVar(&f.keep, "keep", "", "keep `health` terms and leave out chat, or keep all (default health for the loaded questions, else all)")
	flags.IntVar(&f.MinAlone, "min-alone", 0, "the fewest uses of a term outside any longer phrase (the paper has 8)")
	flags.StringVar(&f.termList, "term-list", "", "cluster the terms of this `file`: one a line, or a table with the column term")
	flags.IntVar(&f.Clusters, "clusters", 0, "where to cut the tree (default 100, or a third of the terms if that is fewer)")
	flags.StringVar((*string)(&f.Linkage), "linkage", "", "pooled, average, single, complete or weighted (default: pooled, or average with the paper's weights)")
	flags.StringVar((*string)(&f.Overlap), "overlap", string(graph.Jaccard), "compare contexts by jaccard or dice")
	flags.StringVar(&f.weights, "weights", "default", "default, paper-1, paper-2, paper-3 or paper-x, and pairs such as head=0.3")
	flags.StringVar(&f.fit, "fit", "", "fit the weights to this `table` of reference groups, with the columns term and group")
	flags.BoolVar(&f.dryRun, "dry-run", false, "print the clusters and store nothing")
	for _, extracting := range []string{"terms", "rank", "min-alone", "keep"} {
		cmd.MarkFlagsMutuallyExclusive("term-list", extracting)
	}
	cmd.MarkFlagsMutuallyExclusive("weights", "fit")
	return a.withJSON(cmd)
}

// complete fills in the options and checks them, before any long work.
func (f *clusterFlags) complete(cmd *cobra.Command, paths []string, encoding input.Encoding) (err error) {
	f.questions = f.questions || f.source != ""
	if f.keep == "" && f.questions {
		f.keep = keepHealth
	}
	switch {
	case f.keep != "" && f.keep != keepHealth && f.keep != "all":
		return fmt.Errorf("found --keep %q, want health or all", f.keep)
	case len(paths) == 0 && !f.questions:
		return errors.New("give a corpus, or --questions for the loaded ones")
	case f.Terms == 0, f.Clusters == 0 && cmd.Flags().Changed("clusters"):
		return errors.New("--terms and --clusters must be above 0")
	case f.Name == "" && len(paths) == 0:
		f.Name = cmp.Or(f.source, "questions")
	case f.Name == "":
		f.Name = clusters.NameOf(paths[0])
	}
	if f.lang, err = language.Parse(f.lang); err != nil {
		return err
	}
	if f.keep == keepHealth && f.lang != graph.English {
		return errors.New("health terms are told from chat only in English")
	}
	if f.Weights, err = clusters.ParseWeights(f.weights); err != nil {
		return err
	}
	if f.termList != "" {
		if f.TermList, err = termlist.Terms(f.termList, encoding); err != nil {
			return err
		}
	}
	if f.fit != "" {
		if f.Fit, err = termlist.Groups(f.fit, encoding); err != nil {
			return err
		}
	}
	return f.Check()
}

func (a *app) mineClusters(ctx context.Context, f clusterFlags, paths []string) error {
	text, err := a.readTagged(ctx, f.lang, paths)
	if err != nil {
		return err
	}
	ix, err := a.index(ctx)
	if err != nil {
		return err
	}
	if f.questions {
		if err := a.addQuestionsToCluster(ctx, text, ix, f.source); err != nil {
			return err
		}
	}
	f.Vocabulary, f.Progress = ix.Vocabulary(), a.progress
	if f.lang == graph.English && (f.keep == keepHealth || f.Weights[graph.Encoded] > 0 || f.Fit != nil) {
		f.Encoder = a.minersEncoder(ctx)
	}
	if f.keep == keepHealth {
		if f.Health, err = judge.New(ctx, ix, nil, f.Encoder); err != nil {
			return err
		}
	}
	mined, err := clusters.Mine(ctx, text, f.Options)
	if err != nil {
		return err
	}
	ix = ix.WithMined(graph.Mined{Clusterings: []*graph.Clustering{mined}})
	report := newClusteringReport(ix.Clusterings()[0], ix.Vocabulary())
	if !f.dryRun {
		l, err := a.loader(ctx)
		if err != nil {
			return err
		}
		outcome, err := l.SaveClustering(ctx, mined)
		if err != nil {
			return err
		}
		report.Outcome = &outcome
	}
	return a.report(report, func(w io.Writer) { report.write(w, f.fit != "") })
}

// readTagged reads the corpora that terms are extracted from.
func (a *app) readTagged(ctx context.Context, lang string, paths []string) (*clusters.Corpus, error) {
	text := clusters.NewCorpus(lang)
	for _, path := range paths {
		fmt.Fprintln(a.stderr, "reading", cell(path))
		if err := text.AddPath(ctx, path, a.encoding); err != nil {
			return nil, err
		}
	}
	return text, nil
}

func (a *app) addQuestionsToCluster(ctx context.Context, text *clusters.Corpus, ix *index.Index, source string) error {
	var questions []graph.Question
	for _, q := range ix.Questions() {
		if source == "" || q.Source == source {
			questions = append(questions, *q.Question)
		}
	}
	if len(questions) == 0 {
		return errors.New("found no such questions loaded: see `healthlex sources`")
	}
	fmt.Fprintln(a.stderr, "reading", thousands(len(questions)), "questions")
	return text.AddDocuments(ctx, cmp.Or(source, graph.AllQuestions), corpus.Questions(questions))
}
