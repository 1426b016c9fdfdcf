package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"healthlex/loader/mine/experts"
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
			if design.Dictionary, err = readExpertsFile(dictionary, a.encoding, experts.ReadDictionary); err != nil {
				return err
			}
			forum, err := a.evaluatedForum(cmd.Context(), args, source)
			if err != nil {
				return err
			}
			design.Progress = a.progress("training and testing")
			report, err := experts.Evaluate(cmd.Context(), forum, design)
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

func (a *app) evaluatedForum(ctx context.Context, args []string, source string) (experts.Forum, error) {
	switch {
	case len(args) == 0:
		return a.loadedForum(ctx, source)
	case source != "":
		return experts.Forum{}, errors.New("found both FORUM and --source: give one forum")
	case !isForumPath(args[0]):
		return a.loadedForum(ctx, args[0])
	}
	facts, err := a.readForum(ctx, args[0])
	if err != nil {
		return experts.Forum{}, err
	}
	return experts.FromFacts(facts), nil
}
