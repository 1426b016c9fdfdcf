package main

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"healthlex/cmd/healthlex/eval/routing"
	"healthlex/graph"
	"healthlex/graph/query/expertise"
	"healthlex/graph/query/meaning"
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

` + forumArgumentHelp + ` A path is routed by words and meaning, and a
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
	for _, path := range paths {
		facts, err := a.readForum(ctx, path)
		if err != nil {
			return routing.Report{}, err
		}
		vectors, err := a.questionVectors(ctx, facts)
		if err != nil {
			return routing.Report{}, err
		}
		if err := pool.Add(ctx, expertise.FromFacts(facts), expertise.Tags{}, vectors); err != nil {
			return routing.Report{}, err
		}
	}
	if err := a.addLoadedForums(ctx, &pool, names); err != nil {
		return routing.Report{}, err
	}
	return routing.Summarize(pool...), nil
}

// questionVectors embeds a source's questions in memory, by their places. It returns nil where the encoder is off.
func (a *app) questionVectors(ctx context.Context, facts *graph.Facts) (*meaning.Table, error) {
	space, err := a.embedQuestions(ctx, facts)
	return space.Table(meaning.Questions, len(facts.Questions), func(i uint32, add func(source, text string)) {
		add(facts.Source.Name, meaning.QuestionText(&facts.Questions[i]))
	}), err
}

// addLoadedForums opens the database only if there are names.
func (a *app) addLoadedForums(ctx context.Context, pool *routing.Pool, names []string) error {
	if len(names) == 0 {
		return nil
	}
	g, err := a.graph(ctx)
	if err != nil {
		return err
	}
	ix, sources := g.Index(), map[string]bool{}
	for _, s := range ix.Sources() {
		sources[s.Name] = s.Users > 0
	}
	for _, name := range names {
		name, err := experts.Choose(sources, name)
		if err != nil {
			return err
		}
		forum, _ := ix.Forum(name)
		if err := pool.Add(ctx, forum, ix.ExpertiseTags(), g.Ranker(ctx, ix).Questions()); err != nil {
			return err
		}
	}
	return nil
}
