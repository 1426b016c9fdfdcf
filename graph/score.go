package graph

import "math"

// Rounded keeps four decimals of a score, so that it reads well and is the same
// on every processor, in Cypher and in the API.
func Rounded(score float64) float64 { return math.Round(score*1e4) / 1e4 }

// Explained returns some reasons for a score, and a last one with a name and a detail for what is left of it.
func Explained(score float64, name, detail string, reasons ...Reason) []Reason {
	for _, r := range reasons {
		score /= r.Factor
	}
	return append(reasons, Reason{name, score, detail})
}
