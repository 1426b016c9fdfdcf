package embeddings

import "slices"

// Score is how well some rankings placed the true synonyms. Per pair, a term's
// other true synonyms are not ranked; a synonym that is not ranked at all
// counts zero.
type Score struct {
	MRR  float64 `json:"mrr"`
	Hits float64 `json:"hitsAt10"`
	// FirstMRR and FirstHits count each term once, by its best-placed synonym.
	FirstMRR  float64 `json:"firstMrr"`
	FirstHits float64 `json:"firstHitsAt10"`
}

// tally sums a Score.
type tally struct {
	sum          Score
	pairs, terms int
}

func (t *tally) add(ranking []scored, synonyms []int32) {
	if len(synonyms) == 0 {
		return
	}
	t.pairs, t.terms = t.pairs+len(synonyms), t.terms+1
	rank, first := 1, true
	for _, entry := range ranking {
		if !slices.Contains(synonyms, entry.unit) {
			rank++
			continue
		}
		reciprocal, hit := 1/float64(rank), 0.0
		if rank <= shown {
			hit = 1
		}
		t.sum.MRR, t.sum.Hits = t.sum.MRR+reciprocal, t.sum.Hits+hit
		if first {
			t.sum.FirstMRR, t.sum.FirstHits, first = t.sum.FirstMRR+reciprocal, t.sum.FirstHits+hit, false
		}
	}
}

func (t *tally) score() Score {
	pairs, terms := float64(max(t.pairs, 1)), float64(max(t.terms, 1))
	return Score{t.sum.MRR / pairs, t.sum.Hits / pairs, t.sum.FirstMRR / terms, t.sum.FirstHits / terms}
}
