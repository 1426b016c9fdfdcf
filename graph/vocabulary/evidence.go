package vocabulary

// Evidence that two classes mean the same is a set of findings. Each has a weight,
// and their sum is read as log odds, after Fellegi and Sunter, "A theory for
// record linkage" (1969). The weights are set by judgement, not estimated.

import "math"

type evidence uint64

const (
	sameCode evidence = 1 << iota
	mapped
	curated
	mappingRefused
	statedExact
	exactToOneCode
	sameLabels
	sameWords
	sameAilment
	labelsAlike
	sameSubstance
	firstNamesSecond
	secondNamesFirst
	strictlyNamed
	alsoCalled
	shortForm
	namesNoOther
	looselyNamed
	namedAsOther
	sharedSynonym
	sharedSynonyms
	citesAlone
	citesAmongOthers
	citesOwnCUI
	sharedCUI
	sharedCode
	parentsAgree
	childrenAgree
	leafAndHeading
	oneSaysMore
	oneIsNarrowed
	otherNumbers
	oneIsCancer
	oneIsAnimals
	oneIsTumourKind
	indexedOtherwise
	statedOther
	otherCUIs
	groupsDiffer
	groupsClash
)

// A pair joins at sure points or more, unless a rival has as many. From likely points on, it is worth a curator's look.
const (
	sure   = 8
	likely = 4
)

var findings = []struct {
	evidence
	points int
	says   string
}{
	{sameCode, 100, "they have the same code"},
	{mapped, 100, "an exact mapping joins them"},
	{curated, 100, "a curator merged them"},
	{mappingRefused, 7, "an exact mapping ties them, and would join two classes of one source or two CUIs"},
	{statedExact, 30, "one gives the other as an exact match"},
	{exactToOneCode, 12, "both give one code as an exact match"},
	{sameLabels, 17, "their labels are the same"},
	{sameWords, 15, "their labels have the same words"},
	{sameAilment, 4, "their labels name a disease of the same thing"},
	{labelsAlike, 5, "their labels are nearly the same"},
	{sameSubstance, 12, "their labels name one drug, but for its form"},
	{firstNamesSecond, 5, "the first's label is an exact synonym of the second"},
	{secondNamesFirst, 5, "the second's label is an exact synonym of the first"},
	{strictlyNamed, 3, "the source of that synonym keeps its meanings strictly apart"},
	{alsoCalled, 4, "a health topic is also called by the other's label"},
	{shortForm, 4, "one's label is short for the other's"},
	{namesNoOther, 3, "a topic or drug that matches nothing else has that synonym as its label"},
	{looselyNamed, 3, "one's label is a related name of the other"},
	{namedAsOther, -1, "one's label is a broader or narrower name of the other"},
	{sharedSynonym, 1, "they share an exact synonym"},
	{sharedSynonyms, 1, "they share more exact synonyms"},
	{citesAlone, 8, "one cites the other, and neither has another such tie"},
	{citesAmongOthers, 2, "one cites the other, among others"},
	{citesOwnCUI, 4, "one cites the CUI that the other is"},
	{sharedCUI, 1, "they cite the same CUI"},
	{sharedCode, 1, "they cite the same code"},
	{parentsAgree, 1, "their parents agree"},
	{childrenAgree, 3, "their children agree"},
	{leafAndHeading, -3, "one heads several classes, and the other none"},
	{oneSaysMore, -3, "one label says more than the other"},
	{oneIsNarrowed, -3, "one label picks out some cases"},
	{otherNumbers, -6, "their labels have different numbers"},
	{oneIsCancer, -20, "only one label says that the growth is malignant, or that it is benign"},
	{oneIsAnimals, -20, "only one label speaks of animals"},
	{oneIsTumourKind, -12, "one label names a kind of tumour, and the other any"},
	{indexedOtherwise, -10, "a health topic is indexed by another heading"},
	{statedOther, -12, "one gives the other as a broader, narrower or related match"},
	{otherCUIs, -4, "mappings give them different CUIs"},
	{groupsDiffer, -1, "their semantic groups differ"},
	{groupsClash, -12, "their semantic groups are at odds"},
}

func (e evidence) has(one evidence) bool { return e&one != 0 }

func (e evidence) points() (sum int) {
	for _, f := range findings {
		if e.has(f.evidence) {
			sum += f.points
		}
	}
	return sum
}

// score turns points into a number between 0 and 1, to two decimals. It is 0.5 just short of sure.
func (e evidence) score() float64 {
	return math.Round(100/(1+math.Exp(float64(sure-1-e.points())/3))) / 100
}

// reasons puts the findings into words: those for a join, and those against.
func (e evidence) reasons() (pro, contra []string) {
	for _, f := range findings {
		switch {
		case !e.has(f.evidence):
		case f.points > 0:
			pro = append(pro, f.says)
		default:
			contra = append(contra, f.says)
		}
	}
	return pro, contra
}
