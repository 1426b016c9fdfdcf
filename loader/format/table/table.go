// Package table reads term tables: a row for a class, with its names, parents
// and type. Rows that repeat an id give classes that repeat a code.
package table

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"healthlex/graph"
	"healthlex/graph/notation"
	"healthlex/graph/semtype"
	"healthlex/internal/input"
	"healthlex/internal/language"
	"healthlex/internal/sheet"
)

// Options say how to read a table.
type Options struct {
	// Source starts the codes of rows that have no id.
	Source string
	// Register is that of terms whose column does not tell.
	Register graph.Register
	// Langs are the languages to keep. The first is that of rows that name none.
	Langs language.Filter
	// Headers gives the header for a column's name, where it is none of the usual.
	Headers map[string]string
}

// Read returns a class for each row, and what it left out.
func Read(s *sheet.Sheet, opts Options) (*graph.Facts, graph.Skips, error) {
	if err := bind(s, opts.Headers); err != nil {
		return nil, nil, err
	}
	r := reader{Options: opts, termRegister: opts.Register, hasIDs: s.Has("id"), described: s.Has("register"), languages: map[string]string{}, skips: s.Skips()}
	if s.Has("lay") || s.Named("term", professionalHeaders...) {
		r.termRegister = graph.Professional
	}
	if !r.described { // an export has columns that are only for reading
		s.CountUnbound()
	}
	for row, err := range s.Rows() {
		if err == nil {
			err = input.At(row.Line, r.add(row))
		}
		if err != nil {
			return nil, nil, err
		}
	}
	resolveParents(r.classes, r.skips)
	guessLanguages(r.classes)
	return &graph.Facts{Source: graph.Source{Format: graph.FormatTable}, Classes: r.classes, Mappings: r.mappings}, r.skips, nil
}

type reader struct {
	Options
	termRegister      graph.Register
	hasIDs, described bool
	// languages remembers what each spelling parses to.
	languages map[string]string
	classes   []graph.Class
	mappings  []graph.Mapping
	skips     graph.Skips
}

func (r *reader) add(row sheet.Row) error {
	lang, err := r.language(row.Get("lang"))
	if err != nil {
		return err
	}
	if !r.Langs.Keeps(lang) {
		r.skips["rows in other languages"]++
		return nil
	}
	kind := graph.Synonym{Lang: lang, Register: r.termRegister, Preferred: true}
	if r.described {
		row = row.Unescaped()
		if kind, err = describe(kind, row); err != nil {
			return err
		}
	}
	// A line break in this column only wraps a long term.
	terms, lay, synonyms := sheet.Split(row.Get("term")), r.names(row, "lay"), r.names(row, "synonyms")
	names := appendNames(make([]graph.Synonym, 0, len(terms)+len(lay)+len(synonyms)), terms, kind)
	names = appendNames(names, lay, graph.Synonym{Lang: lang, Register: graph.Consumer, Preferred: true})
	class := graph.Class{Code: notation.Code(row.Get("id")), CUIs: r.cuis(row)}
	if !r.hasIDs && len(class.CUIs) == 1 {
		class.Code, class.CUIs = class.CUIs[0], nil
	}
	if len(names) > 0 {
		class.Label = input.Tidy(names[0].Text)
	} else if class.Code == "" {
		r.skips["rows without a term"]++
		return nil
	}
	if class.Code == "" {
		class.Code = r.Source + ":" + graph.Key(class.Label)
	}
	class.Synonyms = appendNames(names, synonyms, graph.Synonym{Lang: lang, Register: r.Register})
	class.Parents, class.Definition, class.SemanticTypes = row.List("parent"), row.Get("definition"), r.types(row)
	r.classes = input.Append(r.classes, class)
	for _, match := range row.List("matches") {
		r.mappings = append(r.mappings, graph.Mapping{Subject: class.Code, Object: notation.Code(match)})
	}
	return nil
}

// names reads an optional column of terms. A dash there is a gap; NA may be one, or sodium.
func (r *reader) names(row sheet.Row, column string) []string {
	names := slices.DeleteFunc(row.List(column), func(name string) bool {
		return sheet.IsNull(name) && !strings.ContainsFunc(name, unicode.IsLetter)
	})
	if slices.ContainsFunc(names, sheet.IsNull) {
		r.skips["cells such as NA or NULL, kept as terms: empty those that mean none"]++
	}
	return names
}

// describe gives a term the register, scope and flags of its row.
func describe(s graph.Synonym, row sheet.Row) (graph.Synonym, error) {
	var errs [5]error
	if name := row.Get("register"); name != "" {
		s.Register, errs[0] = graph.ParseRegister(name)
	}
	if name := row.Get("scope"); name != "" {
		s.Scope, errs[1] = graph.ParseScope(name)
	}
	s.Preferred, errs[2] = row.Bool("preferred")
	s.Abbreviation, errs[3] = row.Bool("abbreviation")
	s.Hidden, errs[4] = row.Bool("hidden")
	return s, cmp.Or(errs[:]...)
}

// language is empty where neither the row nor the options name one.
func (r *reader) language(cell string) (lang string, err error) {
	lang, known := r.languages[cell]
	switch {
	case known:
		return lang, nil
	case cell != "":
		lang, err = language.Parse(cell)
	case len(r.Langs) > 0:
		lang = r.Langs[0]
	}
	r.languages[cell] = lang
	return lang, err
}

// appendNames adds texts as synonyms like kind, of which only the first can be preferred.
func appendNames(names []graph.Synonym, texts []string, kind graph.Synonym) []graph.Synonym {
	for _, kind.Text = range texts {
		names = append(names, kind)
		kind.Preferred = false
	}
	return names
}

func isListMark(c rune) bool { return strings.ContainsRune("|,;\n", c) }

func (r *reader) cuis(row sheet.Row) []string {
	var cuis []string
	for text := range strings.FieldsFuncSeq(row.Get("cui"), isListMark) {
		if cui, ok := notation.CUI(strings.TrimSpace(text)); ok {
			cuis = append(cuis, cui)
		} else {
			r.skips["malformed CUIs"]++
		}
	}
	return cuis
}

// types splits at commas only what is not a type's name, since names hold commas.
func (r *reader) types(row sheet.Row) []string {
	var ids []string
	for _, value := range row.List("type") {
		parts := []string{value}
		if _, ok := semtype.Find(value); !ok {
			parts = strings.FieldsFunc(value, isListMark)
		}
		for _, part := range parts {
			if t, ok := semtype.Find(part); ok {
				ids = append(ids, t.ID)
			} else {
				r.skips["types that are not UMLS semantic types"]++
			}
		}
	}
	return ids
}
