package vocabulary

import (
	"cmp"
	"maps"
	"slices"

	"healthlex/graph"
	"healthlex/graph/semtype"
	"healthlex/internal/packed"
)

// excerpt is a joiner over the rows of small tables and the concepts that share a key with them.
type excerpt struct {
	joiner
	// classes has the vocabulary's number for each entry. Rows are numbered from firstRow.
	classes  []classNo
	firstRow classNo
}

func (x *excerpt) isRow(c classNo) bool { return x.classes[c] >= x.firstRow }

// outside stands for a parent or a child that an excerpt lacks.
const outside = ^classNo(0)

// excerpt takes the sources with the tables last, and the rows with their edges among themselves.
func (v *Vocabulary) excerpt(sources []graph.Source, rows []entry, edges []isA) *excerpt {
	x := &excerpt{joiner: joiner{entries: rows, sources: sources}, firstRow: classNo(len(v.conceptOf))}
	entries := map[classNo]entry{}
	for i := range classNo(len(rows)) {
		entries[x.firstRow+i] = rows[i]
		for _, b := range x.appendBearings(nil, i) {
			for met := range v.byBearing.findHash(b.key) {
				for _, class := range v.members.At(uint32(v.conceptOf[met])) {
					if _, has := entries[class]; !has {
						entries[class] = v.entryOf(class)
					}
				}
			}
		}
	}
	x.classes = slices.SortedFunc(maps.Keys(entries), func(a, b classNo) int {
		return cmp.Or(compareSources(sources[entries[a].source], sources[entries[b].source]), cmp.Compare(a, b))
	})
	places := map[classNo]classNo{}
	x.entries, x.groups = make([]entry, len(x.classes)), make([]semtype.Set, len(x.classes))
	for i, class := range x.classes {
		x.entries[i], places[class] = entries[class], classNo(i)
	}
	rowLists := [2]packed.Lists[step]{edgeLists(len(rows), edges, childEnd), edgeLists(len(rows), edges, parentEnd)}
	rowGroups := classGroups(rows, &rowLists[childEnd])
	for i, class := range x.classes {
		kin, shift := [2][]step{v.parents.At(uint32(class)), v.children.At(uint32(class))}, classNo(0)
		if row := uint32(class - x.firstRow); x.isRow(classNo(i)) {
			kin, shift, x.groups[i] = [2][]step{rowLists[childEnd].At(row), rowLists[parentEnd].At(row)}, x.firstRow, rowGroups[row]
		} else {
			x.groups[i] = v.groups[class]
		}
		for end, lists := range []*packed.Lists[step]{childEnd: &x.parents, parentEnd: &x.children} {
			steps := slices.Clone(kin[end])
			for n := range steps {
				var has bool
				if steps[n].class, has = places[steps[n].class+shift]; !has {
					steps[n].class = outside
				}
			}
			lists.Add(steps...)
		}
	}
	x.settle(v, places)
	return x
}

// entryOf unpacks as much of a class as joining reads.
func (v *Vocabulary) entryOf(class classNo) entry {
	e, assertions := v.unpack(class, nil)
	e.source, e.Xrefs = v.sourceOf[class], e.details.xrefs()
	for _, a := range assertions {
		e.Synonyms = append(e.Synonyms, a.Synonym)
	}
	return e
}

// settle starts each row alone, and each other class in the concept that it has.
func (x *excerpt) settle(v *Vocabulary, places map[classNo]classNo) {
	x.startNodes()
	for i, class := range x.classes {
		if x.isRow(classNo(i)) {
			continue
		}
		members := v.members.At(uint32(v.conceptOf[class]))
		root, cui := places[members[0]], v.cui(members)
		if root != classNo(i) {
			x.unite(root, classNo(i))
		}
		if e := &x.entries[i]; e.Code == cui || slices.Contains(e.mapped, cui) {
			x.nodes[root].cui = cui
		}
		x.nodes[root].settled = true
	}
}

// joinRows is joinAll for the pairs that have a row.
func (x *excerpt) joinRows() {
	holders, mappers := map[string]classNo{}, map[string]classNo{}
	for _, ofRows := range []bool{false, true} {
		for i := range classNo(len(x.entries)) {
			code := x.entries[i].Code
			if x.isRow(i) != ofRows {
				continue
			}
			if holder, held := holders[code]; held && ofRows {
				// Even where another row has that concept: alone, this one would have a code that finds another concept.
				x.unite(x.root(holder), i)
				x.joins = append(x.joins, pair{min(holder, i), max(holder, i), sameCode})
			} else if mapper, isMapped := mappers[code]; isMapped && ofRows {
				x.join(pair{mapper, i, mapped})
			}
			if _, held := holders[code]; !held && isGlobal(code) {
				holders[code] = i
			}
			for _, code := range x.entries[i].mapped {
				mappers[code] = i
			}
		}
	}
	x.joinPairs(slices.DeleteFunc(x.pairs(), func(p pair) bool { return !x.isRow(p.a) && !x.isRow(p.b) }))
}

// renumbered returns pairs by the vocabulary's numbers.
func (x *excerpt) renumbered(pairs []pair) []pair {
	pairs = slices.Clone(pairs)
	for i, p := range pairs {
		pairs[i].a, pairs[i].b = x.classes[p.a], x.classes[p.b]
	}
	return pairs
}
