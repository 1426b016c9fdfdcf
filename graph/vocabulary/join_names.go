package vocabulary

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"healthlex/graph"
)

// agreement is how well the names of two classes that share a CUI agree.
type agreement uint8

const (
	noAgreement agreement = iota
	oneWayName            // one's label names the other, and one of them is a CUI class
	mutualNames           // each one's label names the other
	equalLabels
)

// maxCiters bounds the pairs of one CUI. One that more classes cite says
// nothing of any two of them.
const maxCiters = 100

type pair struct {
	a, b classNo
	agreement
}

// pairsSharingCUI lists, in order, the classes of different sources that share
// a CUI and whose names agree.
func (j *joiner) pairsSharingCUI() []pair {
	citers := make(map[string][]classNo, len(j.entries))
	for i := range j.entries {
		for _, cui := range j.entries[i].cuis() {
			citers[cui] = append(citers[cui], classNo(i))
		}
	}
	var pairs []pair
	for _, classes := range citers {
		if len(classes) > maxCiters {
			continue
		}
		for i, a := range classes {
			for _, b := range classes[i+1:] {
				if agreed := agree(&j.entries[a], &j.entries[b]); agreed != noAgreement {
					pairs = append(pairs, pair{a, b, agreed})
				}
			}
		}
	}
	slices.SortFunc(pairs, func(x, y pair) int { return cmp.Or(cmp.Compare(x.a, y.a), cmp.Compare(x.b, y.b)) })
	return slices.Compact(pairs)
}

func agree(a, b *entry) agreement {
	if a.source == b.source {
		return noAgreement
	}
	labelA, labelB := ComparableName(a.Label), ComparableName(b.Label)
	if labelA == labelB {
		return equalLabels
	}
	aNamesB, bNamesA := b.hasExactName(labelA), a.hasExactName(labelB)
	switch {
	case aNamesB && bNamesA:
		return mutualNames
	case (aNamesB || bNamesA) && (graph.IsCUI(a.Code) || graph.IsCUI(b.Code)):
		return oneWayName
	default:
		return noAgreement
	}
}

func (e *entry) hasExactName(name string) bool {
	return slices.ContainsFunc(e.Synonyms, func(s graph.Synonym) bool {
		return s.Scope == graph.Exact && ComparableName(s.Text) == name
	})
}

// joinPairs joins the pairs with one level of agreement. A class that agrees
// that well with two classes of one source joins neither.
func (j *joiner) joinPairs(pairs []pair, level agreement) {
	type suit struct {
		class  classNo
		source uint16
	}
	suits := func(p pair) (suit, suit) { return suit{p.a, j.entries[p.b].source}, suit{p.b, j.entries[p.a].source} }
	suitors := map[suit]int{}
	for _, p := range pairs {
		if p.agreement == level {
			a, b := suits(p)
			suitors[a]++
			suitors[b]++
		}
	}
	for _, p := range pairs {
		if a, b := suits(p); p.agreement == level && suitors[a] == 1 && suitors[b] == 1 {
			j.union(p.a, p.b)
		}
	}
}

// joinEqualLabels joins the classes with one label, unless the label is
// ambiguous: one source, or two CUIs, use it for different things.
func (j *joiner) joinEqualLabels() {
	type label struct{ name, lang string }
	bearers := make(map[label][]classNo, len(j.entries))
	var shared []label
	for i := range j.entries {
		l := label{ComparableName(j.entries[i].Label), j.entries[i].labelLang()}
		if bearers[l] = append(bearers[l], classNo(i)); len(bearers[l]) == 2 {
			shared = append(shared, l)
		}
	}
	for _, l := range shared {
		classes := bearers[l]
		if j.ambiguous(classes) {
			continue
		}
		for i, a := range classes {
			for _, b := range classes[i+1:] {
				j.union(a, b)
			}
		}
	}
}

func (j *joiner) ambiguous(classes []classNo) bool {
	cui := ""
	for i, class := range classes {
		e := &j.entries[class]
		if i > 0 && j.entries[classes[i-1]].source == e.source {
			return true
		}
		if graph.IsCUI(e.Code) {
			if cui != "" && cui != e.Code {
				return true
			}
			cui = e.Code
		}
	}
	return false
}

func (e *entry) labelLang() string {
	for _, s := range e.Synonyms {
		if s.Text == e.Label {
			return s.Lang
		}
	}
	return graph.English
}

var possessives = strings.NewReplacer("'s ", " ", "’s ", " ")

// ComparableName drops what differs between spellings of one name: case,
// possessives and hyphens inside it. An acronym of up to three letters keeps
// its case, so that "ALL" is not "All".
func ComparableName(name string) string {
	if len(name) <= 3 && !strings.ContainsFunc(name, unicode.IsLower) {
		return name
	}
	name = strings.ToLower(name)
	if strings.ContainsAny(name, "'’") {
		name = possessives.Replace(name)
	}
	if !strings.Contains(name, "-") {
		return name
	}
	spaced := []byte(name)
	for i := 1; i < len(spaced)-1; i++ {
		if spaced[i] == '-' && spaced[i-1] != ' ' && spaced[i+1] != ' ' {
			spaced[i] = ' '
		}
	}
	return string(spaced)
}
