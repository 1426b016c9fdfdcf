package mentions

import (
	"context"

	"healthlex/graph/query/annotate"
	"healthlex/graph/vocabulary"
)

// Recall is the score where only some kinds of mention are labelled, so that precision means nothing.
type Recall struct {
	Documents int     `json:"documents"`
	Gold      int     `json:"gold"`
	Found     int     `json:"found"`
	Recall    float64 `json:"recall"`
	// Unknown counts the gold mentions whose id is not loaded. They count as missed.
	Unknown int `json:"unknownIds"`
}

// ScoreRecall finds a gold mention if annotation gives its span the concept that has its id.
func ScoreRecall(ctx context.Context, documents []Document, v *vocabulary.Vocabulary, a *annotate.Annotator, opts annotate.Options) (Recall, error) {
	report := Recall{Documents: len(documents)}
	for _, d := range documents {
		if err := ctx.Err(); err != nil {
			return Recall{}, err
		}
		found := map[Mention]bool{}
		for _, m := range a.Annotate(d.Text, opts) {
			found[Mention{m.Start, m.End, v.ID(m.Concept)}] = true
		}
		for _, m := range d.Mentions {
			report.Gold++
			switch no, ok := v.Find(m.ID); {
			case !ok:
				report.Unknown++
			case found[Mention{m.Start, m.End, v.ID(no)}]:
				report.Found++
			}
		}
	}
	report.Recall = float64(report.Found) / float64(max(1, report.Gold))
	return report, nil
}
