package wikitext

import (
	"slices"
	"strings"
)

// fixedTemplates stand for a few characters.
var fixedTemplates = map[string]string{
	"nbsp": " ", "sp": " ", "ndash": "–", "en dash": "–", "mdash": "—", "em dash": "—", "snd": " – ", "spaced ndash": " – ",
	"'": "'", "'s": "'s", "=": "=", "aka": "a.k.a.", "a.k.a.": "a.k.a.",
}

// listTemplates show each unnamed argument as an item.
var listTemplates = []string{
	"hlist", "flatlist", "flat list", "plainlist", "plain list", "ubl", "ubil", "unbulleted list", "bulleted list", "collapsible list",
}

// expand renders the few templates that hold words of the sentence. All others,
// pronunciations and citations among them, show nothing.
func (r *renderer) expand(inside string) {
	if r.depth == 0 && r.template != nil {
		r.template(inside)
	}
	name := templateName(inside)
	switch name {
	case "nowrap", "nobr", "small", "smallcaps", "sc", "sub", "sup", "noitalic", "abbr", "nihongo", "vanchor", "visible anchor":
		r.show(inside, 0, 1, "", 0)
	case "em":
		r.show(inside, 0, 1, "", Italic)
	case "strong":
		r.show(inside, 0, 1, "", Bold)
	case "lang":
		r.show(inside, 1, 2, "", 0)
	case "convert", "cvt":
		r.show(inside, 0, 2, " ", 0)
	case "chem", "chem2":
		r.show(inside, 0, len(inside), "", 0)
	default:
		if slices.Contains(listTemplates, name) {
			r.show(inside, 0, len(inside), r.lineBreak, 0)
		}
		r.write(fixedTemplates[name])
	}
}

// show renders the unnamed arguments from one position up to another.
func (r *renderer) show(inside string, from, to int, separator string, style Style) {
	unnamed := slices.DeleteFunc(arguments(inside)[1:], func(argument string) bool {
		_, _, named := cutName(argument)
		return named
	})
	for i, argument := range unnamed[min(from, len(unnamed)):min(to, len(unnamed))] {
		if i > 0 {
			r.write(separator)
		}
		r.nested(strings.TrimSpace(argument), style)
	}
}

// templateName is in lower case, with spaces for underscores.
func templateName(inside string) string {
	if end := strings.IndexAny(inside, "|<"); end >= 0 {
		inside = inside[:end]
	}
	return strings.ToLower(strings.TrimSpace(strings.ReplaceAll(inside, "_", " ")))
}

// cutName splits an argument at an equals sign that stands before any markup.
func cutName(argument string) (name, value string, named bool) {
	i := strings.IndexAny(argument, "=<[{")
	if i < 0 || argument[i] != '=' {
		return "", argument, false
	}
	return strings.TrimSpace(argument[:i]), argument[i+1:], true
}

// infoboxFields returns the named arguments of a template, if it is an infobox.
func infoboxFields(inside string) []Field {
	name := templateName(inside)
	if !strings.HasPrefix(name, "infobox") && !strings.HasPrefix(name, "chembox") && name != "drugbox" {
		return nil
	}
	var fields []Field
	for _, argument := range arguments(inside)[1:] {
		if name, value, named := cutName(argument); named {
			fields = append(fields, Field{Name: name, wikitext: value})
		}
	}
	return fields
}
