package terms

import (
	"math"
	"slices"

	"healthlex/graph"
)

// The evidence that a concept is often meant adds up from the logarithms of its numbers
// of questions, classes and terms, and from someone's having put it into lay words.
const (
	questionsEvidence  = 0.5
	classesEvidence    = 0.6
	termsEvidence      = 0.3
	layEvidence        = 0.5
	definitionEvidence = 0.8
	// Beyond these, more say no more: a reagent can have a hundred terms.
	mostTerms   = 24
	mostClasses = 4
)

// Renown weighs the evidence that a concept is often meant. It is zero for one that a
// single source knows by one name, and about five for one that everybody asks about.
func Renown(c *graph.Concept, questions int) float64 {
	evidence := questionsEvidence*math.Log1p(float64(questions)) +
		classesEvidence*math.Log(float64(min(max(1, len(c.Codes)), mostClasses))) + termsEvidence*math.Log(float64(min(max(1, len(c.Synonyms)), mostTerms)))
	if slices.ContainsFunc(c.Synonyms, func(a graph.Assertion) bool { return a.Register == graph.Consumer }) {
		evidence += layEvidence
	}
	if c.LayDefinition != "" {
		evidence += definitionEvidence
	}
	return evidence
}
