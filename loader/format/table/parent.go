package table

import (
	"maps"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/notation"
	"healthlex/internal/input"
	"healthlex/internal/sheet"
)

// unchainedColumns hold what an export cannot state as a parent.
var unchainedColumns = map[string]string{"unchained parents": graph.UnchainedParent, "other ancestors": graph.RemoteAncestor}

// resolveParents turns each parent into a code: a row's id, else the one row
// with that term, else a CUI or prefixed code that another source may hold.
func (r *reader) resolveParents() error {
	if !slices.ContainsFunc(r.classes, func(c graph.Class) bool { return len(c.Parents) > 0 }) {
		return nil
	}
	f := finder{classes: r.classes, codes: make(map[string]bool, len(r.classes))}
	for _, c := range r.classes {
		f.codes[c.Code] = true
	}
	var unknown []string
	for i, c := range r.classes {
		if !slices.ContainsFunc(c.Parents, func(parent string) bool { return !f.codes[parent] }) {
			continue
		}
		var codes []string
		for _, parent := range c.Parents {
			switch found := f.findAll(parent); {
			case found == nil:
				unknown = append(unknown, parent)
			case slices.Contains(found, several):
				return input.Errorf(r.rows[i].line, "found the parent %q, a name that several rows have: write its id", input.Excerpt(parent))
			default:
				codes = append(codes, found...)
			}
		}
		r.classes[i].Parents = codes
	}
	countNamed(r.skips, "parents that name no row", unknown)
	return nil
}

// CountUnloadedParents adds to skips the parents of a term table that are codes
// of no loaded source. They stay in its facts, and apply once their source is loaded.
func CountUnloadedParents(facts *graph.Facts, skips graph.Skips, loaded func(code string) bool) {
	if facts.Source.Format != graph.FormatTable {
		return
	}
	var unloaded []string
	for _, c := range facts.Classes {
		for _, parent := range c.Parents {
			_, own := slices.BinarySearchFunc(facts.Classes, parent, func(c graph.Class, code string) int { return strings.Compare(c.Code, code) })
			if !own && !loaded(parent) {
				unloaded = append(unloaded, parent)
			}
		}
	}
	countNamed(skips, "parents that name no row and no loaded code, kept until it is loaded", unloaded)
}

// countNamed names the first few parents, so that they can be found and mended.
func countNamed(skips graph.Skips, reason string, parents []string) {
	if n := len(parents); n > 0 {
		slices.Sort(parents)
		skips[reason+": "+sheet.Quote(slices.Compact(parents))] = n
	}
}

// several stands for the code of a name that more than one class has.
const several = ""

type finder struct {
	classes []graph.Class
	codes   map[string]bool
	// byName is made when the first parent turns out not to be an id.
	byName map[string]string
}

// findAll splits at commas and semicolons only what is no row's id or name, since those may hold them.
func (f *finder) findAll(parent string) []string {
	parts := []string{parent}
	if _, isRow := f.row(parent); !isRow {
		parts = strings.FieldsFunc(parent, isListMark)
	}
	var codes []string
	for _, part := range parts {
		code, isRow := f.row(strings.TrimSpace(part))
		if !isRow && !isForeign(code) {
			return nil
		}
		codes = append(codes, code)
	}
	return codes
}

// row returns the code of the row that text names, or else text as a code.
func (f *finder) row(text string) (code string, found bool) {
	code = notation.Code(text)
	if f.codes[code] {
		return code, true
	}
	if whole := strings.TrimSuffix(code, ".0"); f.codes[whole] {
		return whole, true // exports write a column of numbers with gaps so
	}
	if f.byName == nil {
		f.byName = codesByName(f.classes)
	}
	if named, ok := f.byName[graph.Key(input.Tidy(text))]; ok {
		return named, true
	}
	return code, false
}

// isForeign reports whether a code means anything outside its own table.
func isForeign(code string) bool {
	return graph.IsCUI(code) || strings.Contains(code, ":") && !strings.Contains(code, " ")
}

// codesByName finds a class in any letter case: by its id, else its label, else a synonym.
func codesByName(classes []graph.Class) map[string]string {
	ids, labels, names := map[string]string{}, map[string]string{}, map[string]string{}
	note := func(in map[string]string, name, code string) {
		key := graph.Key(input.Tidy(name))
		if other, ok := in[key]; ok && other != code {
			code = several
		}
		in[key] = code
	}
	for _, c := range classes {
		note(ids, c.Code, c.Code)
		note(labels, c.Label, c.Code)
		for _, s := range c.Synonyms {
			note(names, s.Text, c.Code)
		}
	}
	maps.Copy(names, labels)
	maps.Copy(names, ids)
	return names
}
