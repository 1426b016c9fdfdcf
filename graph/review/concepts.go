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
func onPair(id, otherID string, format string, relate func(vocab *vocabulary.Vocabulary, c, other *graph.Concept) ([]graph.Edit, error)) Act {
	return onConcept(id, func(ix *index.Index, c *graph.Concept) (string, []graph.Edit, error) {
		other, err := findConcept(ix, otherID)
		if err != nil {
			return "", nil, err
		}
		if other.No == c.No {
			return "", nil, invalid("%q and %q are one concept, %s", id, otherID, c.Name)
		}
		edits, err := relate(ix.Vocabulary(), c, other)
		return fmt.Sprintf(format, c.Name, other.Name), edits, err
	})
}

func relating(vocab *vocabulary.Vocabulary, op graph.Op, c, other *graph.Concept) []graph.Edit {
	return []graph.Edit{{Op: op, Concept: vocab.Ref(c.No), Other: vocab.Ref(other.No)}}
}

// AddParent says that a concept is a kind of another.
func AddParent(id, parentID string) Act {
	return onPair(id, parentID, "put %s under %s", func(vocab *vocabulary.Vocabulary, c, parent *graph.Concept) ([]graph.Edit, error) {
		if slices.Contains(vocab.ParentEdges(c.No), vocabulary.Edge{To: parent.No, Source: graph.Curators}) {
			return nil, nil
		}
		return relating(vocab, graph.AddParent, c, parent), checkNoCycle(vocab, c.No, parent.No)
	})
}

// RemoveParent takes away an is-a edge, whichever sources assert it.
func RemoveParent(id, parentID string) Act {
	return onPair(id, parentID, "take %s from under %s", func(vocab *vocabulary.Vocabulary, c, parent *graph.Concept) ([]graph.Edit, error) {
		if !slices.Contains(c.Parents, parent.No) {
			return nil, refusal{ErrNotFound, fmt.Sprintf("%s is not a parent of %s", parent.Name, c.Name)}
		}
		return relating(vocab, graph.RemoveParent, c, parent), nil
	})
}

// Merge makes another concept part of one, which keeps its name, its lay name and any CUI.
func Merge(id, otherID string) Act {
	return onPair(id, otherID, "merge into %s: %s", func(vocab *vocabulary.Vocabulary, c, other *graph.Concept) ([]graph.Edit, error) {
		return merging(vocab, c, other), nil
	})
}

func merging(vocab *vocabulary.Vocabulary, c, other *graph.Concept) []graph.Edit {
	edits := relating(vocab, graph.Merge, c, other)
	for _, name := range vocab.NamesAtRisk(c, other) {
		edits = append(edits, graph.Edit{Op: graph.KeepName, Concept: edits[0].Concept, Synonym: name})
	}
	return edits
}

// Split moves the classes with some codes out of a concept, into one of their own. With wholeParts,
// each takes along those that it was merged in with, unless nothing would then be left.
func Split(id string, codes []string, wholeParts bool) Act {
	return onConcept(id, func(ix *index.Index, c *graph.Concept) (string, []graph.Edit, error) {
		parts, leaves := ix.Vocabulary().Parts(c.No), map[string]bool{}
		all := slices.Concat(parts...)
		for _, code := range codes {
			i := slices.IndexFunc(all, func(have string) bool { return have == code || strings.HasSuffix(have, ":"+code) })
			if i < 0 {
				return "", nil, invalid("%q is not a code of %s, which has %s", code, c.Name, strings.Join(all, ", "))
			}
			leaves[all[i]] = true
		}
		isLeaving := func(code string) bool { return leaves[code] }
		named := slices.DeleteFunc(slices.Clone(parts), func(part []string) bool { return !slices.ContainsFunc(part, isLeaving) })
		if wholeParts && len(named) < len(parts) {
			for _, code := range slices.Concat(named...) {
				leaves[code] = true
			}
		}
		staying := slices.DeleteFunc(slices.Clone(all), isLeaving)
		leaving := slices.DeleteFunc(slices.Clone(all), func(code string) bool { return !leaves[code] })
		if len(leaving) == 0 || len(staying) == 0 {
			return "", nil, invalid("name some but not all of the codes of %s, which has %s", c.Name, strings.Join(all, ", "))
		}
		summary := fmt.Sprintf("split %s from %s", strings.Join(leaving, ", "), c.Name)
		return summary, []graph.Edit{{Op: graph.Split, Concept: graph.Ref{Codes: leaving}, Other: graph.Ref{Codes: staying}}}, nil
	})
}

// Retire takes a concept out of the vocabulary, in favour of another unless replacementID is empty.
func Retire(id, replacementID string) Act {
	act := onPair(id, replacementID, "retire %s in favour of %s", func(vocab *vocabulary.Vocabulary, c, replacement *graph.Concept) ([]graph.Edit, error) {
		return relating(vocab, graph.Retire, c, replacement), nil
	})
	if replacementID == "" {
		act = onConcept(id, func(ix *index.Index, c *graph.Concept) (string, []graph.Edit, error) {
			return "retire " + c.Name, []graph.Edit{{Op: graph.Retire, Concept: ix.Vocabulary().Ref(c.No)}}, nil
		})
	}
	return func(ix *index.Index) ([]graph.Decision, error) {
		if r := ix.Vocabulary().Retirement(id); r != nil { // else the id would find its replacement, and retire that
			return nil, conflict(ix.Decision(r.Seq), "%s is retired already", r.Name)
		}
		return act(ix)
	}
}
