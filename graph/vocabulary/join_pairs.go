package vocabulary

// Only classes that meet under some key, a name or a code, are ever compared. A
// key that many classes of one source have says nothing of any of them, so the
// number of pairs grows no faster than the number of names and codes.

import (
	"cmp"
	"context"
	"hash/fnv"
	"math/bits"
	"slices"

	"healthlex/graph"
	"healthlex/internal/parallel"
)

const (
	// maxInSource is the most classes of one source that a key can speak for.
	maxInSource = 12
	// maxPartners is the most classes that a class is paired with under one key.
	maxPartners = 32
)

// role is what a key is to a class. Of several, the first holds.
type role uint8

const (
	asLabel role = iota
	asStrictName
	asExactName
	asSubstance
	asAlsoCalled // the same or narrower
	asLooseName
	asOtherName // broader or narrower
	asAilment
	asOwnCode
	asOwnCUI
	asExactCode
	asCitedCode
	asCitedCUI
	asOtherCode // broader, narrower or related
)

// bearing says that a class has a key.
type bearing struct {
	key   uint64
	class classNo
	role  role
}

// pair is two classes of different sources, the lower first.
type pair struct {
	a, b classNo
	evidence
}

func firstOf(p pair) classNo { return p.a }

func comparePairs(x, y pair) int { return cmp.Or(cmp.Compare(x.a, y.a), cmp.Compare(x.b, y.b)) }

func hashKey(kind, key string) uint64 {
	h := fnv.New64a()
	h.Write([]byte(kind + "\x00" + key))
	return h.Sum64()
}

func (j *joiner) appendBearings(all []bearing, class classNo) []bearing {
	e, first := &j.entries[class], len(all)
	add := func(kind, key string, role role) { all = append(all, bearing{hashKey(kind, key), class, role}) }
	for _, s := range e.Synonyms {
		add(s.Lang, nameKey(s.Text), j.nameRole(e, s))
		if s.Text == e.Label {
			if name := substance(s.Text); name != "" {
				add(s.Lang, nameKey(name), asSubstance)
			}
			if key := ailmentKey(s.Text); key != "" {
				add("ailment", key, asAilment)
			}
		}
	}
	for _, code := range slices.Concat([]string{e.Code}, e.Aliases, e.mapped) {
		if graph.IsCUI(code) {
			add("", code, asOwnCUI)
		} else if isGlobal(code) {
			add("", code, asOwnCode)
		}
	}
	for _, cui := range e.CUIs {
		add("", cui, asCitedCUI)
	}
	for _, x := range e.Xrefs {
		add("", x.Code, codeRoles[x.Relation])
	}
	own := all[first:]
	slices.SortFunc(own, func(x, y bearing) int { return cmp.Or(cmp.Compare(x.key, y.key), cmp.Compare(x.role, y.role)) })
	return all[:first+len(slices.CompactFunc(own, func(x, y bearing) bool { return x.key == y.key }))]
}

var codeRoles = map[graph.Relation]role{
	graph.ExactMatch: asExactCode, graph.CloseMatch: asCitedCode, graph.Cited: asCitedCode,
	graph.BroadMatch: asOtherCode, graph.NarrowMatch: asOtherCode, graph.RelatedMatch: asOtherCode,
}

func (j *joiner) nameRole(e *entry, s graph.Synonym) role {
	switch {
	case s.Text == e.Label:
		return asLabel
	case s.Scope == graph.Narrow && j.sources[e.source].Format == graph.FormatMedlinePlus:
		return asAlsoCalled
	case s.Scope == graph.Broad || s.Scope == graph.Narrow:
		return asOtherName
	case s.Scope == graph.Related || s.Abbreviation || isAcronym(s.Text):
		return asLooseName
	case s.Hidden && j.sources[e.source].Format != graph.FormatMeSH: // MeSH hides sound permutations of its terms
		return asLooseName
	case slices.Contains(strictFormats, j.sources[e.source].Format):
		return asStrictName
	}
	return asExactName
}

// strictFormats are those whose publishers allow only true synonyms in a concept.
// Ontologies and tables often call a broader name, or a brand, exact.
var strictFormats = []graph.Format{graph.FormatRRF, graph.FormatMeSH, graph.FormatSNOMED}

// bearings lists the keys of all classes, by key and class. Of the largest
// source it keeps little more than the keys that another has.
func (j *joiner) bearings() []bearing {
	if len(j.entries) == 0 {
		return nil
	}
	sizes := make([]int, len(j.sources))
	for i := range j.entries {
		sizes[j.entries[i].source] += len(j.entries[i].Synonyms)
	}
	largest := uint16(slices.Index(sizes, slices.Max(sizes)))
	all := j.collect(func(source uint16) bool { return source != largest }, func(bearing) bool { return false })
	seen := make([]bool, 8<<bits.Len(uint(len(all))))
	slot := func(b bearing) *bool { return &seen[b.key>>8&uint64(len(seen)-1)] }
	for _, b := range all {
		*slot(b) = true
	}
	all = append(all, j.collect(func(source uint16) bool { return source == largest }, func(b bearing) bool { return !*slot(b) })...)
	slices.SortFunc(all, func(x, y bearing) int {
		if x.key != y.key {
			return cmp.Compare(x.key, y.key)
		}
		return cmp.Compare(x.class, y.class)
	})
	return all
}

