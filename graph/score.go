package graph

import "math"

// Rounded keeps four decimals of a score, so that it reads well and is the same
// on every processor, in Cypher and in the API.
func Rounded(score float64) float64 { return math.Round(score*1e4) / 1e4 }
