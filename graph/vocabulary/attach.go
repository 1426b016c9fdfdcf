package vocabulary

// A table that is tiny beside the other sources is attached to their concepts: its rows are joined by the
// same evidence as any class, but never change how the others are joined among themselves. That holds
// whenever it is loaded, and so such a table can come, change or go at the cost of its own rows.

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/semtype"
	"healthlex/internal/packed"
)

const (
	// SmallRows is the most that a small table has. The larger sources have smallShare classes for each.
	SmallRows  = 200
	smallShare = 200
	// mostAttached bounds the rows of all small tables together. Beyond it none is small.
	mostAttached = 2000
)

// SmallTables names those among some sources, in their order.
func SmallTables(sources []graph.SourceState) (names []string) {
	large, rows := 0, 0
	for _, s := range sources {
		if s.Classes > SmallRows {
			large += s.Classes
		}
	}
	for _, s := range sources {
		onlyRows := s.Counts == graph.Counts{Classes: s.Classes, Terms: s.Terms}
		if s.Format == graph.FormatTable && onlyRows && !s.Supplement && s.Classes > 0 && s.Classes <= min(SmallRows, large/smallShare) {
			names, rows = append(names, s.Name), rows+s.Classes
		}
	}
	if rows > mostAttached {
		return nil
	}
	return names
}

// attachment is what a base has of small tables.
type attachment struct {
	// unattached is the base without them, or nil where there are none.
	unattached *base
	tables     []*graph.Facts
	// reached are the concepts that differ from those of unattached.
	reached map[graph.ConceptNo]bool
}

// Unattached returns what the sources give without the small tables.
func (v *Vocabulary) Unattached() *Vocabulary { return &Vocabulary{base: cmp.Or(v.unattached, v.base)} }

// Tables returns the small tables. They must not be changed.
func (v *Vocabulary) Tables() []*graph.Facts { return v.tables }

// Attached returns the concepts that small tables have made or changed.
func (v *Vocabulary) Attached() []graph.ConceptNo { return slices.Sorted(maps.Keys(v.reached)) }

// IsAttached reports whether a concept has a class of any of those.
func (v *Vocabulary) IsAttached(no graph.ConceptNo) bool {
	return len(v.reached) > 0 && slices.ContainsFunc(v.classesOf(no), v.isReached)
}

func (v *Vocabulary) isReached(class classNo) bool {
	return int(class) < len(v.conceptOf) && v.reached[v.conceptOf[class]]
}

// SharesSources reports whether two vocabularies differ only by curators' edits.
func (v *Vocabulary) SharesSources(other *Vocabulary) bool { return v.base == other.base }

// Attach returns what the sources give with some small tables in place of any others. It reports
// false where a mapping or a supplement waits for one of their codes, so that all must be resolved together.
func (v *Vocabulary) Attach(tables []*graph.Facts) (*Vocabulary, bool) {
	if v = v.Unattached(); len(tables) == 0 {
		return v, true
	}
	next := &Vocabulary{base: new(*v.base)}
	next.sources, next.attachment = slices.Clip(v.sources), attachment{v.base, tables, map[graph.ConceptNo]bool{}}
	rows := next.gather(inPrecedence(tables))
	for _, row := range rows {
		if slices.ContainsFunc(append([]string{row.Code}, row.Aliases...), v.awaited.mayHave) {
			return nil, false
		}
	}
	first := classNo(len(v.conceptOf))
	edges, foreign, _ := ownEdges(rows)
	x := v.excerpt(next.sources, rows, edges)
	x.joinRows()

	next.packLater(rows)
	next.addClasses(x)
	for i := range edges {
		edges[i].ends = [2]classNo{first + edges[i].ends[childEnd], first + edges[i].ends[parentEnd]}
	}
	for i := range foreign {
		foreign[i].ends[childEnd] += first
	}
	next.addEdges(edges, foreign)
	next.completeGroups(rows, first)
	next.addCitations(x)
	return next, true
}

// await notes the codes that mappings and supplements name, and that no class answers to.
func (b *base) await(sources []*graph.Facts) {
	note := func(code string) {
		if !b.byCode.mayHave(code) {
			b.awaited.add(strings.ToLower(code), 0)
		}
	}
	for _, facts := range sources {
		for _, m := range facts.Mappings {
			note(m.Subject)
			note(m.Object)
		}
		for i := 0; facts.Source.Supplement && i < len(facts.Classes); i++ {
			note(facts.Classes[i].Code)
		}
	}
	b.awaited.seal()
}

