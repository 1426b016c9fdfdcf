package vocabulary

import (
	"cmp"
	"slices"

	"healthlex/graph"
)

// mappedCode is a code that a source of mappings gives a class of another source.
type mappedCode struct {
	class  classNo
	source uint16
	graph.Xref
}

// joinMapped follows exact mappings, also through codes that are not loaded,
// and lets those codes find the class that they end up with.
func (j *joiner) joinMapped(sources []*graph.Facts, byCode map[string]classNo) {
	if !slices.ContainsFunc(sources, func(f *graph.Facts) bool { return len(f.Mappings) > 0 }) {
		return
	}
	for i, e := range j.entries {
		for _, alias := range e.Aliases {
			if _, taken := byCode[alias]; !taken {
				byCode[alias] = classNo(i)
			}
		}
	}
	var absent []mappedCode
	node := func(code string, source int) classNo {
		n, known := byCode[code]
		if !known {
			n = classNo(len(j.nodes))
			byCode[code], absent = n, append(absent, mappedCode{source: uint16(source), Xref: graph.Xref{Code: code, Relation: graph.ExactMatch}})
			j.nodes = append(j.nodes, joinNode{parent: n, cui: cuiOrNone(code)})
		}
		return n
	}
	var refused []link
	for source, facts := range sources {
		for _, m := range facts.Mappings {
			if m.Relation != "" {
				j.cite(byCode, m.Subject, graph.Xref{Code: m.Object, Relation: m.Relation}, source)
				j.cite(byCode, m.Object, graph.Xref{Code: m.Subject, Relation: m.Relation.Inverse()}, source)
			} else if from, to := node(m.Subject, source), node(m.Object, source); !j.join(pair{from, to, mapped}) {
				refused = append(refused, link{from: from, to: to, source: uint16(source), why: mapped})
			}
		}
	}
	classes := classNo(len(j.entries))
	for i, e := range absent {
		if e.class = j.root(classes + classNo(i)); e.class < classes {
			j.entries[e.class].mapped = append(j.entries[e.class].mapped, e.Code)
			j.mappedCodes = append(j.mappedCodes, e)
		}
	}
	slices.SortStableFunc(j.mappedCodes, func(a, b mappedCode) int { return cmp.Compare(a.class, b.class) })
	for _, l := range refused {
		if l.from, l.to = j.root(l.from), j.root(l.to); l.from < classes && l.to < classes {
			j.refused = append(j.refused, l)
		}
	}
}

// cite gives an inexact mapping to the class with a code, as an xref of its own.
func (j *joiner) cite(byCode map[string]classNo, code string, x graph.Xref, source int) {
	if class, known := byCode[code]; known && int(class) < len(j.entries) {
		j.entries[class].Xrefs = append(j.entries[class].Xrefs, x)
		j.mappedCodes = append(j.mappedCodes, mappedCode{class, uint16(source), x})
	}
}
