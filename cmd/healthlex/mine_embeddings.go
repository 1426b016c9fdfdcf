package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"healthlex/graph"
	"healthlex/internal/language"
	"healthlex/loader"
	"healthlex/loader/format/corpus"
	"healthlex/loader/mine/embeddings"
	"healthlex/loader/mine/embeddings/embedding"
	"healthlex/loader/mine/judge"
	"healthlex/loader/read"
)

func init() { register("mine", mineEmbeddingsCommand) }

func mineEmbeddingsCommand(a *app) *cobra.Command {
	var shared embeddingFlags
	var v vetting
	var name, model, seeds string
	cmd := &cobra.Command{
		Use:   "embeddings CORPUS...",
		Short: "Find lay synonyms of professional terms in what consumers write",
		Long: `Find lay synonyms of professional terms in what consumers write.

Each term that the corpus has often enough gets ten proposals, and those that may be right go to the review queue.
The ranking learns from the graph's lay synonyms, from --seeds and from reviews.
Run it again after reviewing: the embedding is kept, and is not trained again.`,
		Example: `  healthlex mine embeddings posts.txt.gz --professional abstracts.txt.gz
  healthlex mine embeddings consultations.txt --lang zh --seeds pairs.tsv`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			var pairs []embeddings.Pair
			if seeds != "" {
				var err error
				if pairs, err = embeddings.ReadPairs(seeds, a.encoding); err != nil {
					return err
				}
			}
			shared.options.Model = embedding.Model(strings.ToLower(model))
			in, options, err := a.embeddingsInput(cmd.Context(), paths, shared)
			if err != nil {
				return err
			}
			in.Name, in.Seeds = cmp.Or(name, read.Stem(paths[0])), pairs
			return a.mineEmbeddings(cmd.Context(), in, options, v)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&name, "name", "", "store the candidates as embeddings:`NAME` (default: the first corpus's stem)")
	flags.StringVar(&model, "model", string(embedding.FastText), "`model` to train: fasttext, word2vec (skip-gram), cbow or glove")
	flags.StringVar(&seeds, "seeds", "", "`table` of known pairs, with the columns term and lay; a term alone is only asked about")
	flags.StringVar(&shared.options.SaveVectors, "save-vectors", "", "write the embedding to this `file`, in word2vec's text format")
	shared.addTo(cmd)
	v.addFlag(cmd)
	cmd.MarkFlagsMutuallyExclusive("vectors", "save-vectors")
	return a.withJSON(cmd)
}

// embeddingFlags are those that mining and its evaluation share.
type embeddingFlags struct {
	options      embeddings.Options
	professional []string
}

func (f *embeddingFlags) addTo(cmd *cobra.Command) {
	flags, o := cmd.Flags(), &f.options
	flags.StringVar(&o.Lang, "lang", graph.English, "`language` of the corpus; zh is segmented")
	flags.StringArrayVar(&f.professional, "professional", nil, "`corpus` of professional writing, to train on too and to tell how lay a candidate is")
	flags.StringVar(&o.Vectors, "vectors", "", "use the vectors in this text `file`, and train none")
	flags.IntVar(&o.Size, "size", 0, "dimensions of a vector (default 100)")
	flags.IntVar(&o.Epochs, "epochs", 0, "passes of training (default: scaled to the corpus)")
	flags.IntVar(&o.MinCount, "min-count", 0, "fewest occurrences of a word or phrase (default: 3 to 30, scaled to the corpus)")
	flags.IntVar(&o.Threads, "threads", 0, "threads that train; only 1 gives the same vectors every time (default: every core)")
	cmd.MarkFlagsMutuallyExclusive("vectors", "model")
}

// embeddingsInput joins the corpora to what the graph knows.
func (a *app) embeddingsInput(ctx context.Context, paths []string, f embeddingFlags) (in embeddings.Input, o embeddings.Options, err error) {
	o = f.options
	if o.Lang, err = language.Parse(o.Lang); err != nil {
		return in, o, fmt.Errorf("--lang: %w", err)
	}
	if err := o.Check(); err != nil {
		return in, o, err
	}
	o.Cache = a.embeddingsCache()
	o.Progress = a.progress
	ix, err := a.index(ctx)
	if err != nil {
		return in, o, err
	}
	return embeddings.Input{
		Corpus: corpus.Files(a.encoding, paths...), Professional: corpus.Files(a.encoding, f.professional...),
		Vocabulary: ix.Vocabulary(), Decisions: ix.Log(),
	}, o, nil
}

// embeddingsCache is where trained embeddings are kept, or "" where there is no home.
func (a *app) embeddingsCache() string {
	if a.config.Home == "" {
		return ""
	}
	return filepath.Join(a.config.Home, "embeddings")
}

func (a *app) mineEmbeddings(ctx context.Context, in embeddings.Input, o embeddings.Options, v vetting) error {
	run, report, err := embeddings.Mine(ctx, in, o)
	if err != nil {
		return err
	}
	if run, err = v.vet(ctx, a, a.openedGraph.Index(), run, judge.Guessed, judge.Documents(in.Corpus)); err != nil {
		return err
	}
	outcome, err := a.saveCandidates(ctx, run)
	if err != nil {
		return err
	}
	result := struct {
		Name string `json:"name"`
		embeddings.Report
		vetting
		loader.Outcome
	}{run.Name, report, v, outcome}
	return a.report(result, func(w io.Writer) {
		fmt.Fprintln(w, cell(run.Name))
		writeEmbeddingsReport(w, report)
		v.write(w)
		writeOutcome(w, outcome)
	})
}

func writeEmbeddingsReport(w io.Writer, r embeddings.Report) {
	fmt.Fprintf(w, "  corpus\t%s tokens; %s words and %s phrases occur %d times or more\n",
		thousands(r.Tokens), thousands(r.Words), thousands(r.Phrases), r.MinCount)
	fmt.Fprintf(w, "  embedding\t%s\n", r.Embedding)
	fmt.Fprintf(w, "  professional terms\t%s; another %s are too rare in this corpus\n", thousands(r.Terms), thousands(r.RareTerms))
	fmt.Fprintf(w, "  learnt from\t%s seed pairs and %s rejections\n", thousands(r.Seeds), thousands(r.Negatives))
	switch {
	case len(r.Trials) == 0:
		fmt.Fprintln(w, "  projection\tnone: too few terms have seeds to test one")
	case r.Projection == embeddings.Shape{}:
		fmt.Fprintln(w, "  projection\tnone: none helped in cross-validation")
	default:
		fmt.Fprintf(w, "  projection\t%s\n", r.Projection)
	}
	fmt.Fprintf(w, "  candidates\t%s synonyms, and %s concepts that may be missing\n\n", thousands(r.Synonyms), thousands(r.Missing))
}
