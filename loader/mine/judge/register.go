package judge

import (
	"healthlex/graph"
	"healthlex/internal/english"
)

// plainConfidence is that of a register which a term's words give it, against the comparison with its pair.
const plainConfidence = 0.8

// Kind says what sort of synonym a term is that consumers wrote.
func Kind(term string, l Link) graph.CandidateKind {
	switch {
	case l.IsSlip:
		return graph.KindMisspelling
	case english.HasInitials(term) && len(contentWords(term)) == 1:
		return graph.KindAbbreviation
	case english.IsPlain(term):
		return graph.KindColloquial
	}
	return graph.KindSynonym
}

// Attest turns a candidate's register from a comparison with its pair, which
// calls the less learned of two pieces of jargon lay, into a claim about the
// term. That is a consumer term only if it is plain and consumers wrote it, or
// if its source has stated so. Written counts their uses.
func Attest(c *graph.Candidate, written int, stated bool) {
	if register := attestedRegister(c, written, stated); register == graph.UnknownRegister {
		c.Register, c.Confidence = register, 0
	} else if register != c.Register {
		c.Register, c.Confidence = register, plainConfidence
	}
}

func attestedRegister(c *graph.Candidate, written int, stated bool) graph.Register {
	isLay := c.Register == graph.Consumer
	switch {
	case c.Kind == graph.KindMisspelling, c.Kind == graph.KindIsA, c.Kind == graph.KindMerge:
		return graph.UnknownRegister
	case c.Lang != graph.English:
		if isLay && written == 0 {
			return graph.UnknownRegister
		}
	case c.Kind == graph.KindAbbreviation || english.HasInitials(c.Term):
		if c.Counts != nil && c.Counts.TermConsumer < c.Counts.PairedConsumer {
			return graph.Professional
		}
		if isLay || written > 0 {
			return graph.UnknownRegister
		}
	case isLay && stated:
	case !english.IsPlain(c.Term):
		if isLay && written == 0 && c.Counts != nil {
			return graph.Professional
		}
		// Of two learned terms, one that consumers write is not the professionals' alone: "Alzheimer's".
		if isLay || written > 0 && c.Kind != graph.KindRegister && !english.IsPlain(c.PairedWith) {
			return graph.UnknownRegister
		}
	case written == 0, !isLay && english.IsPlain(c.PairedWith):
		return graph.UnknownRegister
	default:
		return graph.Consumer
	}
	return c.Register
}
