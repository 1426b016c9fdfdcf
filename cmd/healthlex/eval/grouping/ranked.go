package grouping

import (
	"context"

	"healthlex/graph"
	"healthlex/loader/mine/clusters/tagged"
	"healthlex/loader/mine/clusters/terms"
)

// Ranked is a list of terms, best first.
type Ranked struct {
	// Of is a ranking, or the name of a stored clustering.
	Of    string
	Terms []graph.ClusterTerm
}

// RankedScore is the precision of one list at one depth.
type RankedScore struct {
	Of string `json:"of"`
	Precision
}

// Extract lists the terms of a corpus by each ranking.
func Extract(ctx context.Context, text *tagged.Corpus, o terms.Options) ([]Ranked, error) {
	var lists []Ranked
	for _, o.Ranking = range []terms.Ranking{terms.Termhood, terms.CValue} {
		found, err := terms.Extract(ctx, text, o)
		if err != nil {
			return nil, err
		}
		list := Ranked{Of: string(o.Ranking)}
		for _, term := range found {
			list.Terms = append(list.Terms, graph.ClusterTerm{Text: term.Text, Forms: term.Forms})
		}
		lists = append(lists, list)
	}
	return lists, nil
}

// ScoreRanked scores each list at each depth.
func ScoreRanked(lists []Ranked, reference []string, depths []int) ([]RankedScore, error) {
	var scores []RankedScore
	for _, list := range lists {
		for _, k := range depths {
			precision, err := PrecisionAt(list.Terms, reference, k)
			if err != nil {
				return nil, err
			}
			scores = append(scores, RankedScore{list.Of, precision})
		}
	}
	return scores, nil
}
