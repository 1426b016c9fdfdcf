// Package relevance says how likely a health text is to mean a concept at all.
// A wide vocabulary also has the mammals, the nations and the social sciences,
// and a patient who writes "mole", "Turkey" or "cast" seldom means those.
package relevance

import (
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/semtype"
)

// Level is a concept's place in health texts. A lower level is nearer their heart.
type Level uint8

// The levels.
const (
	// Topic is what a question can be about: a disorder, a drug, a test, a treatment, a diet.
	// A concept of which nothing is known is one too, since someone chose to load it.
	Topic Level = iota
	// Background is meant where it is written, but is seldom the point: a part
	// of the body, a kind of person, a bodily function, a clinic.
	Background
	// Foreign is left out unless it is asked for: an animal, a nation, a branch of learning.
	Foreign
)

// Of judges a concept by the best of its places in MeSH's tree, else of its
// semantic types, else of its groups. A topic of MedlinePlus comes one level nearer, unless it is a part of the body.
func Of(c *graph.Concept) Level {
	level, known := best(c.Branches, ofBranch)
	if !known {
		level, known = best(c.SemanticTypes, ofType)
	}
	if !known {
		level, _ = best(c.Groups, ofGroup)
	}
	switch {
	case level == Topic || !known || slices.Contains(c.Groups, "ANAT"):
		return level
	case slices.Contains(c.Groups, "DISO") && len(c.Codes) > 1:
		return Topic // another source knows it as a finding
	case slices.ContainsFunc(c.Codes, isHealthTopic):
		return level - 1
	}
	return level
}

// isHealthTopic reports whether a class is one of the subjects that MedlinePlus explains to patients.
func isHealthTopic(code graph.Code) bool {
	return strings.HasPrefix(strings.ToUpper(code.ID), "MEDLINEPLUS:")
}

func best(ids []string, of func(string) (Level, bool)) (level Level, known bool) {
	for _, id := range ids {
		if l, ok := of(id); ok && (!known || l < level) {
			level, known = l, true
		}
	}
	return level, known
}

// ofBranch takes the level of the longest listed branch that holds a tree number.
func ofBranch(number string) (Level, bool) {
	if len(number) < 3 || len(number) > 3 && number[3] != '.' {
		return Topic, false
	}
	for {
		if level, ok := branches[number]; ok {
			return level, true
		}
		dot := strings.LastIndexByte(number, '.')
		if dot < 0 {
			level, ok := branches[number[:1]]
			return level, ok
		}
		number = number[:dot]
	}
}

func ofType(id string) (Level, bool) {
	if level, ok := types[id]; ok {
		return level, true
	}
	t, ok := semtype.Find(id)
	if !ok {
		return Topic, false
	}
	return ofGroup(t.Group.ID)
}

func ofGroup(id string) (Level, bool) {
	level, ok := groups[id]
	return level, ok
}
