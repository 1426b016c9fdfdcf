package index

import (
	"cmp"
	"slices"

	"healthlex/graph"
)

// proposal is what makes the candidates of several miners one: the same term, in the same relation to the same concept.
type proposal struct {
	lang, term, other string
	relation          graph.CandidateKind
	concept           graph.ConceptNo
}

func (c *Candidate) proposal() proposal {
	p := proposal{lang: c.Lang, term: graph.Key(c.Term), relation: c.Kind}
	switch c.Kind {
	case graph.KindMerge:
		return proposal{relation: c.Kind, term: min(c.TermCode, c.Code), other: max(c.TermCode, c.Code)}
	case graph.KindMissing:
		return p
	case graph.KindIsA, graph.KindRegister:
	default:
		p.relation = graph.KindSynonym
	}
	if p.concept = c.Concept; !c.HasConcept {
		p.concept, p.other = 0, graph.Key(c.PairedWith)
	}
	return p
}

const (
	// mostEvidence is how many sentences a candidate gathers.
	mostEvidence = 9
	// independence is how much of another miner's score counts as new, since miners read the same words.
	independence = 0.5
)

// absorb takes in a candidate that makes the same proposal, and scores no higher.
func (c *Candidate) absorb(other Candidate) {
	merged := *c.Candidate // the stored one stays as it is
	if !slices.Contains(c.Methods, other.Method) {
		c.Methods = append(c.Methods, other.Method)
		merged.Score = graph.Rounded(merged.Score + (1-merged.Score)*independence*other.Score)
	}
	merged.Evidence = slices.Clip(merged.Evidence)
	for _, e := range other.Evidence {
		if len(merged.Evidence) < mostEvidence && !slices.Contains(merged.Evidence, e) {
			merged.Evidence = append(merged.Evidence, e)
		}
	}
	if merged.Register == graph.UnknownRegister && merged.Kind != graph.KindAbbreviation && merged.Kind != graph.KindMisspelling {
		merged.Register, merged.Confidence = other.Register, other.Confidence
	}
	if graph.Key(merged.PairedWith) == graph.Key(other.PairedWith) {
		merged.Counts = cmp.Or(merged.Counts, other.Counts)
	}
	merged.People, merged.Reach = max(merged.People, other.People), max(merged.Reach, other.Reach)
	c.Candidate, c.Score = &merged, merged.Score
}
