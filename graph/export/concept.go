package export

import (
	"slices"

	"healthlex/graph"
	"healthlex/graph/release"
)

// concept is a concept as every format sees it.
type concept struct {
	release.Concept
	// chained are the is-a edges that a tool may chain. unchained are the ids of the other
	// parents, and remote those of the ancestors that no chain of parents reaches.
	chained           []release.Parent
	unchained, remote []string
}

// matches are its classes, other than the one that gives the id.
func (c *concept) matches() (classes []release.Class) {
	for _, class := range c.Classes {
		if !c.GivesID(class) && !slices.ContainsFunc(classes, func(other release.Class) bool { return other.Code == class.Code }) {
			classes = append(classes, class)
		}
	}
	return classes
}

func (c *concept) matchCodes() []string {
	return each(c.matches(), func(class release.Class) string { return class.Code })
}

// xrefCodes returns those of the mappings with one relation.
func (c *concept) xrefCodes(relation graph.Relation) (codes []string) {
	for _, m := range c.Mappings {
		if m.Relation == relation {
			codes = append(codes, m.Code)
		}
	}
	return codes
}

// group is the main semantic group, where it has no types to tell that.
func (c *concept) group() string {
	if len(c.Types) > 0 || len(c.Groups) == 0 {
		return ""
	}
	return c.Groups[0]
}

// translations are the professional definitions in other languages than the name's.
func (c *concept) translations() []release.Definition {
	return only(c.Definitions, func(d release.Definition) bool { return d.Register == graph.Professional && d.Lang != c.Lang() })
}

// eachOwnText visits the texts that SKOS, OBO and FHIR have no property for.
func (c *concept) eachOwnText(visit func(property, text string)) {
	if text := c.Definition(graph.Consumer); text != "" {
		visit("hl:layDefinition", text)
	}
	if group := c.group(); group != "" {
		visit("hl:semanticGroup", group)
	}
}

// eachOwnLink visits the concepts above it that are not to be chained.
func (c *concept) eachOwnLink(visit func(property, id string)) {
	for _, id := range c.unchained {
		visit("hl:unchainedParent", id)
	}
	for _, id := range c.remote {
		visit("hl:otherAncestor", id)
	}
}

// predicate is the CURIE of the property that states a relation.
func predicate(relation graph.Relation) string {
	if relation == graph.Cited {
		return "oboInOwl:hasDbXref"
	}
	return "skos:" + string(relation) + "Match"
}

func each[T any](items []T, change func(T) string) []string {
	changed := make([]string, len(items))
	for i, item := range items {
		changed[i] = change(item)
	}
	return changed
}

func only[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

// curatedPart keeps curators' terms, definitions, mappings, edges and merges. Their
// concepts, parents and replacements keep a name and codes, so that the file stands alone.
func curatedPart(all []*concept, retired []release.Retired) []*concept {
	needed := map[string]bool{}
	for _, r := range retired {
		needed[r.ReplacedBy] = true
	}
	for _, c := range all {
		name := c.Terms[0]
		c.Concept = release.Concept{
			ID: c.ID, CUI: c.CUI, Classes: c.Classes,
			Terms:       only(c.Terms, func(t release.Term) bool { return t.Synonym == name.Synonym || release.ByCurators(t.Sources) }),
			Parents:     only(c.Parents, func(p release.Parent) bool { return release.ByCurators(p.Sources) }),
			Definitions: only(c.Definitions, func(d release.Definition) bool { return d.Curated }),
			Mappings:    only(c.Mappings, func(m release.Mapping) bool { return m.Curated }),
		}
		merged := slices.ContainsFunc(c.matches(), func(class release.Class) bool { return class.Merged })
		if merged || release.ByCurators(name.Sources) || len(c.Terms)+len(c.Definitions)+len(c.Mappings)+len(c.Parents) > 1 {
			needed[c.ID] = true
		}
		for _, p := range c.Parents {
			needed[p.ID] = true
		}
	}
	return slices.DeleteFunc(all, func(c *concept) bool { return !needed[c.ID] })
}
