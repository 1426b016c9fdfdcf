package gaps

import (
	"cmp"
	"slices"

	"healthlex/graph"
	"healthlex/internal/english"
	"healthlex/loader/mine/judge"
)

const (
	// leastWorth is the chance from which a phrase is listed as a gap, and leastLinked that from which its concept is looked for.
	leastWorth, leastLinked = 0.5, 0.01
	// likelyParent is the chance from which a new concept is given a parent.
	likelyParent = 0.7
	// mostWordings is how many concepts a phrase is proposed for, beside what it is as a gap.
	mostWordings = 3
)

// propose returns what a phrase may be, or nothing. A gap is a synonym or a new concept, whichever is likelier to be accepted.
func (m *miner) propose(p *phrase, read judge.Phrase) (found []graph.Candidate) {
	read.Habit = &p.Habit
	worth := 0.0
	if !p.IsMet() {
		if worth = read.Worth(); worth < leastLinked {
			return nil
		}
	}
	sense := m.judge.Sense(read)
	links := sense.Links
	if sense.HasOwn {
		return m.merges(p, sense)
	}
	add := func(method string, usage *judge.Usage, kind graph.CandidateKind, l judge.Link, placed bool) {
		if l.Chance < judge.Floor || usage.People() < m.MinPeople || m.Keep != nil && (!placed || !m.Keep(l.Concept)) {
			return
		}
		c := m.candidate(method, p, usage, kind, l, placed)
		if method == graph.MethodWordings && l != sense.Links[0] {
			c.Reach = 0 // the first choice would take its posts
		}
		found = append(found, c)
	}
	if worth >= leastWorth && !sense.IsTerm && !english.IsStop(p.words[0]) {
		kind, l, placed := m.asConcept(read, links)
		if l.Chance *= worth; len(links) > 0 {
			if l.Chance *= 1 - links[0].Chance; links[0].Chance >= l.Chance {
				kind, l, placed, links = judge.Kind(read.Text, links[0]), links[0], true, links[1:]
			}
		}
		add(graph.MethodGaps, &p.open, kind, l, placed)
	}
	for _, l := range links[:min(len(links), mostWordings)] {
		add(graph.MethodWordings, &p.all, judge.Kind(read.Text, l), l, true)
	}
	return found
}

// merges asks whether a phrase that names one concept means another too.
func (m *miner) merges(p *phrase, sense judge.Sense) (found []graph.Candidate) {
	if !p.IsMet() || m.Keep != nil && !m.Keep(sense.Own) {
		return nil
	}
	for _, l := range sense.Links[:min(len(sense.Links), mostWordings)] {
		if c := m.candidate(graph.MethodWordings, p, &p.all, graph.KindMerge, l, true); l.Chance >= judge.Floor {
			m.judge.ToMerge(&c, sense.Own, l.Concept)
			found = append(found, c)
		}
	}
	return found
}

const (
	// nearCosine is the least at which a concept stands for a phrase that has none.
	nearCosine = 0.65
	// unplaced is the chance that a curator takes a new concept without giving it a parent.
	unplaced = 0.6
)

// asConcept returns a phrase's parent where one is clear, and else the concept that lies nearest, if any is near.
func (m *miner) asConcept(read judge.Phrase, links []judge.Link) (_ graph.CandidateKind, _ judge.Link, placed bool) {
	if parent, found := m.judge.Parent(read); found && parent.Chance >= likelyParent {
		return graph.KindIsA, parent, true
	}
	nearest := judge.Link{}
	if len(links) > 0 {
		nearest = slices.MaxFunc(links, func(a, b judge.Link) int { return cmp.Compare(a.Cosine, b.Cosine) })
	}
	nearest.Chance = unplaced
	return graph.KindMissing, nearest, nearest.Cosine >= nearCosine
}

// noNeighbour is what such a phrase is paired with. The phrase itself will not do: a pair is never erased with a post.
const noNeighbour = "(nothing similar)"

func (m *miner) candidate(method string, p *phrase, usage *judge.Usage, kind graph.CandidateKind, l judge.Link, placed bool) graph.Candidate {
	c := graph.Candidate{
		Method: method, Term: p.text(), PairedWith: noNeighbour, Lang: graph.English, Kind: kind,
		Score: graph.Rounded(l.Chance), People: usage.People(), Reach: usage.Posts,
	}
	if placed {
		c.PairedWith = m.vocab.Concept(l.Concept).Name
	}
	if kind != graph.KindMissing {
		c.Code = judge.Code(m.vocab, l.Concept)
	}
	if kind == graph.KindColloquial {
		c.Register, c.Confidence = graph.Consumer, graph.Rounded(1-1/float64(2+c.People))
	}
	for _, example := range p.examples {
		c.Evidence = append(c.Evidence, graph.Evidence{Text: example})
	}
	return c
}
