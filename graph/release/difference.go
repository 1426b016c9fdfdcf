package release

import (
	"cmp"
	"slices"
	"strings"

	"healthlex/graph"
)

// Aspect is what a change is to.
type Aspect string

// The aspects.
const (
	OfConcept    Aspect = "concept"
	OfID         Aspect = "id"
	OfName       Aspect = "name"
	OfLayName    Aspect = "lay name"
	OfDefinition Aspect = "definition"
	OfSynonym    Aspect = "synonym"
	OfParent     Aspect = "parent"
	OfJoin       Aspect = "join"
	OfMapping    Aspect = "mapping"
	OfGroup      Aspect = "group"
)

// Action is how something differs.
type Action string

// The actions.
const (
	Added   Action = "added"
	Removed Action = "removed"
	Changed Action = "changed"
)

// Aspects and Actions are in the order in which they are listed.
var (
	Aspects = []Aspect{OfConcept, OfID, OfName, OfLayName, OfDefinition, OfSynonym, OfParent, OfJoin, OfMapping, OfGroup}
	Actions = []Action{Added, Removed, Changed}
)

// Difference is how one vocabulary differs from an earlier one.
type Difference struct {
	// From and To are the names of releases, or empty for the graph as it stands.
	From string `json:"from,omitempty"`
	To   string `json:"to,omitempty"`
	// Withheld names the restricted sources that are left out on either side.
	Withheld []string `json:"withheld,omitempty"`
	// Counts do not count again what an added concept holds.
	Counts []Count `json:"counts"`
	// Concepts are in the order of CompareChanged.
	Concepts []ChangedConcept `json:"concepts"`
}

// Count is the number of changes of one kind.
type Count struct {
	Aspect Aspect `json:"aspect"`
	Action Action `json:"action"`
	Count  int    `json:"count"`
}

// ChangedConcept has its later id and name, unless it was removed.
type ChangedConcept struct {
	ID      string   `json:"id"`
	Name    string   `json:"name"`
	Action  Action   `json:"action"`
	Changes []Change `json:"changes"`
}

// Change is one thing that differs in a concept.
type Change struct {
	Aspect Aspect `json:"aspect"`
	Action Action `json:"action"`
	// Before and After are in words. Of a removed concept, After is what took its place;
	// of an added one, Before is what it was split from.
	Before string `json:"before,omitempty"`
	After  string `json:"after,omitempty"`
	// Code is the id of the parent, class, mapped code or other concept that it is about.
	Code string `json:"code,omitempty"`
}

// Counted are the changes that Counts counts.
func (c *ChangedConcept) Counted() []Change {
	if c.Action != Changed {
		return c.Changes[:1]
	}
	return c.Changes
}

// CompareChanged orders by action, then by name.
func CompareChanged(a, b ChangedConcept) int {
	return cmp.Or(slices.Index(Actions, a.Action)-slices.Index(Actions, b.Action),
		strings.Compare(graph.Key(a.Name), graph.Key(b.Name)), strings.Compare(a.ID, b.ID))
}

// Compare lists the concepts that differ, of those that are in a scope on either side.
func Compare(before, after *Vocabulary, scope Scope) (*Difference, error) {
	keep, err := scope.In(before, after)
	if err != nil {
		return nil, err
	}
	d := &Difference{From: before.Info.Name, To: after.Info.Name, Counts: []Count{}, Concepts: []ChangedConcept{}}
	d.Withheld = slices.Compact(slices.Sorted(slices.Values(slices.Concat(before.Info.Withheld, after.Info.Withheld))))
	p := pair(before, after)
	for i := range after.Concepts {
		is := &after.Concepts[i]
		switch was := p.earlier[is.ID]; {
		case was == nil && keep(is):
			d.Concepts = append(d.Concepts, ChangedConcept{is.ID, is.Name(), Added, p.added(is)})
		case was != nil && (keep(was) || keep(is)):
			if changes := p.changes(was, is); len(changes) > 0 {
				d.Concepts = append(d.Concepts, ChangedConcept{is.ID, is.Name(), Changed, changes})
			}
		}
	}
	for i := range before.Concepts {
		if was := &before.Concepts[i]; p.earlier[p.heirs[was.ID]] != was && keep(was) {
			d.Concepts = append(d.Concepts, ChangedConcept{was.ID, was.Name(), Removed, p.removed(was)})
		}
	}
	slices.SortFunc(d.Concepts, CompareChanged)
	d.count()
	return d, nil
}

func (d *Difference) count() {
	counts := map[Count]int{}
	for i := range d.Concepts {
		for _, change := range d.Concepts[i].Counted() {
			counts[Count{Aspect: change.Aspect, Action: change.Action}]++
		}
	}
	for _, aspect := range Aspects {
		for _, action := range Actions {
			if n := counts[Count{Aspect: aspect, Action: action}]; n > 0 {
				d.Counts = append(d.Counts, Count{aspect, action, n})
			}
		}
	}
}
