package table

import (
	"maps"
	"slices"

	"healthlex/internal/input"
	"healthlex/internal/sheet"
)

// professionalHeaders say by themselves that their terms are professional.
var professionalHeaders = []string{"professional", "professional term", "professional name", "medical term", "clinical term", "technical term", "jargon"}

// looseHeaders are also found in tables of other things, such as questions.
var looseHeaders = []string{"name", "label", "concept"}

var mainColumns = []sheet.Column{
	{Name: "id", Holds: sheet.IDs, Aliases: []string{"code", "concept id", "term id", "identifier"}},
	{Name: "term", Aliases: slices.Concat(professionalHeaders, []string{"terms", "preferred term", "preferred name", "preferred label", "pref label", "concept name"}, looseHeaders)},
	{Name: "lay", Numbered: true, Aliases: []string{"lay term", "lay terms", "lay name", "layperson", "layman", "consumer", "consumer term", "consumer terms", "consumer name", "plain language", "plain english", "patient term", "patient terms", "lay synonyms", "layman term"}},
	{Name: "synonyms", Numbered: true, Aliases: []string{"synonym", "aliases", "alias", "alt label", "alt labels", "other names"}},
	{Name: "parent", Numbered: true, Holds: sheet.IDs, Aliases: []string{"parents", "parent id", "parent ids", "parent code", "parent codes", "parent concept id", "parent concept", "parent term", "parent name", "broader", "broader term", "is a", "subclass of", "superclass"}},
	{Name: "unchained parents", Holds: sheet.Values}, {Name: "other ancestors", Holds: sheet.Values},
	{Name: "type", Holds: sheet.Values, Aliases: []string{"types", "semantic type", "semantic types", "tui", "sty"}},
	{Name: "group", Holds: sheet.Values, Aliases: []string{"semantic group"}},
	{Name: "definition", Holds: sheet.Values, Aliases: []string{"def", "definitions", "description"}},
	{Name: "lay definition", Holds: sheet.Values, Aliases: []string{"consumer definition", "patient definition", "plain definition", "plain language definition", "lay description", "explanation"}},
	{Name: "lang", Holds: sheet.Values, Aliases: []string{"language", "locale", "language code"}},
	{Name: "cui", Holds: sheet.Values, Aliases: []string{"cuis", "umls", "umls cui", "umls id"}},
	{Name: "matches", Holds: sheet.Values, Aliases: []string{"exact matches", "exact match"}},
	{Name: "status", Holds: sheet.Values}, {Name: "active", Holds: sheet.Values, Aliases: []string{"is active", "is current", "enabled", "is enabled", "in use"}},
	{Name: "obsolete", Holds: sheet.Values, Aliases: []string{"is obsolete", "deprecated", "is deprecated", "retired", "inactive", "deleted", "is deleted", "is retired", "archived", "is archived"}},
	{Name: "term type", Holds: sheet.Values, Aliases: []string{"tty", "name type", "label type"}},
	{Name: "replaced by", Holds: sheet.IDs},
	// These describe a row's term. An export has them all.
	{Name: "register", Holds: sheet.Values}, {Name: "scope", Holds: sheet.Values}, {Name: "preferred", Holds: sheet.Values, Aliases: []string{"is preferred"}},
	{Name: "abbreviation", Holds: sheet.Values, Aliases: []string{"abbreviations", "acronym"}}, {Name: "hidden", Holds: sheet.Values},
}

// Columns are the columns of a term table.
var Columns = slices.Concat(mainColumns, xrefColumns(), systemColumns())

// Evident reports whether s has a header that only a term table would have.
func Evident(s *sheet.Sheet) bool {
	return s.Bind(Columns...) == nil && (s.Has("lay") || s.Has("term") && !s.Named("term", looseHeaders...))
}

// bind finds the table's columns. Where none is headed as the id and just one
// looks like it, it takes that one and returns its header.
func bind(s *sheet.Sheet, headers map[string]string) (likelyID string, err error) {
	columns := Columns
	if err := bindTo(s, columns, headers); err != nil || s.Has("id") || s.Has("cui") {
		return "", err
	}
	if !hasRowPerClass(s) { // a system's codes may then be all that holds a class's rows together
		columns = slices.DeleteFunc(slices.Clone(columns), func(c sheet.Column) bool { return isSystem(c.Name) && headers[c.Name] == "" })
		if err := bindTo(s, columns, headers); err != nil {
			return "", err
		}
	}
	likely := slices.DeleteFunc(s.Unread(), func(column sheet.Unread) bool {
		return !headedAsID(column) || hasRowPerClass(s) && isClassification(column)
	})
	if len(likely) != 1 {
		return "", nil
	}
	withID := map[string]string{"id": likely[0].Header}
	maps.Copy(withID, headers)
	return likely[0].Header, bindTo(s, columns, withID)
}

func bindTo(s *sheet.Sheet, columns []sheet.Column, headers map[string]string) error {
	columns, err := sheet.Rename(columns, headers)
	if err != nil {
		return err
	}
	err = s.Bind(columns...)
	if cells, line := s.Header(); len(headers) == 0 && line > 0 || err == nil {
		if !s.Has("term") && !s.Has("lay") {
			return input.Errorf(line, `found the columns %s, want one named "term" or "lay" (or "subject" or "body" for questions): choose one with --column term=HEADER, or --column term=#1 where there is no header`, sheet.Quote(cells))
		}
	}
	return err
}

// hasRowPerClass reports whether a row has room for all the names of a class.
func hasRowPerClass(s *sheet.Sheet) bool { return s.Has("term") && s.Has("lay") || s.Has("synonyms") }
