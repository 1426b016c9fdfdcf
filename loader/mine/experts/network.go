// The network is the forum's friendships or, where it has none, who answers
// whom, with a link from asker to answerer for each answer (Zhang, Ackerman and
// Adamic, 2007). PageRank (Page et al., 1999) is found by power iteration.

package experts

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

const (
	damping = 0.85
	// rankTolerance is the mean change in a rank at which iteration stops.
	rankTolerance = 1e-6
)

func (l *ledger) links() []link {
	if len(l.friendships) > 0 {
		return l.friendships
	}
	var links []link
	for no := range l.people {
		for _, p := range l.people[no].posts {
			if !p.answer || p.thread == none {
				continue
			}
			if asker := l.threads[p.thread].asker; asker != none && int(asker) != no {
				links = append(links, link{asker, int32(no)})
			}
		}
	}
	return links
}

// pageRank is scaled so that someone to whom no link leads has 1. That, unlike
// a share of the whole, means the same in forums of any size.
func pageRank(people int, links []link) []float64 {
	out := make([]float64, people)
	for _, l := range links {
		out[l.from]++
	}
	ranks, gifts := slices.Repeat([]float64{1}, people), make([]float64, people)
	for change := math.Inf(1); change > rankTolerance*float64(people); {
		for i, rank := range ranks {
			gifts[i] = damping * rank / max(out[i], 1)
		}
		next := slices.Repeat([]float64{1}, people)
		for _, l := range links {
			next[l.to] += gifts[l.from]
		}
		ranks, change = next, floats.Distance(ranks, next, 1)
	}
	return ranks
}

// neighbours counts the different people linked to each, in either direction.
func neighbours(people int, links []link) []int {
	pairs := make([]uint64, len(links))
	for i, l := range links {
		pairs[i] = uint64(min(l.from, l.to))<<32 | uint64(max(l.from, l.to))
	}
	slices.Sort(pairs)
	counts := make([]int, people)
	for _, pair := range slices.Compact(pairs) {
		counts[pair>>32]++
		counts[uint32(pair)]++
	}
	return counts
}

// communitiesOf counts those that a person belongs to or has posted in.
func (l *ledger) communitiesOf(p *person) int {
	all := slices.Clone(p.communities)
	for _, post := range p.posts {
		if post.thread != none {
			all = append(all, l.threads[post.thread].communities...)
		}
	}
	slices.Sort(all)
	return len(slices.Compact(all))
}
