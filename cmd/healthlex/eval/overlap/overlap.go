// Package overlap scores what was found against what is right.
package overlap

import "fmt"

// Score is micro precision, recall and F1, with the counts behind them.
// A ratio with nothing to divide by is zero.
type Score struct {
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F1        float64 `json:"f1"`
	Right     int     `json:"right"`
	Found     int     `json:"found"`
	Gold      int     `json:"gold"`
}

// Add counts one item that was found, or is in the gold, or both, or neither.
func (s *Score) Add(found, gold bool) {
	if found {
		s.Found++
	}
	if gold {
		s.Gold++
	}
	if found && gold {
		s.Right++
	}
	right := float64(s.Right)
	s.Precision, s.Recall = right/float64(max(1, s.Found)), right/float64(max(1, s.Gold))
	s.F1 = 2 * right / float64(max(1, s.Found+s.Gold))
}

// AddSets counts the members of two sets.
func AddSets[T comparable](s *Score, found, gold map[T]bool) {
	for item := range found {
		s.Add(true, gold[item])
	}
	for item := range gold {
		if !found[item] {
			s.Add(false, true)
		}
	}
}

func (s Score) String() string {
	return fmt.Sprintf("precision %.3f  recall %.3f  F1 %.3f  (%d right of %d found, %d in the gold)",
		s.Precision, s.Recall, s.F1, s.Right, s.Found, s.Gold)
}
