// Package table reads term tables: a row for a class, with its names, parents
// and type. Rows that repeat an id give classes that repeat a code. A table
// that can be read in two ways is refused, with the flag that settles it.
package table

import (
	"cmp"

	"healthlex/graph"
	"healthlex/graph/notation"
	"healthlex/internal/input"
	"healthlex/internal/language"
	"healthlex/internal/sheet"
	"healthlex/loader/format/ontology"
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
	// EmptyID is what a row without an id means.
	EmptyID sheet.Gap
	// RowPerTerm says that rows with one id mean the same, whatever their terms.
	RowPerTerm bool
	// Separators are the characters that separate terms, beside the bar and the line break.
	Separators string
}

// Read returns a class for each row, and what it left out.
func Read(s *sheet.Sheet, opts Options) (*graph.Facts, graph.Skips, error) {
	r, err := newReader(s, opts)
	if err != nil {
		return nil, nil, err
	}
	for row, err := range s.Rows() {
		if err == nil {
			err = input.At(row.Line, r.add(row))
		}
		if err != nil {
			return nil, nil, err
		}
	}
	r.lists.dropNulls(r.classes)
	err = cmp.Or(r.checkUnread(s), r.lists.check(), r.inactive.check())
	if err == nil && !r.RowPerTerm {
		err = r.checkRepeats()
	}
	if err := cmp.Or(err, r.resolveParents()); err != nil {
		return nil, nil, err
	}
	classes := r.withRetired(r.classes)
	guessLanguages(classes)
	return &graph.Facts{Source: graph.Source{Format: graph.FormatTable}, Classes: classes, Mappings: r.mappings}, r.skips, nil
}

type reader struct {
	Options
	shape
	// languages remembers what each spelling parses to.
	languages map[string]string
	lists     lists
	suspects  []suspect
	above     previous
	inactive  inactive
	// continued is true while a row is read that goes on with the one above.
	continued bool

	classes []graph.Class
	// rows says where each of classes came from.
	rows       []origin
	retired    []graph.Class
	successors ontology.Successors
	mappings   []graph.Mapping
	skips      graph.Skips
}

// shape is what the header tells.
type shape struct {
	termRegister graph.Register
	// likelyID is the header of a column that was taken for the ids by its looks.
	likelyID                      string
	hasIDs, hasTerms, rowPerClass bool
	marksPreferred, marksActive   bool
	// exported is true of a table with registers, whose cells may be guarded against spreadsheets.
	exported bool
}

// previous is the last row that did not go on with another.
type previous struct {
	code, label, lang string
	hadID, retired    bool
}

type origin struct {
	line               int
	hasTerm, continued bool
}

func newReader(s *sheet.Sheet, opts Options) (*reader, error) {
	likelyID, err := bind(s, opts.Headers)
	if err != nil {
		return nil, err
	}
	r := &reader{Options: opts, languages: map[string]string{}, lists: lists{separators: opts.Separators, skips: s.Skips()}, successors: ontology.Successors{}, skips: s.Skips()}
	r.shape = shape{
		termRegister: opts.Register, likelyID: likelyID,
		hasIDs: s.Has("id"), hasTerms: s.Has("term"), rowPerClass: hasRowPerClass(s),
		marksPreferred: s.Has("register") || s.Has("preferred"), marksActive: s.Has("active"), exported: s.Has("register"),
	}
	// Without a column of terms, rows that share an id can only list its lay terms.
	r.RowPerTerm = r.RowPerTerm || r.marksPreferred && !r.rowPerClass || !r.hasTerms
	if s.Has("lay") || s.Named("term", professionalHeaders...) {
		r.termRegister = graph.Professional
	}
	if !r.exported { // an export has columns that are only for reading
		s.CountUnread()
	}
	for _, column := range s.Unread() {
		r.suspects = append(r.suspects, suspect{Unread: column})
	}
	return r, nil
}

func (r *reader) add(row sheet.Row) (err error) {
	for i := range r.suspects {
		r.suspects[i].note(row)
	}
	if r.exported {
		row = row.Unescaped()
	}
	class := graph.Class{Code: notation.Code(row.Get("id")), CUIs: r.cuis(row)}
	if !r.hasIDs && len(class.CUIs) == 1 {
		class.Code, class.CUIs = class.CUIs[0], nil
	}
	this, err := r.place(row, class.Code)
	if err != nil {
		return err
	}
	var labels int
	if class.Synonyms, labels, err = r.names(row, this.lang); err != nil {
		return err
	}
	if labels > 0 && !r.continued {
		class.Label = input.Tidy(class.Synonyms[0].Text)
	} else if this.code == "" {
		r.skips["rows without a term"]++
		return nil
	}
	class.Code = cmp.Or(this.code, r.Source+":"+graph.Key(class.Label))
	if this.code, this.label = class.Code, class.Label; !r.continued {
		r.above = this
	}
	switch {
	case !r.Langs.Keeps(this.lang):
		r.skips["rows in other languages"]++
	case this.retired:
		r.retired = append(r.retired, class)
		if successor := row.Get("replaced by"); successor != "" {
			r.successors.Add(class.Code, notation.Code(successor))
		}
	default:
		r.addLive(class, row, this.lang)
	}
	return nil
}

// place gives a row its code, language and status: its own, or those of the row that it goes on with.
func (r *reader) place(row sheet.Row, id string) (this previous, err error) {
	this = previous{code: id, hadID: id != ""}
	if r.continued = false; id == "" {
		if r.continued, err = r.continues(row); err != nil {
			return this, err
		}
	}
	if this.lang, err = r.language(row.Get("lang")); err != nil {
		return this, err
	}
	this.retired, err = r.isRetired(row)
	if r.continued {
		this.code = r.above.code
		if row.Get("lang") == "" {
			this.lang = r.above.lang
		}
		if cmp.Or(row.Get("status"), row.Get("active"), row.Get("obsolete")) == "" {
			this.retired = r.above.retired
		}
	}
	return this, err
}

func (r *reader) addLive(class graph.Class, row sheet.Row, lang string) {
	class.Parents, class.Definition = row.List("parent"), row.Get("definition")
	for column, kind := range unchainedColumns {
		for _, id := range row.List(column) {
			class.Lineages = append(class.Lineages, graph.Lineage{Parent: notation.Code(id), Vocabulary: kind})
		}
	}
	class.SemanticTypes, class.Group = r.types(row), r.group(row)
	if text := row.Get("lay definition"); text != "" {
		class.Definitions = []graph.Definition{{Text: text, Lang: cmp.Or(lang, scriptLanguage(text)), Register: graph.Consumer}}
	}
	r.cite(&class, row)
	r.classes = input.Append(r.classes, class)
	r.rows = input.Append(r.rows, origin{row.Line, row.Get("term") != "" && len(class.Synonyms) > 0 && !isSynonymRow(row), r.continued})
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
