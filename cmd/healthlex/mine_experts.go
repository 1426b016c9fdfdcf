package main

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"healthlex/internal/input"
	"healthlex/loader"
	"healthlex/loader/mine/experts"
)

func init() { register("mine", mineExpertsCommand) }

func mineExpertsCommand(a *app) *cobra.Command {
	var options experts.Options
	var source, kind, dictionary, loadModel, saveModel string
	cmd := &cobra.Command{
		Use:   "experts",
		Short: "Give each of a forum's users a role and a score",
		Long: `Give each user of a loaded forum a role: silent, novice, peer expert or physician.

A model learns from who has written a best answer, and no user is scored by a
model that saw their own. A peer expert is a lay member, not a clinician.`,
		Example: `  healthlex mine experts
  healthlex mine experts --source large --save-model experts.json
  healthlex mine experts --source small --load-model experts.json`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if options.Kind, err = experts.ParseKind(kind); err != nil {
				return fmt.Errorf("--model: %w", err)
			}
			if options.Dictionary, err = readExpertsFile(dictionary, a.encoding, experts.ReadDictionary); err != nil {
				return err
			}
			if options.Model, err = readExpertsFile(loadModel, input.UTF8, experts.ReadModel); err != nil {
				return err
			}
			return a.mineExperts(cmd.Context(), source, options, saveModel)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&source, "source", "", "`name` of the forum (default: the only one loaded)")
	flags.StringVar(&kind, "model", string(experts.Selective), "`kind` of model: selective, logistic, linear-svm or rbf-svm")
	flags.StringVar(&dictionary, "dictionary", "", expertsDictionaryUsage)
	flags.StringVar(&saveModel, "save-model", "", "also write a model for other forums to this `file`")
	flags.StringVar(&loadModel, "load-model", "", "score with the model in this `file`, saved from another forum")
	flags.Uint64Var(&options.Seed, "seed", 0, "`number` that decides the split into folds")
	cmd.MarkFlagsMutuallyExclusive("load-model", "model")
	cmd.MarkFlagsMutuallyExclusive("load-model", "save-model")
	return a.withJSON(cmd)
}

const expertsDictionaryUsage = "`file` of word classes in LIWC's .dic format (default: a small English list)"

// readExpertsFile returns nil for an empty path.
func readExpertsFile[T any](path string, encoding input.Encoding, parse func(name string, r io.Reader) (*T, error)) (*T, error) {
	if path == "" {
		return nil, nil
	}
	file, err := encoding.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return parse(path, file)
}

func (a *app) mineExperts(ctx context.Context, source string, options experts.Options, modelPath string) error {
	forum, err := a.loadedForum(ctx, source)
	if err != nil {
		return err
	}
	result, err := experts.Mine(ctx, forum, options)
	if err != nil {
		return err
	}
	if modelPath != "" {
		if err := saveExpertsModel(modelPath, result.Model); err != nil {
			return fmt.Errorf("--save-model: %w", err)
		}
	}
	l, err := a.loader(ctx)
	if err != nil {
		return err
	}
	outcome, err := l.SaveExperts(ctx, &result.Experts)
	if err != nil {
		return err
	}
	return a.report(struct {
		experts.Summary
		loader.Outcome
	}{result.Summary, outcome}, func(w io.Writer) {
		result.Summary.WriteText(w)
		writeOutcome(w, outcome)
	})
}

func saveExpertsModel(path string, model *experts.Model) error {
	data, err := model.Encode()
	if err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o666)
}
