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
	// added says that the class's own CUIs or xrefs hold it only for this reason.
	added bool
}

// mapper follows mappings. Its nodes are the joiner's.
type mapper struct {
	*joiner
	byCode map[string]classNo
	// absent are the codes that no source holds, in the order of their nodes.
	absent []mappedCode
}

// joinMapped follows exact mappings, also through codes that are not loaded, and
// lets those codes find the class that they end up with. Any other mapping, and
// an exact one that is refused, counts as its class's own citation.
func (j *joiner) joinMapped(sources []*graph.Facts, byCode map[string]classNo) {
	if !slices.ContainsFunc(sources, func(f *graph.Facts) bool { return len(f.Mappings) > 0 }) {
		return
	}
	for i := range j.entries {
		for _, alias := range j.entries[i].Aliases {
			if _, taken := byCode[alias]; !taken {
				byCode[alias] = classNo(i)
			}
		}
	}
	m := &mapper{joiner: j, byCode: byCode}
	var refused []link
	for source, facts := range sources {
		for _, mapping := range facts.Mappings {
			if l, ok := m.follow(mapping, uint16(source)); !ok {
				refused = append(refused, l)
			}
		}
	}
	for i, code := range m.absent {
		if code.class = j.root(classNo(len(j.entries) + i)); j.isClass(code.class) {
			j.entries[code.class].mapped = append(j.entries[code.class].mapped, code.Code)
			j.mappedCodes = append(j.mappedCodes, code)
		}
	}
	slices.SortStableFunc(j.mappedCodes, func(a, b mappedCode) int { return cmp.Compare(a.class, b.class) })
	for _, l := range refused {
		if l.from, l.to = j.root(l.from), j.root(l.to); j.isClass(l.from) && j.isClass(l.to) {
			j.refused = append(j.refused, l)
		}
	}
}

// follow reports false, with its ends, for an exact mapping that is refused.
func (m *mapper) follow(mapping graph.Mapping, source uint16) (link, bool) {
	if mapping.Relation != "" {
		m.cite(mapping.Subject, graph.Xref{Code: mapping.Object, Relation: mapping.Relation}, source)
		m.cite(mapping.Object, graph.Xref{Code: mapping.Subject, Relation: mapping.Relation.Inverse()}, source)
		return link{}, true
	}
	from, to := m.node(mapping.Subject, source), m.node(mapping.Object, source)
	if m.join(pair{from, to, mapped}) {
		return link{}, true
	}
	if !m.isClass(to) {
		m.cite(mapping.Subject, graph.Xref{Code: mapping.Object, Relation: graph.Cited}, source)
	} else if !m.isClass(from) {
		m.cite(mapping.Object, graph.Xref{Code: mapping.Subject, Relation: graph.Cited}, source)
	}
	return link{from, to, source, mapped}, false
}

func (m *mapper) node(code string, source uint16) classNo {
	n, known := m.byCode[code]
	if !known {
		n = classNo(len(m.nodes))
		m.byCode[code] = n
		m.absent = append(m.absent, mappedCode{source: source, Xref: graph.Xref{Code: code, Relation: graph.ExactMatch}})
		m.nodes = append(m.nodes, joinNode{parent: n, cui: cuiOrNone(code)})
	}
	return n
}

// cite makes the class with a code, if there is one, cite another.
func (m *mapper) cite(code string, x graph.Xref, source uint16) {
	class, known := m.byCode[code]
	if !known || !m.isClass(class) {
		return
	}
	e := &m.entries[class]
	before := len(e.CUIs) + len(e.Xrefs)
	if graph.IsCUI(x.Code) && codeRoles[x.Relation] != asOtherCode {
		e.CUIs = appendNew(e.CUIs, []string{x.Code})
	} else {
		e.Xrefs = appendNew(e.Xrefs, []graph.Xref{x})
	}
	m.mappedCodes = append(m.mappedCodes, mappedCode{class, source, x, len(e.CUIs)+len(e.Xrefs) > before})
}

// isClass reports whether a node is a class, and not a code that only mappings name.
func (j *joiner) isClass(n classNo) bool { return int(n) < len(j.entries) }
