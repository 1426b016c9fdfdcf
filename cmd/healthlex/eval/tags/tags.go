// Package tags scores each stage of tagging on questions whose concepts are
// labelled, by the example-based measures of Cui, Tao and Zhang (2014).
package tags

import (
	"context"
	"fmt"

	"healthlex/cmd/healthlex/eval/overlap"
	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/internal/input"
	"healthlex/internal/sheet"
)

// Case is a question with the codes or CUIs of the concepts that should tag it.
type Case struct {
	Question graph.Question
	Concepts []string
}

// Read reads a table with the column concepts and any of topic, subject and body.
func Read(path string, encoding input.Encoding) ([]Case, error) {
	var cases []Case
	for row, err := range sheet.File(path, encoding,
		sheet.Column{Name: "concepts", Aliases: []string{"tags", "cuis", "ids"}, Required: true},
		sheet.Column{Name: "topic"},
		sheet.Column{Name: "subject", Aliases: []string{"title"}},
		sheet.Column{Name: "body", Aliases: []string{"text", "question"}},
	) {
		if err != nil {
			return nil, err
		}
		q := graph.Question{Topic: row.Get("topic"), Subject: row.Get("subject"), Body: row.Get("body")}
		if q.Topic+q.Subject+q.Body == "" {
			return nil, input.Named(path, input.Errorf(row.Line, "found no question, want a topic, subject or body"))
		}
		cases = append(cases, Case{q, row.List("concepts")})
	}
	if len(cases) == 0 {
		return nil, fmt.Errorf("%s: found no rows, want questions with their concepts", path)
	}
	return cases, nil
}

// Score is precision, recall and F1, each the mean of the questions' own.
// A question that gets no tag scores zero in all three.
type Score struct {
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F1        float64 `json:"f1"`
}

// Report holds the score after each stage.
type Report struct {
	// Questions counts those scored, and Unlabelled those left out for having no concept.
	Questions  int `json:"questions"`
	Unlabelled int `json:"unlabelled"`
	// Unknown counts the labels that no loaded concept has. They count as missed.
	Unknown int `json:"unknownIds"`
	// Loaded counts the questions that idf is taken from.
	Loaded    int   `json:"loadedQuestions"`
	Annotated Score `json:"annotated"`
	TFIDF     Score `json:"tfidf"`
	// Filtered is nil unless the Consumer Health Vocabulary is loaded.
	Filtered *Score `json:"tfidfFiltered"`
}

// Evaluate tags each case as the index would tag a loaded question.
func Evaluate(ctx context.Context, cases []Case, ix *index.Index) (Report, error) {
	report, v := Report{Loaded: len(ix.Questions())}, ix.Vocabulary()
	var filtered Score
	for _, c := range cases {
		if err := ctx.Err(); err != nil {
			return Report{}, err
		}
		if len(c.Concepts) == 0 {
			report.Unlabelled++
			continue
		}
		gold := map[string]bool{}
		for _, id := range c.Concepts {
			if no, ok := v.Find(id); ok {
				id = v.ID(no)
			} else {
				report.Unknown++
			}
			gold[id] = true
		}
		report.Questions++
		score := func(mean *Score, tags []graph.ConceptNo) {
			found := map[string]bool{}
			for _, no := range tags {
				found[v.ID(no)] = true
			}
			var own overlap.Score
			overlap.AddSets(&own, found, gold)
			mean.include(own, report.Questions)
		}
		stages := ix.Stages(c.Question)
		score(&report.Annotated, stages.Annotated)
		score(&report.TFIDF, stages.Selected)
		score(&filtered, stages.Filtered)
	}
	if v.HasCHV() {
		report.Filtered = &filtered
	}
	return report, nil
}

// include moves a mean of n-1 questions to take in the nth.
func (s *Score) include(own overlap.Score, n int) {
	s.Precision += (own.Precision - s.Precision) / float64(n)
	s.Recall += (own.Recall - s.Recall) / float64(n)
	s.F1 += (own.F1 - s.F1) / float64(n)
}
