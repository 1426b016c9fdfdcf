package gaps

import (
	"cmp"
	"slices"

	"healthlex/graph"
	"healthlex/loader/mine/judge"
)

const (
	// leastWorth is the chance from which a phrase is listed as a gap, and leastLinked that from which its concept is looked for.
	leastWorth, leastLinked = 0.66, 0.05
	// likely is the chance from which a gap is proposed as a synonym, and not as a new concept.
	likely = 0.45
	// mentionOdds is what the annotator's choice adds to a link's log odds.
	mentionOdds = 0.7
	// leastNounShare tells a name from a verb or an adjective, which makes a poor term.
	leastNounShare = 0.25
	// mostWordings is how many concepts a phrase is proposed for, beside what it is as a gap.
	mostWordings = 3
)

// proposal is what a phrase may be to a concept.
type proposal struct {
	kind    graph.CandidateKind
	concept graph.ConceptNo
	chance  float64
}

// propose returns what a phrase may be, or nothing.
func (m *miner) propose(p *phrase, read judge.Phrase) []graph.Candidate {
	worth := 1.0
	if !p.isMet() {
		if worth = m.worth(p, read); worth < leastLinked {
			return nil
		}
	}
	links := m.judge.Links(read, slices.Concat(sortedKeys(p.meant), sortedKeys(p.heads))...)
	if slices.ContainsFunc(links, func(l judge.Link) bool { return l.Relation == judge.Same }) || len(m.vocab.Named(read.Text)) > 0 {
		return m.merges(p, read)
	}
	var found []graph.Candidate
	add := func(method string, usage *judge.Usage, as proposal) {
		placed := true
		if as.kind == graph.KindMissing {
			as.concept, placed = neighbour(links)
		}
		if as.chance >= judge.Floor && usage.People() >= m.MinPeople && (m.Keep == nil || placed && m.Keep(as.concept)) {
			found = append(found, m.candidate(method, p, read.Text, usage, as, placed))
		}
	}
	synonyms := m.asSynonyms(p, read, links, worth)
	switch {
	case p.isMet() || worth < leastWorth:
	case len(synonyms) > 0 && synonyms[0].chance >= likely:
		add(graph.MethodGaps, &p.open, synonyms[0])
		synonyms = synonyms[1:]
	default:
		concept := m.asConcept(p, links)
		concept.chance *= worth
		add(graph.MethodGaps, &p.open, concept)
	}
	for _, synonym := range synonyms[:min(len(synonyms), mostWordings)] {
		add(graph.MethodWordings, &p.all, synonym)
	}
	return found
}

// merges asks whether a phrase that names one concept means another too.
func (m *miner) merges(p *phrase, read judge.Phrase) (found []graph.Candidate) {
	own, _ := commonest(p.meant)
	if !p.isMet() || m.Keep != nil && !m.Keep(own) {
		return nil
	}
	twins := m.judge.Twins(read, own)
	for _, l := range twins[:min(len(twins), mostWordings)] {
		c := m.candidate(graph.MethodWordings, p, read.Text, &p.all, proposal{graph.KindMerge, l.Concept, l.Chance}, true)
		if m.judge.ToMerge(&c, own, l.Concept); c.Score >= judge.Floor && l.MayBeSynonym() && l.Scope == graph.Exact {
			found = append(found, c)
		}
	}
	return found
}

// asSynonyms returns the likeliest first.
func (m *miner) asSynonyms(p *phrase, read judge.Phrase, links []judge.Link, worth float64) (synonyms []proposal) {
	meant, _ := commonest(p.meant)
	for _, l := range links {
		odds := judge.LogOdds(l.Chance)
		switch {
		case p.isMet() && l.Concept == meant:
			odds += mentionOdds
		case p.isMet():
			odds -= mentionOdds
		}
		if p.isPast() || p.nounShare() < leastNounShare && l.Relation != judge.Misspelt {
			odds += looseOdds
		}
		if l.MayBeSynonym() {
			synonyms = append(synonyms, proposal{judge.Kind(read.Text, l.Relation), l.Concept, judge.Chance(odds) * min(1, 0.4+worth)})
		}
	}
	slices.SortStableFunc(synonyms, func(a, b proposal) int { return cmp.Compare(b.chance, a.chance) })
	return synonyms
}

// nearCosine is the least at which a concept stands for a phrase that has none.
const nearCosine = 0.65

// neighbour returns the concept that lies nearest to a phrase, if any is near.
func neighbour(links []judge.Link) (graph.ConceptNo, bool) {
	if len(links) == 0 {
		return 0, false
	}
	nearest := slices.MaxFunc(links, func(a, b judge.Link) int { return cmp.Compare(a.Cosine, b.Cosine) })
	return nearest.Concept, nearest.Cosine >= nearCosine
}

// noNeighbour is what such a phrase is paired with. The phrase itself will not do: a pair is never erased with a post.
const noNeighbour = "(nothing similar)"

func (m *miner) candidate(method string, p *phrase, text string, usage *judge.Usage, best proposal, placed bool) graph.Candidate {
	c := graph.Candidate{
		Method: method, Term: text, PairedWith: noNeighbour, Lang: graph.English, Kind: best.kind,
		Score: graph.Rounded(best.chance), People: usage.People(), Reach: usage.Posts,
	}
	if placed {
		c.PairedWith = m.vocab.Concept(best.concept).Name
	}
	if best.kind != graph.KindMissing {
		c.Code = judge.Code(m.vocab, best.concept)
	}
	if best.kind == graph.KindColloquial {
		c.Register, c.Confidence = graph.Consumer, graph.Rounded(1-1/float64(2+c.People))
	}
	for _, example := range p.examples {
		c.Evidence = append(c.Evidence, graph.Evidence{Text: example})
	}
	return c
}
