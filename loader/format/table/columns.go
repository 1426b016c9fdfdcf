package table

import (
	"slices"

	"healthlex/internal/input"
	"healthlex/internal/sheet"
)

// professionalHeaders say by themselves that their terms are professional.
var professionalHeaders = []string{"professional", "professional term", "professional name", "medical term", "clinical term", "technical term", "jargon"}

// looseHeaders are also found in tables of other things, such as questions.
var looseHeaders = []string{"name", "label", "concept"}

// Columns are the columns of a term table.
var Columns = []sheet.Column{
	{Name: "id", Holds: sheet.IDs, Aliases: []string{"code", "concept id", "term id", "identifier"}},
	{Name: "term", Aliases: slices.Concat(professionalHeaders, []string{"terms", "preferred term", "preferred name", "preferred label", "pref label", "concept name"}, looseHeaders)},
	{Name: "lay", Numbered: true, Aliases: []string{"lay term", "lay terms", "lay name", "layperson", "layman", "consumer", "consumer term", "consumer terms", "consumer name", "plain language", "plain english", "patient term", "patient terms", "lay synonyms", "layman term"}},
	{Name: "synonyms", Numbered: true, Aliases: []string{"synonym", "aliases", "alias", "alt label", "alt labels", "other names"}},
	{Name: "parent", Numbered: true, Holds: sheet.IDs, Aliases: []string{"parents", "parent id", "parent ids", "parent code", "broader", "is a"}},
	{Name: "type", Holds: sheet.Values, Aliases: []string{"types", "semantic type", "semantic types", "tui", "sty"}},
	{Name: "definition", Holds: sheet.Values, Aliases: []string{"def", "description"}},
	{Name: "lang", Holds: sheet.Values, Aliases: []string{"language", "locale"}},
	{Name: "cui", Holds: sheet.Values, Aliases: []string{"cuis", "umls", "umls cui", "umls id"}},
	{Name: "matches", Holds: sheet.Values, Aliases: []string{"exact matches"}},
	// With a register, each row describes its term in full, as an export does.
	{Name: "register", Holds: sheet.Values}, {Name: "scope", Holds: sheet.Values}, {Name: "preferred", Holds: sheet.Values}, {Name: "abbreviation", Holds: sheet.Values}, {Name: "hidden", Holds: sheet.Values},
}

// Evident reports whether s has a header that only a term table would have.
func Evident(s *sheet.Sheet) bool {
	return s.Bind(Columns...) == nil && (s.Has("lay") || s.Has("term") && !s.Named("term", looseHeaders...))
}

func bind(s *sheet.Sheet, headers map[string]string) error {
	columns, err := sheet.Rename(Columns, headers)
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
