package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"healthlex/graph"
	"healthlex/loader/mine/experts"
	"healthlex/loader/read"
)

func init() { register("eval", evalExpertsCommand) }

func evalExpertsCommand(a *app) *cobra.Command {
	var design experts.Design
	var source, dictionary string
	cmd := &cobra.Command{
		Use:   "experts [FORUM]",
		Short: "Score the peer-expert models on a forum, beside two baselines",
		Long: `Score the peer-expert models by cross-validation, with one to six novices for each
expert, beside the majority class and the number of answers alone.

` + forumArgumentHelp,
		Example: "  healthlex eval experts beer.stackexchange.com.7z\n  healthlex eval experts myforum --runs 3 --json",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if design.Dictionary, err = readExpertsFile(dictionary, experts.ReadDictionary); err != nil {
				return err
			}
			facts, err := a.evaluatedForum(cmd.Context(), args, source)
			if err != nil {
				return err
			}
			design.Progress = a.progress("training and testing")
			report, err := experts.Evaluate(cmd.Context(), experts.FromFacts(facts), design)
			if err != nil {
				return err
			}
			return a.report(report, report.WriteText)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&source, "source", "", "`name` of a loaded forum, even if a file has that name too")
	flags.StringVar(&dictionary, "dictionary", "", expertsDictionaryUsage)
	flags.IntVar(&design.Runs, "runs", 10, "`number` of samples at each ratio")
	flags.Uint64Var(&design.Seed, "seed", 0, "`number` that decides the samples")
	return a.withJSON(cmd)
}

const forumArgumentHelp = `FORUM is a path, which needs no database, or the name of a loaded forum. It may be
left out when only one forum is loaded.`

func (a *app) evaluatedForum(ctx context.Context, args []string, source string) (*graph.Facts, error) {
	switch {
	case len(args) == 0:
		return a.loadedForum(ctx, source)
	case source != "":
		return nil, errors.New("found both FORUM and --source: give one forum")
	case isForumPath(args[0]):
		return a.readForum(ctx, args[0])
	}
	return a.loadedForum(ctx, args[0])
}

// isForumPath tells a path from a source's name. What has a folder in it is a
// path even where nothing is there, so that a slip does not start the database.
func isForumPath(arg string) bool {
	_, err := os.Stat(arg)
	return err == nil || filepath.Base(arg) != arg
}

func (a *app) readForum(ctx context.Context, path string) (*graph.Facts, error) {
	results, err := a.read(ctx, []string{path}, read.Options{})
	if err != nil {
		return nil, err
	}
	var forums []*graph.Facts
	for _, result := range results {
		if isForum(result.Facts) {
			forums = append(forums, result.Facts)
		}
	}
	if len(forums) != 1 {
		return nil, fmt.Errorf("%s: found %d forums, want one, with posts and their writers", path, len(forums))
	}
	return forums[0], nil
}