func (j *joiner) collect(from func(source uint16) bool, drop func(bearing) bool) []bearing {
	const chunk = 2048
	parts := make([][]bearing, len(j.entries)/chunk+1)
	keys := make([]lookup, len(parts))
	_ = parallel.Each(context.Background(), len(parts), func(part int) { // only a context can fail it
		var all []bearing
		for class := part * chunk; class < min((part+1)*chunk, len(j.entries)); class++ {
			if first := len(all); from(j.entries[class].source) {
				all = j.appendBearings(all, classNo(class))
				for _, b := range all[first:] {
					keys[part] = append(keys[part], entryFor(b.key, b.class))
				}
				all = all[:first+len(slices.DeleteFunc(all[first:], drop))]
			}
		}
		parts[part] = all
	})
	j.byBearing = slices.Concat(append(keys, j.byBearing)...)
	return slices.Concat(parts...)
}

// pairs lists, in order, the classes that meet under any key, with what their keys say of them.
func (j *joiner) pairs() []pair {
	var met []pair
	for all := j.bearings(); len(all) > 0; {
		n := 1
		for n < len(all) && all[n].key == all[0].key {
			n++
		}
		met, all = j.appendPairs(met, all[:n]), all[n:]
	}
	slices.SortFunc(met, comparePairs)
	pairs := met[:0]
	for _, p := range met {
		if len(pairs) == 0 || comparePairs(pairs[len(pairs)-1], p) != 0 {
			pairs = append(pairs, p)
			continue
		}
		last := &pairs[len(pairs)-1]
		if (last.evidence & p.evidence).has(sharedSynonym) {
			last.evidence |= sharedSynonyms
		}
		last.evidence |= p.evidence
	}
	return pairs
}

// appendPairs pairs the classes that have one key. It reorders them.
func (j *joiner) appendPairs(pairs []pair, bearers []bearing) []pair {
	source := func(b bearing) uint16 { return j.entries[b.class].source }
	if source(bearers[0]) == source(bearers[len(bearers)-1]) {
		return pairs
	}
	slices.SortStableFunc(bearers, func(x, y bearing) int { return cmp.Compare(x.role, y.role) })
	telling := bearers[:0]
	for len(bearers) > 0 {
		n := 1
		for n < len(bearers) && bearers[n].role == bearers[0].role && source(bearers[n]) == source(bearers[0]) {
			n++
		}
		if n <= maxInSource {
			telling = append(telling, bearers[:n]...)
		}
		bearers = bearers[n:]
	}
	for i, y := range telling {
		for _, x := range telling[:min(i, maxPartners)] {
			if found := meeting(x, y); found != 0 && source(x) != source(y) {
				pairs = append(pairs, pair{min(x.class, y.class), max(x.class, y.class), found})
			}
		}
	}
	return pairs
}

// meetings says what it shows that one key has two roles, the earlier first.
var meetings = [asOtherCode + 1][asOtherCode + 1]evidence{
	asLabel: {
		asLabel: sameWords, asStrictName: firstNamesSecond | strictlyNamed, asExactName: firstNamesSecond,
		asSubstance: sameSubstance, asAlsoCalled: alsoCalled, asLooseName: looselyNamed, asOtherName: namedAsOther,
	},
	asStrictName: {asStrictName: sharedSynonym, asExactName: sharedSynonym, asSubstance: sameSubstance},
	asAilment:    {asAilment: sameAilment},
	asExactName:  {asExactName: sharedSynonym},
	asOwnCode:    {asOwnCode: sharedCode, asExactCode: statedExact, asCitedCode: citesAmongOthers, asOtherCode: statedOther},
	asOwnCUI:     {asOwnCUI: sharedCUI, asExactCode: statedExact, asCitedCode: citesOwnCUI, asCitedCUI: citesOwnCUI, asOtherCode: statedOther},
	asExactCode:  {asExactCode: exactToOneCode, asCitedCode: sharedCode, asCitedCUI: sharedCUI},
	asCitedCode:  {asCitedCode: sharedCode, asCitedCUI: sharedCUI},
	asCitedCUI:   {asCitedCUI: sharedCUI},
}

func meeting(x, y bearing) evidence {
	found := meetings[x.role][y.role]
	if found.has(firstNamesSecond) && x.class > y.class {
		return found&^firstNamesSecond | secondNamesFirst
	}
	return found
}
