package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/spf13/cobra"

	"healthlex/graph"
	"healthlex/graph/feed"
	"healthlex/graph/live"
	"healthlex/graph/query/meaning"
	"healthlex/graph/store"
	"healthlex/internal/encoder"
	"healthlex/loader/vectors"
)

func init() { register("", embedCommand) }

type embedReport struct {
	Model   string `json:"model"`
	Encoded int    `json:"encoded"`
}

func embedCommand(a *app) *cobra.Command {
	var afresh, fetchOnly bool
	cmd := &cobra.Command{
		Use:   "embed",
		Short: "Give a vector to each term, question and passage that lacks one",
		Long: `Give a vector to each term, question and passage that lacks one.

Every load ends with this. Run it by itself to go on after an interruption, after
an upgrade, or after naming another model. Until then queries go by words.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx := cmd.Context()
			if afresh {
				if err := a.dropVectors(ctx); err != nil || a.model() == "" {
					return err
				}
			}
			model, err := a.encoder(ctx)
			if err != nil || fetchOnly {
				return err
			}
			report := embedReport{Model: a.model()}
			if report.Encoded, err = a.embedWith(ctx, a.model(), model.Digest()); err != nil {
				return err
			}
			return a.report(report, func(w io.Writer) {
				fmt.Fprintf(w, "Encoded %s. Every source has its vectors of %s.\n", counted(report.Encoded, "new texts"), report.Model)
			})
		},
	}
	cmd.Flags().BoolVar(&afresh, "afresh", false, "first delete the vectors of all models")
	cmd.Flags().BoolVar(&fetchOnly, "fetch-only", false, "only fetch the model and its runtime, without opening the database")
	cmd.MarkFlagsMutuallyExclusive("afresh", "fetch-only")
	return a.withJSON(cmd)
}

// model is the name under which the encoder's vectors are stored, or empty where it is off.
func (a *app) model() string {
	if a.config.Encoder.Off() {
		return ""
	}
	return encoder.Name(a.config.Encoder.Model)
}

// openingEncoder is for a server, which may want the encoder for a query and for new posts at once.
var openingEncoder sync.Mutex

// encoder opens the sentence encoder on first use, and fetches it if need be.
func (a *app) encoder(ctx context.Context) (_ *encoder.Encoder, err error) {
	if a.config.Encoder.Off() {
		return nil, errors.New("the sentence encoder is off: unset HEALTHLEX_ENCODER_MODEL, or encoder.model in the settings")
	}
	openingEncoder.Lock()
	defer openingEncoder.Unlock()
	if a.openedEncoder == nil {
		opts := a.config.EncoderOptions()
		opts.Notes, opts.Progress = a.stderr, a.progress
		a.openedEncoder, err = encoder.Open(ctx, opts)
	}
	return a.openedEncoder, err
}

func (a *app) liveEncoding() live.Encoding {
	return live.Encoding{Model: a.model(), Open: a.encoder, Trouble: func(err error) {
		fmt.Fprintf(a.stderr, "Note: queries go by words, since the encoder or its vectors cannot be had: %v\n", err)
	}}
}

func (a *app) embedWith(ctx context.Context, model, digest string) (encoded int, err error) {
	s, err := a.store(ctx)
	if err != nil {
		return 0, err
	}
	return (&vectors.Embedder{Store: s, Model: model, Digest: digest, Open: a.encoder, Progress: a.progress}).Embed(ctx)
}

// embedAfter follows a change that has taken effect, and so does not fail it.
func (a *app) embedAfter(ctx context.Context, model string) {
	if _, err := a.embedWith(ctx, model, ""); err != nil {
		fmt.Fprintf(a.stderr, "The change has taken effect, but embedding stopped: %v\nWhat has no vector is found by its words until `healthlex embed` has run.\n", err)
	}
}

func (a *app) embedPosts(ctx context.Context, posts ...*graph.Facts) (store.EntryVectors, error) {
	model, err := a.encoder(ctx)
	if err != nil {
		return store.EntryVectors{}, err
	}
	return feed.Embed(ctx, model, a.model(), posts...)
}

// embedQuestions embeds those of a source that is not loaded, in memory. It returns nil where the encoder is off.
func (a *app) embedQuestions(ctx context.Context, facts *graph.Facts) (*meaning.Space, error) {
	if a.model() == "" {
		return nil, nil
	}
	model, err := a.encoder(ctx)
	if err != nil {
		return nil, err
	}
	return meaning.Embed(ctx, model, facts, meaning.Questions)
}

func (a *app) dropVectors(ctx context.Context) error {
	s, err := a.store(ctx)
	if err != nil {
		return err
	}
	w, err := s.Lock(ctx, nil)
	if err != nil {
		return err
	}
	defer w.Unlock(ctx)
	return w.DropVectors(ctx)
}