func (b *base) packLater(rows []entry) {
	later, first := &base{}, classNo(len(b.sourceOf))
	later.pack(rows)
	b.sourceOf, b.packed.later = slices.Concat(b.sourceOf, later.sourceOf), &later.packed
	b.byCode, b.byTerm, b.byXref = b.byCode.with(later.byCode, first), b.byTerm.with(later.byTerm, first), b.byXref.with(later.byXref, first)
}

// addClasses puts the rows into their concepts, and settles the CUIs of all that they meet.
func (v *Vocabulary) addClasses(x *excerpt) {
	rows := len(v.sourceOf) - len(v.conceptOf)
	v.conceptOf, v.ownCUI = slices.Concat(v.conceptOf, make([]graph.ConceptNo, rows)), slices.Concat(v.ownCUI, make([]uint32, rows))
	v.groups = slices.Concat(v.groups, make([]semtype.Set, rows))
	_, groups := x.concepts()
	members, unused := map[uint32][]classNo{}, graph.ConceptNo(v.members.Len())
	for group := range uint32(groups.Len()) {
		own, no := groups.At(group), unused
		if at := slices.IndexFunc(own, func(c classNo) bool { return !x.isRow(c) }); at >= 0 {
			no = v.conceptOf[x.classes[own[at]]]
		} else {
			unused++
		}
		for _, c := range own {
			if members[uint32(no)] = append(members[uint32(no)], x.classes[c]); x.isRow(c) {
				v.conceptOf[x.classes[c]], v.groups[x.classes[c]], v.reached[no] = no, x.groups[c], true
			}
		}
	}
	v.members = v.members.With(members)
	for group := range uint32(groups.Len()) {
		own := groups.At(group)
		no := v.conceptOf[x.classes[own[0]]]
		was := v.ID(no)
		for _, c := range own {
			v.ownCUI[x.classes[c]] = 0
		}
		if bringer, cui := x.chooseCUI(own, func(cui string) bool { return v.onlyCites(no, cui) }); cui != 0 {
			v.ownCUI[x.classes[bringer]] = cui
		}
		if v.ID(no) != was {
			v.reached[no] = true
		}
	}
	v.joins, v.doubts = slices.Concat(v.joins, x.renumbered(x.joins)), slices.Concat(v.doubts, x.renumbered(x.doubts))
	slices.SortStableFunc(v.joins, comparePairs)
}

// onlyCites reports whether no other concept is or cites a CUI.
func (v *Vocabulary) onlyCites(no graph.ConceptNo, cui string) bool {
	for class := range v.byCode.find(strings.ToLower(cui)) {
		if e := v.head(class); v.conceptOf[class] != no && slices.Contains(e.cuis(), cui) {
			return false
		}
	}
	return true
}

// addEdges also follows the other sources' edges that lead to a row.
func (v *Vocabulary) addEdges(edges []isA, foreign []foreignEdge) {
	for _, class := range slices.Sorted(maps.Keys(v.unloaded)) {
		foreign = append(foreign, v.unloaded[class]...)
	}
	edges = v.withForeign(edges, foreign)
	for from, lists := range []*packed.Layered[uint32, step]{childEnd: &v.parents, parentEnd: &v.children} {
		changed := map[uint32][]step{}
		for _, e := range edges {
			at := uint32(e.ends[from])
			if changed[at] == nil {
				changed[at] = slices.Clone(lists.At(at))
			}
			changed[at], v.reached[v.conceptOf[e.ends[childEnd]]] = append(changed[at], step{e.ends[1-from], e.strand}), true
		}
		*lists = lists.With(changed)
	}
}

// addCitations links the rows to what they cite, and to the classes that cite them.
func (v *Vocabulary) addCitations(x *excerpt) {
	var links []link
	cite := v.citer(&links)
	for i := range x.entries {
		cite(x.classes[i], &x.entries[i])
	}
	links = slices.DeleteFunc(links, func(l link) bool { return max(l.from, l.to) < x.firstRow })
	for _, l := range links {
		v.reached[v.conceptOf[l.from]], v.reached[v.conceptOf[l.to]] = true, true
	}
	v.links, v.backLinks = slices.Concat(v.links, links), slices.Concat(v.backLinks, links)
	v.sortLinks()
}
