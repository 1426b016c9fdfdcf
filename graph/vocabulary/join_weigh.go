package vocabulary

import (
	"context"
	"slices"
	"strings"

	"healthlex/graph/semtype"
	"healthlex/internal/parallel"
)

var (
	disorders   = semtype.SetOf("DISO")
	chemicals   = semtype.SetOf("CHEM")
	disciplines = semtype.SetOf("OCCU")
	// things are what no disorder can be. One can be a behaviour, a function or a state of the body.
	things = semtype.SetOf("CHEM", "LIVB", "GEOG", "OBJC", "DEVI", "ORGA", "OCCU", "GENE")
)

// weigh adds to each pair's evidence what its keys do not show.
func (j *joiner) weigh(pairs []pair) {
	j.markSoleCitations(pairs)
	weighed := make([]evidence, len(pairs))
	_ = parallel.Each(context.Background(), len(pairs), func(i int) { // only a context can fail it
		p := pairs[i]
		weighed[i] = j.compareLabels(p) | j.compareKin(p, pairs) | j.compareHeadings(p.a, p.b) | j.compareHeadings(p.b, p.a)
		if weighed[i].has(looselyNamed) && weighed[i].has(oneSaysMore|oneIsNarrowed|leafAndHeading) {
			weighed[i] |= namedAsOther
		}
	})
	for i := range pairs {
		pairs[i].evidence = weighed[i]
	}
	j.presumeDisorders(pairs)
	for i, p := range pairs {
		pairs[i].evidence |= j.compareGroups(p)
		if j.cuisDiffer(p.a, p.b) {
			pairs[i].evidence |= otherCUIs
		}
	}
}

// lendGroups gives each class that is still without groups those of the likeliest class that it shares a name with.
func (j *joiner) lendGroups(pairs []pair) {
	const named = sameLabels | sameWords | sameSubstance | firstNamesSecond | secondNamesFirst | alsoCalled | looselyNamed | namedAsOther
	lenders := map[classNo]pair{}
	for _, p := range pairs {
		if a, b := j.groups[p.a], j.groups[p.b]; (a == 0) != (b == 0) && p.has(named) {
			borrower := p.b
			if a == 0 {
				borrower = p.a
			}
			if j.isTopic(borrower) && semtype.OfTitle(j.entries[borrower].Label) != 0 {
				continue
			}
			if other, has := lenders[borrower]; !has || p.points() > other.points() {
				lenders[borrower] = p
			}
		}
	}
	for borrower, p := range lenders {
		j.groups[borrower] = j.groups[p.a] | j.groups[p.b]
	}
}

// presumeDisorders takes a class with no group for a disorder if it could be
// one: the "Moles" of a health vocabulary are on the skin, whatever else has that label.
// Against a mere plural, a disorder that a topic is also called by is enough: its "Gas" is flatulence.
func (j *joiner) presumeDisorders(pairs []pair) {
	labelled := map[classNo]bool{}
	for _, p := range pairs {
		if p.has(sameLabels) {
			labelled[p.a], labelled[p.b] = true, true
		}
	}
	var presumed []classNo
	for _, p := range pairs {
		a, b := j.groups[p.a], j.groups[p.b]
		hinted := p.has(alsoCalled) && (a == 0 && !labelled[p.a] || b == 0 && !labelled[p.b])
		if min(a, b) == 0 && a|b == disorders && (p.points() >= sure || hinted && p.points() >= likely) {
			presumed = append(presumed, p.a, p.b)
		}
	}
	for _, class := range presumed {
		j.groups[class] = disorders
	}
}

// side is a class as it stands towards another source.
type side struct {
	class  classNo
	source uint16
}

// markSoleCitations finds the citations that tie two sources one to one.
func (j *joiner) markSoleCitations(pairs []pair) {
	sides := func(p pair) (side, side) { return side{p.a, j.entries[p.b].source}, side{p.b, j.entries[p.a].source} }
	ties := map[side]int{}
	for _, p := range pairs {
		if a, b := sides(p); p.has(citesAmongOthers) {
			ties[a]++
			ties[b]++
		}
	}
	for i, p := range pairs {
		if a, b := sides(p); p.has(citesAmongOthers) && ties[a] == 1 && ties[b] == 1 && !isCategory(j.entries[p.a].Code) && !isCategory(j.entries[p.b].Code) {
			pairs[i].evidence ^= citesAmongOthers | citesAlone
		}
	}
}

// isCategory reports whether a code is of ICD, which is cited for all that it takes in.
func isCategory(code string) bool { return strings.HasPrefix(code, "ICD") }

// compareLabels returns a pair's evidence with all that its labels show.
func (j *joiner) compareLabels(p pair) evidence {
	a, b := j.entries[p.a].Label, j.entries[p.b].Label
	if p.has(sameWords) {
		p.evidence &^= sameAilment
	}
	if p.has(sharedCUI) { // codes are as a rule copied along with their CUI
		p.evidence &^= sharedCode
	}
	switch {
	case p.has(sameWords) && (a == b || sameSpelling(a, b)):
		return p.evidence&^sameWords | sameLabels
	case p.has(sameWords) && (j.groups[p.a] == disciplines) != (j.groups[p.b] == disciplines): // medicines are not medicine
		return p.evidence | groupsClash
	case p.has(sameWords), p.has(sameSubstance) && (j.groups[p.a]|j.groups[p.b])&chemicals != 0:
		return p.evidence
	}
	found := p.evidence&^sameSubstance | compareWording(a, b)
	switch {
	case p.has(citesOwnCUI) && p.has(firstNamesSecond|secondNamesFirst): // a CUI gathers names of any wording
		found &^= oneSaysMore | oneIsNarrowed
	case p.has(strictlyNamed):
		found &^= oneSaysMore | oneIsTumourKind
	case j.isTopic(p.b):
		return compareTitle(found, b, a)
	case j.isTopic(p.a):
		return compareTitle(found, a, b)
	}
	return found
}

func (j *joiner) compareGroups(p pair) evidence {
	a, b := j.groups[p.a], j.groups[p.b]
	switch {
	case a == 0 || b == 0 || a&b != 0:
		return 0
	case a == disorders && b&^things == 0, b == disorders && a&^things == 0:
		return groupsClash
	}
	return groupsDiffer
}

// compareKin looks at the classes above and below a pair, each in its own source.
func (j *joiner) compareKin(p pair, pairs []pair) (found evidence) {
	if agree(j.parents.At(uint32(p.a)), j.parents.At(uint32(p.b)), pairs) {
		found |= parentsAgree
	}
	belowA, belowB := j.children.At(uint32(p.a)), j.children.At(uint32(p.b))
	isLeaf := func(class classNo) bool {
		return len(j.children.At(uint32(class))) == 0 && len(j.parents.At(uint32(class))) > 0
	}
	switch {
	case agree(belowA, belowB, pairs):
		found |= childrenAgree
	case p.has(sameWords | strictlyNamed | citesOwnCUI):
	case isLeaf(p.a) && len(belowB) > 1, isLeaf(p.b) && len(belowA) > 1:
		found |= leafAndHeading
	}
	return found
}

// agree reports whether, among the first of two lists of classes, a pair has one label or a sole citation.
func agree(first, second []step, pairs []pair) bool {
	const most = 16
	second = second[:min(8*most, len(second))]
	for _, a := range first[:min(most, len(first))] {
		for _, p := range run(pairs, a.class, firstOf) {
			if p.has(sameWords|statedExact|citesAlone) && slices.ContainsFunc(second, func(b step) bool { return b.class == p.b }) {
				return true
			}
		}
	}
	return false
}
