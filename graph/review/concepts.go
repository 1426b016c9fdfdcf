package review

import (
	"fmt"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/vocabulary"
)

// onConcept makes an act of a function that edits one concept.
func onConcept(id string, edit func(*index.Index, *graph.Concept) (summary string, edits []graph.Edit, err error)) Act {
	return func(ix *index.Index) ([]graph.Decision, error) {
		c, err := findConcept(ix, id)
		if err != nil {
			return nil, err
		}
		summary, edits, err := edit(ix, c)
		if err != nil || len(edits) == 0 {
			return nil, err
		}
		return []graph.Decision{{Summary: summary, Edits: edits}}, nil
	}
}

// onPair makes an act of a function that relates two different concepts.
func onPair(id, otherID string, op graph.Op, format string, needed func(ix *index.Index, c, other *graph.Concept) (bool, error)) Act {
	return onConcept(id, func(ix *index.Index, c *graph.Concept) (string, []graph.Edit, error) {
		other, err := findConcept(ix, otherID)
		if err != nil {
			return "", nil, err
		}
		if other.No == c.No {
			return "", nil, invalid("%q and %q are one concept, %s", id, otherID, c.Name)
		}
		if ok, err := needed(ix, c, other); !ok {
			return "", nil, err
		}
		edit := graph.Edit{Op: op, Concept: ix.Vocabulary().Ref(c.No), Other: ix.Vocabulary().Ref(other.No)}
		return fmt.Sprintf(format, c.Name, other.Name), []graph.Edit{edit}, nil
	})
}

// AddSynonym gives a concept a synonym. With no Lang it is in that of the concept's name.
func AddSynonym(id string, s graph.Synonym) Act {
	return onConcept(id, func(ix *index.Index, c *graph.Concept) (string, []graph.Edit, error) {
		s, err := cleanSynonym(s, c)
		if err != nil || curated(c, s) {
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

func cleanSynonym(s graph.Synonym, c *graph.Concept) (_ graph.Synonym, err error) {
	if s.Text, err = cleanTerm(s.Text); err == nil {
		s.Lang, err = langOf(s.Text, s.Lang, c)
	}
	return s, err
}

// RemoveSynonym takes a term from a concept in any letter case, whichever
// sources assert it. An empty lang means every language.
func RemoveSynonym(id, term, lang string) Act {
	return onConcept(id, func(ix *index.Index, c *graph.Concept) (string, []graph.Edit, error) {
		gone, err := cleanSynonym(graph.Synonym{Text: term, Lang: lang}, c)
		if err != nil {
			return "", nil, err
		}
		var edits []graph.Edit
		left := 0
		for _, a := range c.Synonyms {
			switch {
			case graph.Key(a.Text) != graph.Key(gone.Text) || lang != "" && a.Lang != gone.Lang:
				left++
			case !slices.ContainsFunc(edits, func(e graph.Edit) bool { return e.Synonym.Lang == a.Lang }):
				edits = append(edits, graph.Edit{
					Op: graph.RemoveSynonym, Concept: ix.Vocabulary().Ref(c.No), Synonym: graph.Synonym{Text: a.Text, Lang: a.Lang},
				})
			}
		}
		switch {
		case len(edits) == 0:
			return "", nil, refusal{ErrNotFound, fmt.Sprintf("%s has no synonym %q", c.Name, gone.Text)}
		case left == 0:
			return "", nil, invalid("%q is the only name of %s: add another first", gone.Text, c.ID)
		}
		return fmt.Sprintf("remove %q from %s", gone.Text, c.Name), edits, nil
	})
}

// SetLayName makes a term an exact consumer synonym of a concept, and the preferred one.
func SetLayName(id, term, lang string) Act {
	return onConcept(id, func(ix *index.Index, c *graph.Concept) (string, []graph.Edit, error) {
		s, err := cleanSynonym(graph.Synonym{Text: term, Lang: lang, Register: graph.Consumer, Preferred: true}, c)
		if err != nil || curated(c, s) && ix.Vocabulary().LayName(c, s.Lang) == s.Text {
			return "", nil, err
		}
		edit := graph.Edit{Op: graph.SetLayName, Concept: ix.Vocabulary().Ref(c.No), Synonym: s}
		return fmt.Sprintf("make %q the lay name of %s", s.Text, c.Name), []graph.Edit{edit}, nil
	})
}

// AddParent says that a concept is a kind of another.
func AddParent(id, parentID string) Act {
	return onPair(id, parentID, graph.AddParent, "put %s under %s", func(ix *index.Index, c, parent *graph.Concept) (bool, error) {
		err := checkNoCycle(ix.Vocabulary(), c.No, parent.No)
		said := slices.Contains(ix.Vocabulary().ParentEdges(c.No), vocabulary.Edge{To: parent.No, Source: graph.Curators})
		return err == nil && !said, err
	})
}

// RemoveParent takes away an is-a edge, whichever sources assert it.
func RemoveParent(id, parentID string) Act {
	return onPair(id, parentID, graph.RemoveParent, "take %s from under %s", func(_ *index.Index, c, parent *graph.Concept) (bool, error) {
		if !slices.Contains(c.Parents, parent.No) {
			return false, refusal{ErrNotFound, fmt.Sprintf("%s is not a parent of %s", parent.Name, c.Name)}
		}
		return true, nil
	})
}

// Merge makes another concept part of one, which keeps its name and any CUI.
func Merge(id, otherID string) Act {
	return onPair(id, otherID, graph.Merge, "merge into %s: %s", func(*index.Index, *graph.Concept, *graph.Concept) (bool, error) {
		return true, nil
	})
}

// Split moves the classes with some codes out of a concept, into one of their own.
func Split(id string, codes []string) Act {
	return onConcept(id, func(ix *index.Index, c *graph.Concept) (string, []graph.Edit, error) {
		var leaving graph.Ref
		all := ix.Vocabulary().Ref(c.No).Codes
		for _, code := range codes {
			i := slices.IndexFunc(all, func(have string) bool { return have == code || strings.HasSuffix(have, ":"+code) })
			if i < 0 {
				return "", nil, invalid("%q is not a code of %s, which has %s", code, c.Name, strings.Join(all, ", "))
			}
			if !slices.Contains(leaving.Codes, all[i]) {
				leaving.Codes = append(leaving.Codes, all[i])
			}
		}
		if len(leaving.Codes) == 0 || len(leaving.Codes) == len(all) {
			return "", nil, invalid("name some but not all of the codes of %s, which has %s", c.Name, strings.Join(all, ", "))
		}
		summary := fmt.Sprintf("split %s from %s", strings.Join(leaving.Codes, ", "), c.Name)
		return summary, []graph.Edit{{Op: graph.Split, Concept: leaving}}, nil
	})
}
