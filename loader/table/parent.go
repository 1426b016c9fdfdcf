package table

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/loader/input"
	"healthlex/loader/ontology"
)

// foreignCode is the form of a parent that another source may hold.
var foreignCode = regexp.MustCompile(`^\S*[\d:]\S*$`)

// resolveParents turns each parent into a code: a row's id, else the one row
// with that term, else an id of another source.
func resolveParents(classes []graph.Class, skips graph.Skips) {
	if !slices.ContainsFunc(classes, func(c graph.Class) bool { return len(c.Parents) > 0 }) {
		return
	}
	codes := make(map[string]bool, len(classes))
	for _, c := range classes {
		codes[c.Code] = true
	}
	var byName map[string]string
	for i, c := range classes {
		parents := c.Parents[:0]
		for _, parent := range c.Parents {
			code := ontology.Code(parent)
			if !codes[code] && codes[strings.TrimSuffix(code, ".0")] {
				code = strings.TrimSuffix(code, ".0") // exports write a column of numbers with gaps so
			}
			if codes[code] {
				parents = append(parents, code)
				continue
			}
			if byName == nil {
				byName = codesByName(classes)
			}
			switch named, ok := byName[graph.Key(input.Tidy(parent))]; {
			case ok && named == "":
				skips["parents whose name fits several rows"]++
			case ok || foreignCode.MatchString(code):
				parents = append(parents, cmp.Or(named, code))
			default:
				skips["parents that name no row"]++
			}
		}
		classes[i].Parents = parents
	}
}

// codesByName gives "" for a name of several classes. A label outranks a synonym.
func codesByName(classes []graph.Class) map[string]string {
	labels, names := map[string]string{}, map[string]string{}
	note := func(in map[string]string, name, code string) {
		key := graph.Key(input.Tidy(name))
		if other, ok := in[key]; ok && other != code {
			code = ""
		}
		in[key] = code
	}
	for _, c := range classes {
		note(labels, c.Label, c.Code)
		for _, s := range c.Synonyms {
			note(names, s.Text, c.Code)
		}
	}
	maps.Copy(names, labels)
	return names
}
