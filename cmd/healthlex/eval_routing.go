package main

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"healthlex/cmd/healthlex/eval/routing"
	"healthlex/graph/index"
	"healthlex/graph/query/expertise"
	"healthlex/loader/mine/experts"
)

func init() { register("eval", evalRoutingCommand) }

func evalRoutingCommand(a *app) *cobra.Command {
	var sources []string
	cmd := &cobra.Command{
		Use:   "routing [FORUM...]",
		Short: "Score how well earlier activity foretells who gives the best answer",
		Long: `Hold out a forum's last questions, and score how high routing ranks the author of
each one's best answer, beside three counts. Several forums are also pooled.

` + forumArgumentHelp + ` A path is routed by words alone, and a
loaded forum by its concepts too.`,
		Example: "  healthlex eval routing dumps/beer dumps/cardano dumps/health\n  healthlex eval routing myforum",
		RunE: func(cmd *cobra.Command, args []string) error {
			paths := slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return !isForumPath(arg) })
			names := slices.Concat(slices.DeleteFunc(slices.Clone(args), isForumPath), sources)
			if len(paths)+len(names) == 0 {
				names = []string{""}
			}
			report, err := a.evalRouting(cmd.Context(), paths, names)
			if err != nil {
				return err
			}
			return a.report(report, report.WriteText)
		},
	}
	cmd.Flags().StringArrayVar(&sources, "source", nil, "`name` of a loaded forum, even if a file has that name too; may be repeated")
	return a.withJSON(cmd)
}

func (a *app) evalRouting(ctx context.Context, paths, names []string) (routing.Report, error) {
	var pool routing.Pool
	measure := func(forum expertise.Forum, tags expertise.Tags) error { return pool.Add(ctx, forum, tags) }
	for _, path := range paths {
		facts, err := a.readForum(ctx, path)
		if err != nil {
			return routing.Report{}, err
		}
		if err := measure(expertise.FromFacts(facts), expertise.Tags{}); err != nil {
			return routing.Report{}, err
		}
	}
	if err := a.eachLoadedForum(ctx, names, measure); err != nil {
		return routing.Report{}, err
	}
	return routing.Summarize(pool...), nil
}

// eachLoadedForum opens the database only if there are names.
func (a *app) eachLoadedForum(ctx context.Context, names []string, visit func(expertise.Forum, expertise.Tags) error) error {
	if len(names) == 0 {
		return nil
	}
	s, err := a.store(ctx)
	if err != nil {
		return err
	}
	records, _, err := s.Read(ctx)
	if err != nil {
		return err
	}
	ix, sources := index.Build(records), map[string]bool{}
	for _, facts := range records.Sources {
		sources[facts.Source.Name] = facts.IsForum()
	}
	for _, name := range names {
		name, err := experts.Choose(sources, name)
		if err != nil {
			return err
		}
		forum, _ := ix.Forum(name)
		if err := visit(forum, ix.ExpertiseTags()); err != nil {
			return err
		}
	}
	return nil
}
