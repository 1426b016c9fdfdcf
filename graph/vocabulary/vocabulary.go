// Package vocabulary resolves the classes of all sources into concepts, one
// for each meaning, and lays curators' edits over them. The result is a pure
// function of its input, whatever the order of the sources.
package vocabulary

import (
	"cmp"
	"slices"

	"healthlex/graph"
	"healthlex/graph/semtype"
	"healthlex/internal/packed"
)

// classNo numbers classes by the order of their sources, then by code.
type classNo uint32

// Vocabulary is an immutable set of concepts, safe for concurrent use.
type Vocabulary struct {
	*base
	overlay `mapped:"-"`
	usage   Usage `mapped:"-"`
}

// base is what the sources alone give. Every curated copy shares it.
type base struct {
	sources  []graph.Source
	sourceOf []uint16
	packed   packedClasses
	byCode   lookup // codes, aliases and CUIs
	byTerm   lookup
	byXref   lookup
	// byBearing finds classes by the keys under which they meet to be joined. Awaited has codes, and no classes.
	byBearing, awaited lookup
	// ownCUI is the number of the CUI that a class gives its concept, plus one, or zero.
	ownCUI    []uint32
	conceptOf []graph.ConceptNo
	members   packed.Layered[uint32, classNo] // by concept
	parents   packed.Layered[uint32, step]    // by class
	children  packed.Layered[uint32, step]
	// strands names them from firstNamed. unloaded are the edges to codes that no source has.
	strands  []string
	unloaded map[classNo][]foreignEdge
	groups   []semtype.Set // by class
	// links are in order of their start, and backLinks of their end.
	links, backLinks []link
	joins, doubts    []pair
	mappedCodes      []mappedCode // by class
	hasCHV           bool
	attachment       `mapped:"-"`
}

// entry is a class while it is being resolved.
type entry struct {
	graph.Class
	source uint16
	// mapped are the codes and CUIs that exact mappings give the class.
	mapped []string
	// details stands for some fields of Class once the class is packed.
	details details
}

// Resolve joins the classes of the sources into concepts.
func Resolve(sources []*graph.Facts) *Vocabulary {
	if names := SmallTables(graph.StatesOf(sources)); len(names) > 0 {
		var large, small []*graph.Facts
		for _, facts := range sources {
			if slices.Contains(names, facts.Source.Name) {
				small = append(small, facts)
			} else {
				large = append(large, facts)
			}
		}
		if v, attached := resolveTogether(large).Attach(small); attached {
			return v
		}
	}
	return resolveTogether(sources)
}

func inPrecedence(sources []*graph.Facts) []*graph.Facts {
	return slices.SortedFunc(slices.Values(sources), func(a, b *graph.Facts) int { return compareSources(a.Source, b.Source) })
}

func resolveTogether(sources []*graph.Facts) *Vocabulary {
	sources = inPrecedence(sources)
	b := &base{}
	entries := b.gather(sources)
	edges, foreign, strands := ownEdges(entries)
	b.strands = strands
	j := &joiner{entries: entries, sources: b.sources, parents: edgeLists(len(entries), edges, childEnd), children: edgeLists(len(entries), edges, parentEnd)}
	j.groups = classGroups(entries, &j.parents)
	j.joinAll(sources)
	b.groups, b.joins, b.doubts, b.mappedCodes = j.groups, j.joins, j.doubts, j.mappedCodes
	conceptOf, members := j.concepts()
	b.conceptOf, b.members, b.ownCUI, b.byBearing = conceptOf, packed.Layer[uint32](members), j.ownCUIs(conceptOf, members), j.byBearing
	b.byBearing.seal()
	b.pack(entries)
	b.await(sources)
	v := &Vocabulary{base: b}
	v.linkParents(edges, foreign)
	v.completeGroups(entries, 0)
	v.linkCitations(entries, j.refused)
	return v
}

// gather lists the classes of all sources, less what exclusions forbid.
func (b *base) gather(sources []*graph.Facts) []entry {
	excluded, total := ExclusionsOf(sources), 0
	for _, facts := range sources {
		total += len(facts.Classes)
	}
	entries := make([]entry, 0, total)
	for _, facts := range sources {
		b.sources = append(b.sources, facts.Source)
		first, belongs := len(entries), belonging(facts.Source, entries)
		for _, class := range facts.Classes {
			if class.Synonyms = excluded.Allow(class, facts.Source.Format); len(class.Synonyms) > 0 && belongs(class.Code) {
				class.CUIs, class.Xrefs = slices.Clip(class.CUIs), slices.Clip(class.Xrefs) // mappings add to them
				entries = append(entries, entry{Class: class, source: uint16(len(b.sources) - 1)})
				b.hasCHV = b.hasCHV || slices.ContainsFunc(class.Synonyms, func(s graph.Synonym) bool { return FromCHV(facts.Source.Format, s) })
			}
		}
		slices.SortFunc(entries[first:], func(x, y entry) int { return cmp.Compare(x.Code, y.Code) })
	}
	return entries
}

// Usage counts the people who write a term, in any letter case, for a concept.
type Usage func(no graph.ConceptNo, term string) int

// WithUsage returns a copy that breaks ties between lay names by how many people write each.
func (v *Vocabulary) WithUsage(usage Usage) *Vocabulary {
	used := *v
	used.usage = usage
	return &used
}
