package vocabulary

import (
	"slices"

	"healthlex/graph"
)

// edited applies a concept's synonym edits, in order, to its sources' assertions.
func (v *Vocabulary) edited(no graph.ConceptNo, assertions []graph.Assertion) []graph.Assertion {
	for _, edit := range v.synonymEdits.Get(no) {
		s := edit.Synonym
		switch edit.Op {
		case graph.RemoveSynonym:
			assertions = slices.DeleteFunc(assertions, func(a graph.Assertion) bool { return sameTerm(a.Synonym, s) })
		case graph.RemoveRow:
			assertions = slices.DeleteFunc(assertions, func(a graph.Assertion) bool { return Row(a.Synonym) == Row(s) })
		case graph.KeepName:
			assertions = v.keepName(no, assertions, s)
		default:
			assertions = withTerm(assertions, graph.Assertion{Synonym: s, Source: graph.Curators, Code: v.code(v.classesOf(no)[0])}, edit.Op)
		}
	}
	return assertions
}

func sameTerm(a, b graph.Synonym) bool {
	return a.Lang == b.Lang && graph.Key(a.Text) == graph.Key(b.Text)
}

// Row is what the synonyms that are shown as one have in common.
func Row(s graph.Synonym) graph.Synonym {
	s.Preferred, s.Abbreviation = false, false
	return s
}

// withTerm puts a term in place of what curators said of it before, in its register.
func withTerm(assertions []graph.Assertion, added graph.Assertion, op graph.Op) []graph.Assertion {
	assertions = slices.DeleteFunc(assertions, func(a graph.Assertion) bool {
		replaced := a.Source == graph.Curators && a.Register == added.Register && sameTerm(a.Synonym, added.Synonym)
		if replaced {
			added.AsName, added.AsLayName = a.AsName, a.AsLayName
		}
		return replaced
	})
	for i := range assertions {
		if a := &assertions[i]; op != graph.AddSynonym && a.Lang == added.Lang {
			a.Preferred = a.Preferred && (a.Source != graph.Curators || a.Register != added.Register)
			a.AsName, a.AsLayName = a.AsName && op != graph.SetName, a.AsLayName && op != graph.SetLayName
		}
	}
	added.AsName = added.AsName || op == graph.SetName
	return append(assertions, added)
}

// keepName marks a term as the name or the lay name. It brings back one that was removed from the other side of a merge.
func (v *Vocabulary) keepName(no graph.ConceptNo, assertions []graph.Assertion, name graph.Synonym) []graph.Assertion {
	lay := name.Register == graph.Consumer
	isKept := func(a graph.Assertion) bool {
		return a.Text == name.Text && a.Lang == name.Lang && showable(a.Synonym) && (!lay || a.Register == graph.Consumer)
	}
	kept := slices.IndexFunc(assertions, isKept)
	if kept < 0 {
		all := v.unedited(no)
		i := slices.IndexFunc(all, isKept)
		if i < 0 {
			return assertions
		}
		kept, assertions = len(assertions), append(assertions, all[i])
	}
	for i := range assertions {
		if a := &assertions[i]; a.Lang == name.Lang && lay {
			a.AsLayName = i == kept
		} else if a.Lang == name.Lang {
			a.AsName = i == kept
		}
	}
	return assertions
}

// NamesAtRisk returns the name and the lay name of a concept, as KeepName takes them, each if merging another into it could change that.
func (v *Vocabulary) NamesAtRisk(c, other *graph.Concept) (names []graph.Synonym) {
	merged, lang := &graph.Concept{Synonyms: slices.Concat(c.Synonyms, other.Synonyms)}, NameLang(c)
	name, isEdited := bestName(merged, ""), len(v.synonymEdits.Get(c.No))+len(v.synonymEdits.Get(other.No)) > 0
	if isEdited || name.Text != c.Name {
		names = append(names, graph.Synonym{Text: c.Name, Lang: lang, Register: graph.Professional})
	}
	if c.LayName != "" && (isEdited || name.Text != c.Name || v.layName(merged, name, c.No, other.No) != c.LayName) {
		names = append(names, graph.Synonym{Text: c.LayName, Lang: lang, Register: graph.Consumer})
	}
	return names
}

// AddedAsSynonym reports whether curators gave a concept a term otherwise than as a name.
func (v *Vocabulary) AddedAsSynonym(no graph.ConceptNo, s graph.Synonym) bool {
	return slices.ContainsFunc(v.synonymEdits.Get(no), func(e *graph.Edit) bool {
		return e.Op == graph.AddSynonym && !e.Synonym.Preferred && sameTerm(e.Synonym, s)
	})
}
