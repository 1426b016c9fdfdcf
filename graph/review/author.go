package review

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/notation"
	"healthlex/graph/vocabulary"
	"healthlex/internal/input"
)

const maxDefinitionBytes = 10_000

// Draft is a concept to be coined. All but Name may be empty.
type Draft struct {
	Name, LayName, Definition, LayDefinition, Lang string
	// Parent is an id.
	Parent string
	// Distinct coins it although another concept has the name.
	Distinct bool
}

// Create coins a concept.
func Create(draft Draft) Act {
	return func(ix *index.Index) ([]graph.Decision, error) {
		vocab := ix.Vocabulary()
		name, err := cleanSynonym(graph.Synonym{Text: draft.Name, Lang: draft.Lang}, &graph.Concept{})
		if err != nil {
			return nil, err
		}
		ref, err := newConcept(vocab, name.Text, name.Lang, draft.Distinct)
		if err != nil {
			return nil, err
		}
		d := graph.Decision{Summary: fmt.Sprintf("create %q", name.Text), Edits: []graph.Edit{{Op: graph.Create, Concept: ref}}}
		if input.Tidy(draft.LayName) != "" {
			lay := graph.Synonym{Lang: name.Lang, Register: graph.Consumer, Preferred: true}
			if lay.Text, err = cleanTerm(draft.LayName); err != nil {
				return nil, err
			}
			d.Edits = append(d.Edits, graph.Edit{Op: graph.SetLayName, Concept: ref, Synonym: lay})
		}
		for _, definition := range []graph.Definition{
			{Text: draft.Definition, Lang: name.Lang, Register: graph.Professional}, {Text: draft.LayDefinition, Lang: name.Lang, Register: graph.Consumer},
		} {
			if definition.Text, err = cleanDefinition(definition.Text); err != nil {
				return nil, err
			} else if definition.Text != "" {
				d.Edits = append(d.Edits, graph.Edit{Op: graph.SetDefinition, Concept: ref, Definition: definition})
			}
		}
		if draft.Parent != "" {
			parent, err := findConcept(ix, draft.Parent)
			if err != nil {
				return nil, err
			}
			d.Summary, d.Edits = d.Summary+" under "+parent.Name, append(d.Edits, graph.Edit{Op: graph.AddParent, Concept: ref, Other: vocab.Ref(parent.No)})
		}
		return []graph.Decision{d}, nil
	}
}

// newConcept returns a reference that coins one. It refuses a name that is in use, unless the concept is to be distinct.
func newConcept(vocab *vocabulary.Vocabulary, name, lang string, distinct bool) (graph.Ref, error) {
	ref := vocab.ByName(name, lang)
	err := checkUnused(vocab, name, lang)
	if err != nil && !distinct {
		return ref, err
	}
	_, isNew := vocab.Identify(ref)
	ref.Distinct = ref.Distinct || err != nil || !isNew
	return ref, nil
}

func cleanDefinition(typed string) (string, error) {
	text := input.Tidy(typed)
	if len(text) > maxDefinitionBytes {
		return "", invalid("the definition has %d bytes, and the limit is %d", len(text), maxDefinitionBytes)
	}
	return text, nil
}

// SetDefinition gives a concept the curators' definition for one kind of reader or, with no
// text, takes that away. With no Lang it is in that of the concept's name.
func SetDefinition(id string, definition graph.Definition) Act {
	return onConcept(id, func(ix *index.Index, c *graph.Concept) (summary string, _ []graph.Edit, err error) {
		d := definition
		if d.Register == graph.UnknownRegister {
			return "", nil, invalid("a definition is for professionals or for consumers")
		}
		if d.Text, err = cleanDefinition(d.Text); err != nil {
			return "", nil, err
		}
		if d.Lang, err = langOf(d.Text, d.Lang, c); err != nil {
			return "", nil, err
		}
		old := ""
		for _, have := range ix.Vocabulary().CuratedDefinitions(c.No) {
			if have.Register == d.Register && have.Lang == d.Lang {
				old = have.Text
			}
		}
		switch summary = "write the %s definition of %s"; d.Text {
		case old:
			return "", nil, nil
		case "":
			summary = "remove the curators' %s definition of %s"
		}
		return fmt.Sprintf(summary, d.Register, c.Name), []graph.Edit{{Op: graph.SetDefinition, Concept: ix.Vocabulary().Ref(c.No), Definition: d}}, nil
	})
}

var prefixedCode = regexp.MustCompile(`^\pL[\pL\pN._-]*:\S+$`)

// AddMapping ties a concept to a code, in place of what curators said of that code before.
func AddMapping(id string, mapping graph.Xref) Act {
	return onConcept(id, func(ix *index.Index, c *graph.Concept) (string, []graph.Edit, error) {
		vocab, x := ix.Vocabulary(), graph.Xref{Code: notation.Code(input.Tidy(mapping.Code)), Relation: mapping.Relation}
		if !graph.IsCUI(x.Code) && (!prefixedCode.MatchString(x.Code) || notation.ClaimsCUI(x.Code) || len(x.Code) > graph.MaxTermBytes) {
			return "", nil, invalid("found the code %.100q, want one with its prefix, such as ICD10CM:E11, or a CUI or an IRI", mapping.Code)
		}
		switch owner := ownerOf(vocab, x.Code); {
		case owner != nil && owner.No == c.No:
			return "", nil, invalid("%s is a code of %s itself", x.Code, c.Name)
		case owner != nil && x.Relation == graph.ExactMatch:
			return "", nil, invalid("%s is the code of %s: merge the two concepts if they are the same, or choose another relation", x.Code, owner.Name)
		case slices.Contains(vocab.CuratedMappings(c.No), x):
			return "", nil, nil
		}
		return fmt.Sprintf("map %s to %s (%s)", c.Name, x.Code, x.Relation), []graph.Edit{{Op: graph.AddMapping, Concept: vocab.Ref(c.No), Mapping: x}}, nil
	})
}

// ownerOf returns the concept that has a code as its own, or nil.
func ownerOf(vocab *vocabulary.Vocabulary, code string) *graph.Concept {
	if no, found := vocab.Find(code); found {
		if c := vocab.Concept(no); c.CUI == code || slices.ContainsFunc(c.Codes, func(own graph.Code) bool { return strings.EqualFold(own.ID, code) }) {
			return c
		}
	}
	return nil
}

// RemoveMapping takes away one that curators added.
func RemoveMapping(id, code string) Act {
	return onConcept(id, func(ix *index.Index, c *graph.Concept) (string, []graph.Edit, error) {
		for _, x := range ix.Vocabulary().CuratedMappings(c.No) {
			if strings.EqualFold(x.Code, notation.Code(input.Tidy(code))) {
				return fmt.Sprintf("remove the mapping of %s to %s", c.Name, x.Code), []graph.Edit{{Op: graph.RemoveMapping, Concept: ix.Vocabulary().Ref(c.No), Mapping: x}}, nil
			}
		}
		return "", nil, refusal{ErrNotFound, fmt.Sprintf("curators have not mapped %s to %.100q", c.Name, code)}
	})
}
