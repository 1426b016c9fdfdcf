package projection

// A new concept is created in one row with its new codes, mappings and terms and their
// edges. Neo4j then has no node to find again, which saves a quarter of a first load.

import (
	"fmt"
	"slices"

	"healthlex/graph"
)

// satellites are the nodes that a bundle can hold. The terms' places follow termUse.
var satellites = append(termNodes[:], codeNode, mappingNode)

// conceptBundle has a concept's keys and values, and then a list of rows for each satellite.
var conceptBundle = func() *shape {
	s := &shape{name: conceptNode.name, kind: conceptKind}
	statement := "UNWIND $rows AS row WITH row, row AS r CREATE " + conceptNode.pattern("n", 0)
	for i, satellite := range satellites {
		link := synonymOf
		switch satellite {
		case codeNode:
			link = denotes
		case mappingNode:
			link = mappingOf
		}
		statement += fmt.Sprintf(" FOREACH (r IN row[%d] | CREATE %s-%s->(n))",
			len(conceptNode.columns)+i, satellite.pattern("", 0), link.pattern("", len(satellite.columns)))
	}
	s.statements[create] = statement + " RETURN collect(elementId(n))"
	return s
}()

// bundles yields the concepts that claim grants, each with the satellites that it also grants.
func (v *view) bundles(claim func(fact) bool, emit func(operation, fact)) {
	v.bundled = map[graph.ConceptNo]bool{}
	for c := range v.conceptsInReach {
		bundle := conceptFact(v.ix, c)
		if !claim(bundle) {
			continue
		}
		rows := make([][]any, len(satellites))
		add := func(node, link fact) bool {
			if !claim(node) {
				return false
			}
			claim(link) // an edge between two new nodes is new
			i, ownKeys := slices.Index(satellites, node.shape), link.keys[len(node.keys)+len(bundle.keys):]
			row := make([]any, 0, len(node.shape.columns)+len(link.shape.columns))
			rows[i] = append(rows[i], appendCells(appendCells(row, node.keys, node.values), ownKeys, link.values))
			bundle.bundled += 2
			return true
		}
		for _, code := range c.Codes {
			add(codeFact(code), denotesFact(code, c))
		}
		mappings := 0
		for node, link := range mappingFacts(v.ix, c) {
			add(node, link)
			mappings++
		}
		mentions := v.ix.TermMentions(c.No)
		for _, a := range c.Synonyms {
			if t := &v.termList[v.termAt[term{a.Text, a.Lang}]]; !t.bundled {
				t.bundled = add(t.fact(), synonymFact(a, c, mentions))
			}
		}
		bundle.shape, v.bundled[c.No] = conceptBundle, bundle.bundled == 2*(len(c.Codes)+mappings+len(c.Synonyms))
		for _, list := range rows {
			bundle.values = append(bundle.values, list)
		}
		emit(create, bundle)
	}
}
