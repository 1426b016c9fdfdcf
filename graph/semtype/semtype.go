// Package semtype names the UMLS semantic types and their groups.
package semtype

import (
	"fmt"
	"strings"
)

// Type is a semantic type, such as T047, Disease or Syndrome.
type Type struct {
	ID, Name string
	Group    Group
}

// Group is a semantic group, such as DISO, Disorders.
type Group struct {
	ID, Name string
}

var typeByKey, groupByKey = index()

func index() (types map[string]Type, byKey map[string]Group) {
	types, byKey = map[string]Type{}, map[string]Group{}
	for _, g := range groups {
		group := Group{g.id, g.name}
		byKey[key(g.id)], byKey[key(g.name)] = group, group
		for id, name := range g.types {
			t := Type{id, name, group}
			// The id as spelt lets the commonest look-up skip key.
			types[id], types[key(id)], types[key(name)] = t, t, t
		}
	}
	return types, byKey
}

func key(text string) string {
	return strings.ReplaceAll(strings.ToLower(strings.TrimSpace(text)), "&", "and")
}

// Find returns the type with this id or name, in any case.
func Find(idOrName string) (Type, bool) {
	if t, ok := typeByKey[idOrName]; ok {
		return t, true
	}
	t, ok := typeByKey[key(idOrName)]
	return t, ok
}

// FindGroup returns the group with this id or name, in any case.
func FindGroup(idOrName string) (Group, bool) {
	g, ok := groupByKey[key(idOrName)]
	return g, ok
}

// ParseGroup is FindGroup for what a user typed: its error lists the groups.
func ParseGroup(idOrName string) (Group, error) {
	if g, ok := FindGroup(idOrName); ok {
		return g, nil
	}
	var known []string
	for _, g := range groups {
		known = append(known, fmt.Sprintf("%s (%s)", g.id, g.name))
	}
	return Group{}, fmt.Errorf("found the semantic group %q, want one of %s", idOrName, strings.Join(known, ", "))
}

// Groups returns the groups by id.
func Groups() []Group {
	all := make([]Group, len(groups))
	for i, g := range groups {
		all[i] = Group{g.id, g.name}
	}
	return all
}
