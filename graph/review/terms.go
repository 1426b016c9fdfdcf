package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/vocabulary"
	"healthlex/internal/text"
)

// AddSynonym gives a concept a synonym. With no Lang it is in that of the concept's name.
func AddSynonym(id string, s graph.Synonym) Act {
	return onConcept(id, func(ix *index.Index, c *graph.Concept) (string, []graph.Edit, error) {
		s, err := cleanSynonym(s, c)
		if err != nil || curated(c, s) || isChosenName(c.Synonyms, s) {
			return "", nil, err
		}
		edit := graph.Edit{Op: graph.AddSynonym, Concept: ix.Vocabulary().Ref(c.No), Synonym: s}
		return fmt.Sprintf("add %q to %s", s.Text, c.Name), []graph.Edit{edit}, nil
	})
}

// curated reports whether curators already say this of a concept.
func curated(c *graph.Concept, s graph.Synonym) bool {
	return slices.ContainsFunc(c.Synonyms, func(a graph.Assertion) bool { return a.Source == graph.Curators && a.Synonym == s })
}

// isChosenName reports whether curators have given a synonym as a name or a lay name, which adding it again must not demote.
func isChosenName(assertions []graph.Assertion, s graph.Synonym) bool {
	return s.Scope == graph.Exact && !s.Hidden && slices.ContainsFunc(assertions, func(a graph.Assertion) bool {
		return a.Source == graph.Curators && a.Preferred && a.Register == s.Register && a.Lang == s.Lang && graph.Key(a.Text) == graph.Key(s.Text)
	})
}

func cleanSynonym(s graph.Synonym, c *graph.Concept) (_ graph.Synonym, err error) {
	if s.Text, err = cleanTerm(s.Text); err == nil {
		s.Lang, err = langOf(s.Text, s.Lang, c)
	}
	return s, err
}

// Row picks among a concept's synonyms. A zero field but Text allows any.
type Row struct {
	Text, Lang string
	Register   *graph.Register
	Scope      *graph.Scope
}

// find returns the rows that have the text in any letter case, each once.
func (r Row) find(c *graph.Concept) (rows []graph.Synonym, err error) {
	want, err := cleanSynonym(graph.Synonym{Text: r.Text, Lang: r.Lang}, c)
	if err != nil {
		return nil, err
	}
	for _, a := range c.Synonyms {
		if row := vocabulary.Row(a.Synonym); graph.Key(a.Text) == graph.Key(want.Text) && (r.Lang == "" || a.Lang == want.Lang) &&
			(r.Register == nil || a.Register == *r.Register) && (r.Scope == nil || a.Scope == *r.Scope) && !slices.Contains(rows, row) {
			rows = append(rows, row)
		}
	}
	if rows == nil {
		return nil, refusal{ErrNotFound, fmt.Sprintf("%s has no such synonym as %q", c.Name, want.Text)}
	}
	return rows, nil
}

// spelt keeps to the rows that are spelt as asked, if any are.
func (r Row) spelt(rows []graph.Synonym) []graph.Synonym {
	asked, _ := cleanTerm(r.Text)
	if exact := slices.DeleteFunc(slices.Clone(rows), func(s graph.Synonym) bool { return s.Text != asked }); len(exact) > 0 {
		return exact
	}
	return rows
}

// removing returns the edits that take some rows away, from whichever concept each class ends up in.
func removing(vocab *vocabulary.Vocabulary, no graph.ConceptNo, op graph.Op, rows ...graph.Synonym) (edits []graph.Edit) {
	for _, row := range rows {
		gone := row
		if op == graph.RemoveSynonym {
			gone = graph.Synonym{Text: row.Text, Lang: row.Lang}
		}
		for _, ref := range vocab.RefsTo(no, func(a graph.Assertion) bool { return vocabulary.Row(a.Synonym) == row }) {
			if !slices.ContainsFunc(edits, func(e graph.Edit) bool {
				return e.Synonym == gone && slices.Equal(e.Concept.Codes, ref.Codes) && e.Concept.Name == ref.Name
			}) {
				edits = append(edits, graph.Edit{Op: op, Concept: ref, Synonym: gone})
			}
		}
	}
	return edits
}

// RemoveSynonym takes a term from a concept, whichever sources assert it: in every letter case and
// register or, where the row has a register or a scope, only that row.
func RemoveSynonym(id string, row Row) Act {
	return onConcept(id, func(ix *index.Index, c *graph.Concept) (string, []graph.Edit, error) {
		rows, err := row.find(c)
		if err != nil {
			return "", nil, err
		}
		op, what := graph.RemoveSynonym, fmt.Sprintf("%q", row.spelt(rows)[0].Text)
		if row.Register != nil || row.Scope != nil {
			op, rows = graph.RemoveRow, row.spelt(rows)
			what = fmt.Sprintf("%s (%s)", what, describe(rows[0]))
		}
		if !slices.ContainsFunc(c.Synonyms, func(a graph.Assertion) bool { return !slices.Contains(rows, vocabulary.Row(a.Synonym)) }) {
			return "", nil, invalid("%q is the only name of %s: add another first", rows[0].Text, c.ID)
		}
		return fmt.Sprintf("remove %s from %s", what, c.Name), removing(ix.Vocabulary(), c.No, op, rows...), nil
	})
}

func describe(s graph.Synonym) string { return fmt.Sprintf("%s, %s, %s", s.Register, s.Scope, s.Lang) }

