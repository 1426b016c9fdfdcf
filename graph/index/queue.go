package index

// The queue is the candidates by priority, with scores that have learnt from
// the verdicts. Learning is a logistic regression that starts from the mined
// score's log odds, and adds a weight for each trait of a candidate. A Gaussian
// prior holds the weights to zero, so a few verdicts move a score a little.

import (
	"iter"
	"math"
	"slices"

	"healthlex/graph"
	"healthlex/internal/persistent"
)

const (
	// firmness is the prior's precision: about sixteen verdicts weigh as much.
	firmness     = 4
	lessonRounds = 20
	// scoreBands lets one miner's high and low scores be corrected apart.
	scoreBands = 4
	// caution is the power of the score in a priority, since a wrong candidate wastes a decision however common its term.
	caution = 4
	// registerWorth is that of labelling a term which the vocabulary has, where adding one is worth 1.
	registerWorth = 0.2
)

// trait is a set of candidates that may fare alike. Its zero fields hold for any.
type trait struct {
	method   string
	kind     graph.CandidateKind
	register graph.Register
	band     int
}

func traitsOf(c *graph.Candidate) [4]trait {
	return [...]trait{
		{method: c.Method},
		{method: c.Method, kind: c.Kind},
		{kind: c.Kind, register: c.Register},
		{method: c.Method, band: 1 + min(int(c.Score*scoreBands), scoreBands-1)},
	}
}

// lesson is what the first decisions of a log teach.
type lesson struct {
	decisions int
	weights   map[trait]float64
}

func logOdds(chance float64) float64 {
	chance = min(max(chance, 0.01), 0.99)
	return math.Log(chance / (1 - chance))
}

func chance(logOdds float64) float64 { return 1 / (1 + math.Exp(-logOdds)) }

// verdictKind is all that learning knows of a reviewed candidate. Its score is in hundredths.
type verdictKind struct {
	traits [4]trait
	score  int
}

// verdictCounts counts verdicts by kind, so that learning takes no longer for more of them.
type verdictCounts struct {
	kinds         []verdictKind // as they first came
	accepted, all persistent.Map[verdictKind, int]
}

func (v *verdictCounts) count(r *graph.Review, by int) {
	kind := verdictKind{traitsOf(&r.Candidate), int(math.Round(100 * r.Candidate.Score))}
	if !v.all.Has(kind) {
		v.kinds = append(slices.Clip(v.kinds), kind)
	}
	if v.all.Set(kind, v.all.Get(kind)+by); r.Status == graph.Accepted {
		v.accepted.Set(kind, v.accepted.Get(kind)+by)
	}
}

// learn takes a bounded Newton step in each weight in turn.
func learn(from *ledger) lesson {
	var order []trait
	var odds, accepted, all []float64
	holders := map[trait][]int{}
	for i, kind := range from.verdicts.kinds {
		for _, t := range kind.traits {
			if holders[t] == nil {
				order = append(order, t)
			}
			holders[t] = append(holders[t], i)
		}
		odds = append(odds, logOdds(float64(kind.score)/100))
		accepted, all = append(accepted, float64(from.verdicts.accepted.Get(kind))), append(all, float64(from.verdicts.all.Get(kind)))
	}
	l := lesson{len(from.log), map[trait]float64{}}
	for range lessonRounds {
		for _, t := range order {
			slope, curve := -firmness*l.weights[t], float64(firmness)
			for _, i := range holders[t] {
				p := chance(odds[i])
				slope, curve = slope+accepted[i]-all[i]*p, curve+all[i]*p*(1-p)
			}
			step := min(max(slope/curve, -1), 1)
			l.weights[t] += step
			for _, i := range holders[t] {
				odds[i] += step
			}
		}
	}
	return l
}

// apply gives a candidate its score and its place.
func (l lesson) apply(c Candidate) Candidate {
	shift := 0.0
	for _, t := range traitsOf(c.Candidate) {
		shift += l.weights[t]
	}
	if c.Score = c.Candidate.Score; shift != 0 {
		c.Score = graph.Rounded(chance(logOdds(c.Score) + shift))
	}
	c.Position = Position{ID: c.ID, Score: math.Pow(c.Score, caution) * math.Log2(1.25+float64(c.Reach)), Learnt: l.decisions}
	if c.Kind == graph.KindRegister {
		c.Position.Score *= registerWorth
	}
	return c
}

// Priority orders the queue: the score, weighed by the posts that the candidate would affect.
func (c Candidate) Priority() float64 { return c.Position.Score }

// queued returns the candidates in the order that a lesson gives them.
func (ix *Index) queued(l lesson) []Candidate {
	var queue []Candidate
	for c := range ix.Candidates() {
		queue = append(queue, l.apply(c))
	}
	slices.SortFunc(queue, func(a, b Candidate) int { return a.Position.compare(b.Position) })
	return queue
}

// Queue yields the candidates by priority, after a position, which may be nil.
// A position keeps to the order in which it was given, whatever has been decided since.
func (ix *Index) Queue(after *Position) iter.Seq[Candidate] {
	if after == nil {
		return slices.Values(ix.queue())
	}
	var queue []Candidate
	if after.Learnt >= 0 && after.Learnt < len(ix.log) {
		earlier, _ := new(ledger).with(ix.log[:after.Learnt])
		queue = ix.queued(learn(earlier))
	} else {
		queue = ix.queue()
	}
	from, found := slices.BinarySearchFunc(queue, *after, func(c Candidate, p Position) int { return c.Position.compare(p) })
	if found {
		from++
	}
	return slices.Values(queue[from:])
}
