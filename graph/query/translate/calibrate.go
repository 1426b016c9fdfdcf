package translate

import "math"

// These were fitted by maximum likelihood to the first five matches of patients' phrases.
const (
	// rivals is how many of the first matches share the chance of being right.
	rivals = 5
	// At a first similarity of evenOdds, one of them is right half the time.
	evenOdds  = 0.26
	steepness = 4
	// Each one's part of that chance follows its similarity to this power.
	sharpness = 8
)

// lowestFirst is the least similarity of a first match. Below it most are
// wrong, and most English that is not about health falls there.
const lowestFirst = 0.23

// leastChance keeps a score above zero when it is rounded.
const leastChance = 0.001

// calibrate turns the similarities of matches, best first, into chances of
// being right. It keeps their order, and the scores of exact matches.
func calibrate(matches []match) []match {
	if len(matches) == 0 || matches[0].score < lowestFirst {
		return nil
	}
	anyRight := exactScore / (1 + math.Pow(evenOdds/matches[0].score, steepness))
	var total float64
	for _, m := range matches[:min(len(matches), rivals)] {
		total += math.Pow(m.score, sharpness)
	}
	ceiling := exactScore
	for i, m := range matches {
		if m.score <= exactScore {
			matches[i].score = max(min(ceiling, anyRight*m.doubt.factor*math.Pow(m.score, sharpness)/total), leastChance)
			ceiling = matches[i].score
		}
	}
	return matches
}
