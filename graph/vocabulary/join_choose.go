package vocabulary

import (
	"maps"
	"slices"

	"healthlex/graph"
)

// choose joins on the evidence of single pairs, and then on all that the concepts so made have between them.
func (j *joiner) choose(pairs []pair) {
	torn := map[side]bool{}
	j.joinSure(pairs, torn)
	j.joinSure(j.pooled(pairs), torn)
}

// pooled returns, for each two groups that could still join, their best pair with the evidence of all their pairs.
func (j *joiner) pooled(pairs []pair) []pair {
	var best []pair
	var pools []evidence
	places := map[[2]classNo]int{}
	for _, p := range pairs {
		a, b := j.root(p.a), j.root(p.b)
		if a == b || !j.canJoin(a, b) {
			continue
		}
		ends := [2]classNo{min(a, b), max(a, b)}
		i, met := places[ends]
		if !met {
			i, places[ends] = len(best), len(best)
			best, pools = append(best, p), append(pools, 0)
		} else if p.points() > best[i].points() {
			best[i] = p
		}
		pools[i] |= p.evidence
	}
	for i := range best {
		if !best[i].has(oneIsNarrowed) {
			best[i].evidence |= pools[i] & poolable
		}
		if j.hasOnlySynonym(best[i]) {
			best[i].evidence |= namesNoOther
		}
	}
	return best
}

// hasOnlySynonym reports whether a pair's second class has joined nothing, and its label is an exact synonym of the
// first. That is enough for a drug, which has few look-alikes, and for a health topic that an ontology knows by its title.
func (j *joiner) hasOnlySynonym(p pair) bool {
	if !p.has(secondNamesFirst) || p.has(strictlyNamed) || len(j.fellows(p.b)) > 1 {
		return false
	}
	if j.isTopic(p.b) {
		return j.sources[j.entries[p.a].source].Format != graph.FormatTable
	}
	return j.groups[p.a] == chemicals
}

// poolable are the findings that hold of two concepts, whichever of their classes show them.
const poolable = alsoCalled | citesAlone | parentsAgree | childrenAgree | statedOther | oneIsCancer | oneIsAnimals | otherNumbers | groupsClash

// joinSure joins the pairs that are sure, the surest first, and keeps the other likely ones as doubts.
func (j *joiner) joinSure(pairs []pair, torn map[side]bool) {
	j.doubts = nil
	byPoints := map[int][]pair{}
	for _, p := range pairs {
		if points := p.points(); points >= likely {
			byPoints[points] = append(byPoints[points], p)
		}
	}
	for _, points := range slices.Backward(slices.Sorted(maps.Keys(byPoints))) {
		open := slices.DeleteFunc(byPoints[points], func(p pair) bool { return j.root(p.a) == j.root(p.b) || !j.canJoin(p.a, p.b) })
		j.markTorn(torn, open)
		for _, p := range open {
			decided := !slices.ContainsFunc(j.suits(p), func(s suit) bool { return torn[s.side] })
			if points < sure || !decided || j.atOdds(p) || !j.join(p) {
				j.doubts = append(j.doubts, p)
			}
		}
	}
}

// suit is a partner that a class may have in some source.
type suit struct {
	side
	partner classNo
}

// anyCUI stands for a source of all the classes that are a CUI, no two of which can be one concept.
const anyCUI = ^uint16(0)

func (j *joiner) suits(p pair) []suit {
	suits := []suit{{side{p.a, j.entries[p.b].source}, p.b}, {side{p.b, j.entries[p.a].source}, p.a}}
	for _, s := range suits {
		if graph.IsCUI(j.entries[s.partner].Code) {
			suits = append(suits, suit{side{s.class, anyCUI}, s.partner})
		}
	}
	return suits
}

// markTorn finds the classes that have two equally good partners in one source. Such a class joins none there.
func (j *joiner) markTorn(torn map[side]bool, equals []pair) {
	partners := make(map[side]classNo, 2*len(equals))
	for _, p := range equals {
		for _, s := range j.suits(p) {
			if other, has := partners[s.side]; has && other != j.root(s.partner) {
				torn[s.side] = true
			}
			partners[s.side] = j.root(s.partner)
		}
	}
}

// atOdds reports whether joining a pair would also join two classes that the
// evidence sets apart, as a lay "Brain Tumors" could a neoplasm and a cancer.
func (j *joiner) atOdds(p pair) bool {
	if p.has(statedExact | sameLabels) {
		return false
	}
	for _, a := range j.fellows(p.a) {
		for _, b := range j.fellows(p.b) {
			other := pair{a: min(a, b), b: max(a, b)}
			if (a != p.a || b != p.b) && (j.compareGroups(other) | compareWording(j.entries[a].Label, j.entries[b].Label)).has(groupsClash|oneIsCancer) {
				return true
			}
		}
	}
	return false
}
