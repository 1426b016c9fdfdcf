package neighbours

import (
	"context"
	"fmt"
	"slices"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/internal/input"
)

// Rewording is a question, the Same in other words, and a Decoy that looks like it and asks something else.
type Rewording struct {
	Text  string `json:"text"`
	Same  string `json:"same"`
	Decoy string `json:"decoy"`
}

// ReadRewordings reads JSON Lines with the fields text, same and decoy.
func ReadRewordings(path string, encoding input.Encoding) ([]Rewording, error) {
	rows, err := readLines(path, encoding, func(r Rewording) bool { return r.Text != "" && r.Same != "" },
		`a question and its rewording, as in {"text": "…", "same": "…", "decoy": "…"}`)
	if err == nil && len(rows) == 0 {
		err = fmt.Errorf("%s: found no question", path)
	}
	return rows, err
}

// Stored returns every text and decoy, once each, as the questions of a source.
func Stored(rows []Rewording) *graph.Facts {
	var texts []string
	for _, r := range rows {
		texts = append(texts, r.Text, r.Decoy)
	}
	slices.Sort(texts) // so that no tie goes to a text for standing before its decoy
	facts := &graph.Facts{Source: graph.Source{Name: "reworded-questions"}}
	for i, text := range slices.Compact(texts) {
		if text != "" {
			facts.Questions = append(facts.Questions, graph.Question{ID: fmt.Sprintf("%09d", i), Subject: text})
		}
	}
	return facts
}

// RewordedReport holds the shares of rewordings that find their question first, and among five, and that find the decoy first.
type RewordedReport struct {
	Queries int     `json:"queries"`
	At1     float64 `json:"at1"`
	At5     float64 `json:"at5"`
	Decoyed float64 `json:"decoyAt1"`
}

// ScoreRewordings asks with each Same. The ranker has the questions that Stored gives.
func ScoreRewordings(ctx context.Context, rows []Rewording, ranker index.Ranker) (RewordedReport, error) {
	var at1, at5, decoyed float64
	for _, r := range rows {
		found, err := ranker.Similar(ctx, r.Same, 5, nil)
		if err != nil {
			return RewordedReport{}, err
		}
		switch at := slices.IndexFunc(found, func(q index.ScoredQuestion) bool { return q.Subject == r.Text }); {
		case at == 0:
			at1, at5 = at1+1, at5+1
		case at > 0:
			at5++
		}
		if len(found) > 0 && found[0].Subject == r.Decoy {
			decoyed++
		}
	}
	n := float64(len(rows))
	return RewordedReport{len(rows), at1 / n, at5 / n, decoyed / n}, nil
}
