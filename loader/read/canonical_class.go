package read

import (
	"cmp"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/notation"
	"healthlex/internal/input"
)

func (c cleaner) classes(classes []graph.Class) []graph.Class {
	classes = keep(classes, func(class *graph.Class) bool {
		class.Code = c.term(class.Code)
		return class.Code != ""
	})
	classes = mergeByID(classes, func(class *graph.Class) string { return class.Code }, c.class)
	return keep(classes, func(class *graph.Class) bool {
		if class.Label == "" {
			c.skips["classes without a name"]++
		}
		return class.Label != ""
	})
}

// class merges the rows that share a code. Its label is empty if it has no name to show.
func (c cleaner) class(rows []graph.Class) graph.Class {
	class := rows[0]
	for _, row := range rows[1:] {
		class.Synonyms = append(class.Synonyms, row.Synonyms...)
		class.CUIs = append(class.CUIs, row.CUIs...)
		class.Aliases = append(class.Aliases, row.Aliases...)
		class.Parents = append(class.Parents, row.Parents...)
		class.Lineages = append(class.Lineages, row.Lineages...)
		class.SemanticTypes = append(class.SemanticTypes, row.SemanticTypes...)
		class.Branches = append(class.Branches, row.Branches...)
		class.Definitions = append(class.Definitions, row.Definitions...)
		class.Xrefs = append(class.Xrefs, row.Xrefs...)
		class.Group = max(class.Group, row.Group)
	}
	class.Branches, class.Definitions, class.Xrefs = c.set(class.Branches), definitions(class.Definitions), c.xrefs(class)
	class.Synonyms = c.synonyms(class.Synonyms)
	class.CUIs, class.Aliases = c.set(class.CUIs), c.set(class.Aliases)
	class.Parents, class.SemanticTypes = c.set(class.Parents), c.set(class.SemanticTypes)
	slices.SortFunc(class.Lineages, func(a, b graph.Lineage) int {
		return cmp.Or(strings.Compare(a.Parent, b.Parent), strings.Compare(a.Vocabulary, b.Vocabulary))
	})
	class.Lineages = slices.Compact(class.Lineages)
	class.Label = chooseLabel(class.Synonyms, rows)
	class.Definition = chooseDefinition(rows, class.Label)
	return class
}

// definitions keeps each once, by language and register, the longest first.
func definitions(all []graph.Definition) []graph.Definition {
	all = keep(all, func(d *graph.Definition) bool {
		d.Text, d.Lang, d.Register = prose(d.Text), cmp.Or(d.Lang, graph.English), cmp.Or(d.Register, graph.Professional)
		return d.Text != ""
	})
	slices.SortFunc(all, func(a, b graph.Definition) int {
		return cmp.Or(strings.Compare(a.Lang, b.Lang), cmp.Compare(a.Register, b.Register), len(b.Text)-len(a.Text), strings.Compare(a.Text, b.Text))
	})
	return slices.Compact(all)
}

// xrefs spells each cited code in one way and keeps it once, with the relation that says most.
func (c cleaner) xrefs(class graph.Class) []graph.Xref {
	all := keep(class.Xrefs, func(x *graph.Xref) bool {
		x.Code, x.Relation = c.term(notation.Code(strings.TrimSpace(x.Code))), cmp.Or(x.Relation, graph.Cited)
		if strings.Contains(x.Code, " ") {
			c.skips["xrefs that are words and no code"]++
			return false
		}
		if x.Relation == graph.Cited && notation.IsPublication(x.Code) {
			c.skips["xrefs to publications"]++
			return false
		}
		return x.Code != "" && x.Code != class.Code
	})
	slices.SortFunc(all, func(a, b graph.Xref) int {
		return cmp.Or(strings.Compare(a.Code, b.Code), graph.CompareRelations(a.Relation, b.Relation))
	})
	return slices.CompactFunc(all, func(a, b graph.Xref) bool { return a.Code == b.Code })
}

// rank is 0 for true, which so sorts first.
func rank(first bool) int {
	if first {
		return 0
	}
	return 1
}

// synonyms keeps one synonym for each text, language and register: a shown one
// before a hidden one, then the closest in scope.
func (c cleaner) synonyms(all []graph.Synonym) []graph.Synonym {
	all = keep(all, func(s *graph.Synonym) bool {
		s.Text, s.Lang = c.term(s.Text), cmp.Or(s.Lang, graph.English)
		return s.Text != ""
	})
	slices.SortFunc(all, func(a, b graph.Synonym) int {
		if order := strings.Compare(a.Text, b.Text); order != 0 {
			return order
		}
		return cmp.Or(strings.Compare(a.Lang, b.Lang), cmp.Compare(b.Register, a.Register),
			rank(!a.Hidden)-rank(!b.Hidden), cmp.Compare(a.Scope, b.Scope))
	})
	kept := all[:0]
	for _, s := range all {
		if n := len(kept); n > 0 && kept[n-1].Text == s.Text && kept[n-1].Lang == s.Lang && kept[n-1].Register == s.Register {
			kept[n-1].Preferred = kept[n-1].Preferred || s.Preferred
			kept[n-1].Abbreviation = kept[n-1].Abbreviation || s.Abbreviation
		} else {
			kept = append(kept, s)
		}
	}
	return kept
}

// chooseLabel picks among the exact, shown synonyms and marks its choice as
// preferred. Where rows disagree, it favours a name that is not a lay one, then
// English, then the label of the most rows, then sort order.
func chooseLabel(synonyms []graph.Synonym, rows []graph.Class) string {
	votes := make(map[string]int, 1)
	for _, row := range rows {
		votes[input.Tidy(row.Label)]++
	}
	var best *graph.Synonym
	var bestKey [5]int
	for i, s := range synonyms {
		if s.Hidden || s.Scope != graph.Exact {
			continue
		}
		n := votes[s.Text]
		key := [...]int{rank(n > 0), rank(s.Preferred), rank(s.Register != graph.Consumer), rank(s.Lang == graph.English), -n}
		if best == nil || slices.Compare(key[:], bestKey[:]) < 0 {
			best, bestKey = &synonyms[i], key
		}
	}
	if best == nil {
		return ""
	}
	best.Preferred = true
	return best.Text
}

// chooseDefinition favours the label's own row, which is in its language, then the longest.
func chooseDefinition(rows []graph.Class, label string) string {
	if len(rows) == 1 {
		return prose(rows[0].Definition)
	}
	for i := range rows {
		rows[i].Label, rows[i].Definition = input.Tidy(rows[i].Label), prose(rows[i].Definition)
	}
	return slices.MinFunc(rows, func(a, b graph.Class) int {
		return cmp.Or(rank(a.Definition != "")-rank(b.Definition != ""), rank(a.Label == label)-rank(b.Label == label),
			len(b.Definition)-len(a.Definition), strings.Compare(a.Definition, b.Definition))
	}).Definition
}
