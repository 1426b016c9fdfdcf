package experts

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

const daysPerMonth = 365.25 / 12

// series is a user's posts in each month from joining to the forum's last
// post. Most months are empty, so only the others are listed.
type series struct {
	months int
	// busy is in rising order.
	busy []float64
}

// start is the day of joining, or of an earlier post that was moved to the
// forum. With no date at all it is the forum's last day.
func (l *ledger) start(p *person) day {
	start := l.lastDay
	if p.joined < start {
		start = p.joined
	}
	for _, post := range p.posts {
		if post.day < start {
			start = post.day
		}
	}
	return start
}

// daysAsMember is 0 in a forum without dates.
func (l *ledger) daysAsMember(p *person) float64 {
	if math.IsInf(l.lastDay, 0) {
		return 0
	}
	return l.lastDay - l.start(p)
}

// monthly puts undated posts in the first month.
func (l *ledger) monthly(p *person) series {
	start, counts := l.start(p), map[int]float64{}
	for _, post := range p.posts {
		month := 0
		if post.day > start {
			month = int((post.day - start) / daysPerMonth)
		}
		counts[month]++
	}
	return series{int(l.daysAsMember(p)/daysPerMonth) + 1, slices.Sorted(maps.Values(counts))}
}

// at returns the count of the month with the given rank, the emptiest first.
func (s series) at(rank int) float64 {
	if empty := s.months - len(s.busy); rank >= empty {
		return s.busy[rank-empty]
	}
	return 0
}

var summaryNames = [...]string{"count", "sum", "mean", "median", "maximum", "minimum", "variance", "skewness", "kurtosis"}

// summaries follows summaryNames. Moments are the population's, and kurtosis
// is the excess over a normal curve's; both shapes are 0 for a level series.
func (s series) summaries() [len(summaryNames)]float64 {
	months, sum := float64(s.months), floats.Sum(s.busy)
	mean := sum / months
	moment := func(power float64) float64 {
		total := float64(s.months-len(s.busy)) * math.Pow(-mean, power)
		for _, count := range s.busy {
			total += math.Pow(count-mean, power)
		}
		return total / months
	}
	var skewness, kurtosis float64
	variance := moment(2)
	if variance > 0 {
		skewness, kurtosis = moment(3)/math.Pow(variance, 1.5), moment(4)/(variance*variance)-3
	}
	median := (s.at((s.months-1)/2) + s.at(s.months/2)) / 2
	return [...]float64{months, sum, mean, median, s.at(s.months - 1), s.at(0), variance, skewness, kurtosis}
}