// EditSynonym changes one row of a concept's synonyms. A zero field of to leaves that as it is.
func EditSynonym(id string, row, to Row) Act {
	return onConcept(id, func(ix *index.Index, c *graph.Concept) (string, []graph.Edit, error) {
		rows, err := row.find(c)
		if err != nil {
			return "", nil, err
		}
		if rows = row.spelt(rows); len(rows) > 1 {
			var kinds []string
			for _, s := range rows {
				kinds = append(kinds, describe(s))
			}
			return "", nil, invalid("%s has %q in several rows: give the register, scope and language of one (%s)", c.Name, row.Text, strings.Join(kinds, "; "))
		}
		vocab, was := ix.Vocabulary(), rows[0]
		is, err := cleanSynonym(graph.Synonym{
			Text: cmp.Or(to.Text, was.Text), Lang: cmp.Or(to.Lang, was.Lang), Hidden: was.Hidden,
			Register: *cmp.Or(to.Register, &was.Register), Scope: *cmp.Or(to.Scope, &was.Scope),
		}, c)
		if err != nil || is == was {
			return "", nil, err
		}
		if is.Scope != graph.Exact && !slices.ContainsFunc(c.Synonyms, func(a graph.Assertion) bool { return a.Scope == graph.Exact && vocabulary.Row(a.Synonym) != was }) {
			return "", nil, invalid("%q is the only exact name of %s: add another first", was.Text, c.ID)
		}
		is.Abbreviation = slices.ContainsFunc(c.Synonyms, func(a graph.Assertion) bool { return a.Abbreviation && vocabulary.Row(a.Synonym) == was })
		op := graph.AddSynonym
		if is.Register == was.Register && is.Lang == was.Lang && is.Scope == graph.Exact && was.Scope == graph.Exact { // a respelt name stays the name
			if was.Register == graph.Consumer && vocab.LayName(c, was.Lang) == was.Text {
				op, is.Preferred = graph.SetLayName, true
			} else if vocabulary.Name(c, was.Lang) == was.Text {
				op, is.Preferred = graph.SetName, true
			}
		}
		is.Preferred = is.Preferred || isChosenName(c.Synonyms, is)
		edits := append(removing(vocab, c.No, graph.RemoveRow, was), graph.Edit{Op: op, Concept: vocab.Ref(c.No), Synonym: is})
		return fmt.Sprintf("change %q (%s) of %s to %q (%s)", was.Text, describe(was), c.Name, is.Text, describe(is)), edits, nil
	})
}

// Naming is a new name or lay name.
type Naming struct {
	// With no Lang it is in that of the concept's name.
	Text, Lang string
	// KeepOld says whether an earlier one that only curators gave stays as a synonym. If nil, it does unless Text respells it.
	KeepOld *bool
}

// SetLayName makes a term an exact consumer synonym of a concept, and the preferred one.
func SetLayName(id string, n Naming) Act {
	return onConcept(id, func(ix *index.Index, c *graph.Concept) (string, []graph.Edit, error) {
		s, err := cleanSynonym(graph.Synonym{Text: n.Text, Lang: n.Lang, Register: graph.Consumer, Preferred: true}, c)
		old := ix.Vocabulary().LayName(c, s.Lang)
		if err != nil || curated(c, s) && old == s.Text {
			return "", nil, err
		}
		return fmt.Sprintf("make %q the lay name of %s", s.Text, c.Name), n.replace(ix.Vocabulary(), c, graph.SetLayName, old, s), nil
	})
}

// SetName makes a term a concept's professional name.
func SetName(id string, n Naming) Act {
	return onConcept(id, func(ix *index.Index, c *graph.Concept) (string, []graph.Edit, error) {
		s, err := cleanSynonym(graph.Synonym{Text: n.Text, Lang: n.Lang, Register: graph.Professional, Preferred: true}, c)
		old := vocabulary.Name(c, s.Lang)
		if err != nil || old == s.Text && slices.ContainsFunc(c.Synonyms, func(a graph.Assertion) bool { return a.Text == old && a.Lang == s.Lang }) {
			return "", nil, err
		}
		return fmt.Sprintf("rename %s to %q", c.Name, s.Text), n.replace(ix.Vocabulary(), c, graph.SetName, old, s), nil
	})
}

func (n Naming) replace(vocab *vocabulary.Vocabulary, c *graph.Concept, op graph.Op, old string, name graph.Synonym) []graph.Edit {
	edits := []graph.Edit{{Op: op, Concept: vocab.Ref(c.No), Synonym: name}}
	row := graph.Synonym{Text: old, Lang: name.Lang, Register: name.Register}
	goes := respells(name.Text, old) && !vocab.AddedAsSynonym(c.No, row)
	if n.KeepOld != nil {
		goes = !*n.KeepOld
	}
	if !goes || old == name.Text || slices.ContainsFunc(c.Synonyms, func(a graph.Assertion) bool { return vocabulary.Row(a.Synonym) == row && a.Source != graph.Curators }) {
		return edits
	}
	return append(edits, removing(vocab, c.No, graph.RemoveRow, row)...)
}

// respells reports whether two terms differ by no more than a slip or two of the fingers.
func respells(a, b string) bool {
	slips := 1
	if min(utf8.RuneCountInString(a), utf8.RuneCountInString(b)) > 5 {
		slips = 2
	}
	return text.Distance(graph.Key(a), graph.Key(b), slips) <= slips
}
