package release

// An id can change while the meaning stays, as when a concept gains a CUI. So
// concepts are paired by id, and those that are left by the classes that they hold.

import (
	"slices"
	"strings"
)

type pairing struct {
	before, after *Vocabulary
	// earlier gives, by later id, the same concept as it was.
	earlier map[string]*Concept
	// heirs gives, by earlier id, the later id of the same concept, or of the one that took its place.
	heirs map[string]string
	// held gives the earlier concept of each class.
	held map[string]*Concept
}

// holders gives the concept of each class and, where no class has the code, of each alias.
func holders(v *Vocabulary) map[string]*Concept {
	held := make(map[string]*Concept, len(v.Concepts))
	for i := range v.Concepts {
		for _, alias := range v.Concepts[i].Aliases {
			held[alias] = &v.Concepts[i]
		}
	}
	for i := range v.Concepts {
		for _, class := range v.Concepts[i].Classes {
			held[class.Code] = &v.Concepts[i]
		}
	}
	return held
}

func holder(c *Concept, held map[string]*Concept) *Concept {
	for _, class := range c.Classes {
		if other := held[class.Code]; other != nil {
			return other
		}
	}
	return held[c.ID]
}

func pair(before, after *Vocabulary) *pairing {
	p := &pairing{before, after, make(map[string]*Concept, len(after.Concepts)), make(map[string]string, len(before.Concepts)), holders(before)}
	var left []*Concept
	for i := range before.Concepts {
		if was := &before.Concepts[i]; after.Concept(was.ID) != nil {
			p.earlier[was.ID], p.heirs[was.ID] = was, was.ID
		} else {
			left = append(left, was)
		}
	}
	held := holders(after)
	for _, was := range left {
		heir := holder(was, held)
		if heir == nil {
			continue
		}
		if p.heirs[was.ID] = heir.ID; p.earlier[heir.ID] == nil && !after.retires(was) {
			p.earlier[heir.ID] = was
		}
	}
	return p
}

func (v *Vocabulary) retires(c *Concept) bool {
	retired := func(id string) bool {
		_, found := slices.BinarySearchFunc(v.Retired, id, func(r Retired, id string) int { return strings.Compare(r.ID, id) })
		return found
	}
	return retired(c.ID) || slices.ContainsFunc(c.Classes, func(class Class) bool { return retired(class.Code) })
}

func (p *pairing) added(c *Concept) []Change {
	whole := Change{Aspect: OfConcept, Action: Added, After: c.Name()}
	if origin := holder(c, p.held); origin != nil {
		whole.Before, whole.Code = p.before.cite(origin.ID), origin.ID
	}
	holds := slices.DeleteFunc(p.changes(&Concept{ID: c.ID}, c), func(change Change) bool {
		return change.Aspect == OfName && change.After == described(c.Name(), c.Lang()) || change.Aspect == OfJoin && len(c.Classes) == 1
	})
	return append([]Change{whole}, holds...)
}

func (p *pairing) removed(c *Concept) []Change {
	whole := Change{Aspect: OfConcept, Action: Removed, Before: c.Name()}
	if heir := p.heirs[c.ID]; heir != "" {
		whole.After, whole.Code = p.after.cite(heir), heir
	}
	return []Change{whole}
}

// cite gives an id with its concept's name, where the vocabulary has that.
func (v *Vocabulary) cite(id string) string {
	if c := v.Concept(id); c != nil {
		return c.Name() + " (" + id + ")"
	}
	return id
}
