package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"healthlex/graph"
	"healthlex/graph/live"
	"healthlex/internal/sample"
	"healthlex/loader"
	"healthlex/loader/demo"
)

func init() { register("", demoCommand) }

// sampleMining gives each miner's command line, and the name of what it stores.
func sampleMining(dir string) []sampleRun {
	consumer, professional := filepath.Join(dir, sample.Consumer), filepath.Join(dir, sample.Professional)
	return []sampleRun{
		{"sample-forum", "peer experts", mineExpertsCommand, []string{"--source", "sample-forum"}},
		{"wikipedia:sample-wiki", "pairs in encyclopedia leads", mineWikipediaCommand,
			[]string{filepath.Join(dir, sample.Wiki), "--consumer", consumer, "--professional", professional}},
		{"gaps:sample", "gaps in the vocabulary", mineGapsCommand, []string{"--name", "sample"}},
		{"sample", "term clusters", mineClustersCommand, []string{professional, "--name", "sample", "--terms", "90", "--clusters", "12"}},
		{"embeddings:sample", "synonyms by embeddings", mineEmbeddingsCommand, // one thread, so that everyone sees the same candidates
			[]string{consumer, "--name", "sample", "--size", "32", "--epochs", "8", "--threads", "1"}},
	}
}

type sampleRun struct {
	name, finds string
	command     func(*app) *cobra.Command
	args        []string
}

func demoCommand(a *app) *cobra.Command {
	var remove bool
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Start Neo4j, load and mine the built-in sample, and serve it",
		Long: `Start Neo4j, load and mine the built-in sample, and serve it.

The sample's people and posts are invented. It is never added to a graph that
holds sources of your own, and --remove takes it out again.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if remove {
				return a.removeSample(cmd.Context())
			}
			listener, err := a.listen()
			if err != nil {
				return err
			}
			defer listener.Close()
			if err := a.prepareSample(cmd.Context()); err != nil {
				return err
			}
			return a.serve(cmd.Context(), listener, a.announceDemo)
		},
	}
	addServeFlags(cmd)
	cmd.Flags().BoolVar(&remove, "remove", false, "remove the sample, with what was mined and decided on it, and end")
	return cmd
}

func (a *app) noteSample(sources []graph.SourceState) {
	if slices.ContainsFunc(sources, demo.IsSample) && slices.ContainsFunc(sources, demo.IsOwn) {
		fmt.Fprintln(a.stderr, "Note: the demo's invented sample is loaded beside your sources. `healthlex demo --remove` takes it out.")
	}
}

func (a *app) prepareSample(ctx context.Context) error {
	ix, err := a.index(ctx)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(ix.Sources(), demo.IsOwn) {
		fmt.Fprintln(a.stderr, "This graph holds sources of your own, so it is served as it is. For the sample alone: healthlex demo --home NEW_FOLDER")
		return nil
	}
	dir, err := os.MkdirTemp("", "healthlex-sample-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	changed, err := a.loadSample(ctx, dir)
	if err != nil {
		return err
	}
	a.embedAfter(ctx, a.model())
	quiet := *a
	quiet.stdout, quiet.stderr = io.Discard, io.Discard
	for _, run := range sampleMining(dir) {
		if !changed && ix.Mined().Has(run.name) {
			continue
		}
		fmt.Fprintln(a.stderr, "Mining", run.finds)
		cmd := run.command(&quiet)
		cmd.SetArgs(run.args)
		cmd.SilenceUsage, cmd.SilenceErrors = true, true
		if err := cmd.ExecuteContext(ctx); err != nil {
			return fmt.Errorf("mining %s: %w", run.finds, err)
		}
	}
	return nil
}

// loadSample writes the sample's files to dir, and reports whether loading them changed the graph.
func (a *app) loadSample(ctx context.Context, dir string) (changed bool, err error) {
	fmt.Fprintf(a.stderr, "Loading the sample. %s.\n", demo.Title)
	results, err := demo.Read(ctx, dir)
	if err != nil {
		return false, err
	}
	l, err := a.loader(ctx)
	if err != nil {
		return false, err
	}
	report, err := l.Load(ctx, results, loader.Options{Replace: true})
	return report.Totals != nil, err
}

// announceDemo prints a link with a curator's token, which lasts as long as the server.
func (a *app) announceDemo(g *live.Graph, address string) {
	fmt.Fprintf(a.stdout, "\nExplorer  %s/#token=%s\nGraphQL   %[1]s/graphql\nGraphiQL  %[1]s/graphiql\n\n", address, g.Grant(demo.Curator))
	fmt.Fprintln(a.stdout, "The first link lets you review and edit. Ctrl-C ends the server; `healthlex db stop` then stops Neo4j.")
}
