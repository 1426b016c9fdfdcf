package graphql

import (
	"cmp"

	"healthlex/graph"
)

type edit = *graph.Edit

func bindEdits(f fields) {
	field(f, "Decision.changes", costWalk, changes)
	plain(f, "Edit.kind", func(e edit) string { return enumName(string(e.Op)) })
	field(f, "Edit.concept", 0, func(c call, e edit) concept { return c.edited(e.Concept) })
	field(f, "Edit.conceptName", 0, func(c call, e edit) string { return c.nameOf(e.Concept) })
	field(f, "Edit.other", 0, func(c call, e edit) concept { return c.edited(e.Other) })
	field(f, "Edit.otherName", 0, func(c call, e edit) nullable {
		if e.Op == graph.Merge && len(e.Other.Meanings) > 0 { // it now has the other's name
			return e.Other.Meanings[0].Label
		}
		return unlessEmpty(c.nameOf(e.Other))
	})
	plain(f, "Edit.text", func(e edit) nullable { return unlessEmpty(cmp.Or(e.Synonym.Text, e.Definition.Text, e.Mapping.Code)) })
	plain(f, "Edit.lang", func(e edit) nullable { return unlessEmpty(cmp.Or(e.Synonym.Lang, e.Definition.Lang)) })
	plain(f, "Edit.register", func(e edit) nullable {
		return present(enumName(cmp.Or(e.Synonym.Register, e.Definition.Register).String()), e.Op == graph.SetDefinition || isOfRow(e))
	})
	plain(f, "Edit.scope", func(e edit) nullable { return present(enumName(e.Synonym.Scope.String()), isOfRow(e)) })
	plain(f, "Edit.relation", func(e edit) nullable { return unlessEmpty(enumName(string(e.Mapping.Relation))) })
}

func isOfRow(e edit) bool { return e.Synonym.Text != "" && e.Op != graph.RemoveSynonym }

// changes shows a removal once, although it is recorded for each class that has the term.
func changes(c call, d decision) (edits []edit) {
	origin, _ := graph.Origin(c.ix.Log(), d)
	for i := 0; i < len(origin.Edits) && len(edits) < c.first(); i++ {
		e := &origin.Edits[i]
		if i == 0 || e.Synonym.Text == "" || e.Op != origin.Edits[i-1].Op || e.Synonym != origin.Edits[i-1].Synonym {
			edits = append(edits, e)
		}
	}
	return edits
}

// retired returns the retirement of the concept that a reference was to, or nil.
func (r *request) retired(ref graph.Ref) retirement {
	return r.ix.Vocabulary().Retirement(cmp.Or(cmp.Or(ref.Codes...), ref.ID, graph.GlobalID(graph.Curators, ref.Name)))
}

// edited returns the concept that a reference was to, and never its replacement.
func (r *request) edited(ref graph.Ref) concept {
	if r.retired(ref) != nil {
		return nil
	}
	return r.follow(ref)
}

// nameOf is empty for a reference to nothing.
func (r *request) nameOf(ref graph.Ref) string {
	if retired := r.retired(ref); retired != nil {
		return retired.Name
	}
	if c := r.follow(ref); c != nil {
		return c.Name
	}
	if len(ref.Meanings) > 0 {
		return ref.Meanings[0].Label
	}
	return cmp.Or(ref.Name, cmp.Or(ref.Codes...))
}
