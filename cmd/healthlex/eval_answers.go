package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"healthlex/graph"
	"healthlex/graph/query/meaning"
	"healthlex/internal/input"
)

func init() { register("eval", evalAnswersCommand) }

type answeredLine struct {
	Text     string         `json:"text"`
	Passages []foundPassage `json:"passages"`
}

type foundPassage struct {
	Answer   string  `json:"answer"`
	Question string  `json:"question"`
	Passage  string  `json:"passage"`
	Score    float64 `json:"score"`
}

func evalAnswersCommand(a *app) *cobra.Command {
	var first int
	cmd := &cobra.Command{
		Use:   "answers FILE",
		Short: "Print the passages that answers finds for each line of a file, to be labelled",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			lines, err := a.answerLines(cmd.Context(), args[0], first)
			if err != nil {
				return err
			}
			return a.report(lines, func(w io.Writer) {
				for _, line := range lines {
					fmt.Fprintf(w, "%s\n", cell(line.Text))
					for i, p := range line.Passages {
						fmt.Fprintf(w, "  %d. [%s] %s\n", i+1, cell(p.Question), cell(meaning.PassageText(p.Passage)))
					}
					fmt.Fprintln(w)
				}
			})
		},
	}
	cmd.Flags().IntVar(&first, "first", 5, "`number` of passages for each line")
	return a.withJSON(cmd)
}

func (a *app) answerLines(ctx context.Context, path string, first int) ([]answeredLine, error) {
	file, err := a.encoding.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	g, err := a.graph(ctx)
	if err != nil {
		return nil, err
	}
	passages, err := g.Passages(ctx)
	if err != nil {
		return nil, err
	}
	ix, answered, lines := g.Index(), []answeredLine{}, input.NewLines(file)
	for ranker := g.Ranker(ctx, ix); lines.Scan(); {
		line := answeredLine{strings.TrimSpace(lines.Text()), []foundPassage{}}
		if line.Text == "" {
			continue
		}
		found, err := ranker.Answers(ctx, passages, line.Text, first)
		if err != nil {
			return nil, err
		}
		for _, hit := range found {
			p := foundPassage{Answer: hit.Answer, Passage: hit.Passage, Score: graph.Rounded(hit.Score)}
			if q, loaded := ix.Question(hit.Stored.Question); loaded {
				p.Question = q.Subject
			}
			line.Passages = append(line.Passages, p)
		}
		answered = append(answered, line)
	}
	if err := lines.Err(); err != nil {
		return nil, input.Named(path, err)
	}
	return answered, nil
}
