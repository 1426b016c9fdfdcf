package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"healthlex/cmd/healthlex/eval/hidden"
	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/loader/format/corpus"
	"healthlex/loader/mine/embeddings"
	"healthlex/loader/mine/gaps"
	"healthlex/loader/mine/judge"
)

func init() { register("eval", evalHiddenCommand) }

type hiddenFlags struct {
	source       string
	vectors      string
	seed         uint64
	embeddings   bool
	professional []string
}

type hiddenReport struct {
	Hidden int            `json:"hidden"`
	Used   int            `json:"used"`
	Scores []hidden.Score `json:"scores"`
}

func evalHiddenCommand(a *app) *cobra.Command {
	var f hiddenFlags
	cmd := &cobra.Command{
		Use:   "hidden CORPUS...",
		Short: "Hide lay synonyms, and score the miners on finding them again",
		Long: `Hide lay synonyms, and score the miners on finding them again.

In memory, a random half of a loaded source's classes lose their lay synonyms. Those that the
consumers' corpus uses three times or more, and that the concept has from no other source, are
scored: each counts if it is proposed for its concept. Those that only a proposed merge would
bring are counted apart. Nothing is stored.`,
		Example: "  healthlex eval hidden posts.txt.gz --source hp --embeddings --professional abstracts.txt.gz",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			r, err := a.evalHidden(cmd.Context(), f, corpus.Files(a.encoding, paths...))
			if err != nil {
				return err
			}
			return a.report(r, func(w io.Writer) {
				first := r.Scores[0]
				fmt.Fprintf(w, "Hid %s lay synonyms. The corpus uses %s, and their concepts lack %s; %s of those are another concept's name.\n\n",
					thousands(r.Hidden), thousands(r.Used), thousands(first.Lacking), thousands(first.Others))
				fmt.Fprintln(w, "miner\tcandidates\tproposed for the right concept\tor brought by a merge")
				for _, s := range r.Scores {
					fmt.Fprintf(w, "%s\t%s\t%d (%.1f%%)\t%d\n", s.Miner, thousands(s.Candidates), s.Proposed, 100*s.Share(), s.Merged)
				}
			})
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.source, "source", "hp", "the loaded `source` whose lay synonyms are hidden")
	flags.Uint64Var(&f.seed, "seed", 1, "chooses the half")
	flags.BoolVar(&f.embeddings, "embeddings", false, "also train and score the embeddings miner, raw and vetted")
	flags.StringVar(&f.vectors, "vectors", "", "give the embeddings miner the vectors in this text `file`, and train none")
	flags.StringArrayVar(&f.professional, "professional", nil, "`corpus` of professional writing, for the embeddings miner")
	return a.withJSON(cmd)
}

func (a *app) evalHidden(ctx context.Context, f hiddenFlags, documents corpus.Corpus) (r hiddenReport, err error) {
	records, err := a.records(ctx)
	if err != nil {
		return r, err
	}
	source := records.Source(f.source)
	if source == nil {
		return r, fmt.Errorf("found no source %q: name one of `healthlex sources` with --source", f.source)
	}
	left, lost := hidden.Hide(source, f.seed)
	posts := judge.Documents(documents)
	used, err := hidden.Used(ctx, lost, posts)
	if err != nil {
		return r, err
	}
	if len(used) == 0 {
		return r, fmt.Errorf("hid %d lay synonyms of %q, and the corpus has none of them %d times", len(lost), f.source, hidden.LeastUses)
	}
	if _, err := a.graph(ctx); err != nil { // for its vectors
		return r, err
	}
	records.Put(f.source, left)
	ix := index.Build(&graph.Records{Sources: records.Sources, Tagging: records.Tagging})
	j, err := a.judge(ctx, ix)
	if err != nil {
		return r, err
	}
	found, _, err := gaps.Mine(ctx, j, posts, gaps.Options{Progress: a.progress})
	if err != nil {
		return r, err
	}
	r = hiddenReport{len(lost), len(used), []hidden.Score{hidden.Evaluate("gaps", ix, used, found)}}
	if !f.embeddings {
		return r, nil
	}
	in := embeddings.Input{Corpus: documents, Professional: corpus.Files(a.encoding, f.professional...), Vocabulary: ix.Vocabulary()}
	raw, _, err := embeddings.Mine(ctx, in, embeddings.Options{Vectors: f.vectors, Cache: a.embeddingsCache(), Progress: a.progress})
	if err != nil {
		return r, err
	}
	vetted, err := j.Vet(ctx, raw, judge.Guessed, posts)
	if err != nil {
		return r, err
	}
	r.Scores = append(r.Scores, hidden.Evaluate("embeddings --raw", ix, used, raw), hidden.Evaluate("embeddings", ix, used, vetted),
		hidden.Evaluate("gaps and embeddings", ix, used, found, vetted))
	return r, nil
}
