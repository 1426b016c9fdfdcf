// Package read turns a path into the facts of one or more sources. It knows the
// formats by content or name, hands each file to its reader, and returns facts
// that are canonical: equal for files that say the same in another order or format.
package read

import (
	"bufio"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/semtype"
	"healthlex/internal/input"
	"healthlex/internal/language"
	"healthlex/internal/progress"
	"healthlex/internal/sheet"
	"healthlex/loader/format/questions"
)

// Options are the choices of `healthlex load`. The zero value suits most files.
type Options struct {
	// Source names the source. The path must then hold only one.
	Source string
	// Format overrides what the content and name suggest.
	Format graph.Format
	// Langs are the languages kept of a vocabulary; none keeps all.
	// The first is that of table rows and SKOS labels that name none.
	Langs []string
	// Vocabularies are the vocabularies kept of RRF (its SABs) and OMOP; none keeps all.
	Vocabularies []string
	// Register is that of a table's terms, where their column does not tell.
	Register graph.Register
	// Group is the id or name of the semantic group of classes that have no group or type of their own.
	Group string
	// Encoding is that of text files which state none.
	Encoding input.Encoding
	// Columns gives a table's header for a role, such as "term" or "body".
	Columns map[string]string
	// Sheets are the worksheets to read of a workbook; none reads the one that holds a table.
	Sheets []string
	// EmptyID, RowPerTerm and Separators settle what a table leaves open, as in table.Options.
	EmptyID    sheet.Gap
	RowPerTerm bool
	Separators string
	// Stored, unless nil, says that the posts are to be added to a source, and finds those that it has.
	Stored *questions.Stored
	// Progress is told the bytes read from disk and their total.
	Progress progress.Func
	// variants are Langs as they were given, with any region or script.
	variants []string
}

// Result is one source.
type Result struct {
	Facts *graph.Facts
	Skips graph.Skips
	// Stem reports that the name came from the file's name, not from an
	// ontology's id or Options.Source, so an unrelated file may have it too.
	Stem bool
}

// Formats lists the values of Options.Format.
var Formats = []graph.Format{
	graph.FormatOBO, graph.FormatOBOGraphs, graph.FormatOWL, graph.FormatSKOS, graph.FormatFHIR, graph.FormatBabelon, graph.FormatSSSOM,
	graph.FormatRRF, graph.FormatCHV,
	graph.FormatMeSH, graph.FormatMedlinePlus, graph.FormatRxNorm,
	graph.FormatSNOMED, graph.FormatICD10CM, graph.FormatOMOP, graph.FormatBioPortal, graph.FormatMedCAT,
	graph.FormatTable, graph.FormatQuestions, graph.FormatMedQuAD, graph.FormatStackExchange, graph.FormatForum,
}

// Path reads a file, folder or archive, and returns its sources by name. The
// files of one data set are one source; any other file is a source of its own.
// A fault in any file fails the whole path, naming the file, line and cause.
func Path(ctx context.Context, path string, opts Options) ([]Result, error) {
	opts, err := opts.checked()
	if err != nil {
		return nil, err
	}
	r := &reading{Options: opts, root: filepath.Clean(path), head: bufio.NewReaderSize(nil, headBytes), sets: map[setKey]dataSet{}, passed: graph.Skips{}}
	if err := input.Walk(ctx, r.root, opts.Progress, r.visit); err != nil {
		return nil, err
	}
	if err := r.visitBeside(ctx); err != nil {
		return nil, err
	}
	if err := r.closeSets(); err != nil {
		return nil, err
	}
	return r.results()
}

func (o Options) checked() (Options, error) {
	o.Format = graph.Format(strings.ToLower(string(o.Format)))
	if o.Format != "" && !slices.Contains(Formats, o.Format) {
		return o, fmt.Errorf("found format %q, want one of %v", o.Format, Formats)
	}
	if o.Source != "" {
		if err := CheckName(o.Source); err != nil {
			return o, err
		}
	}
	if o.Group != "" {
		group, err := semtype.ParseGroup(o.Group)
		if err != nil {
			return o, err
		}
		o.Group = group.ID
	}
	o.variants, o.Langs = o.Langs, slices.Clone(o.Langs)
	for i, name := range o.Langs {
		var err error
		if o.Langs[i], err = language.Parse(name); err != nil {
			return o, err
		}
	}
	return o, nil
}

// reading is one call of Path.
type reading struct {
	Options
	root string
	// head buffers the current file, so that its start can be looked at.
	head    *bufio.Reader
	sets    map[setKey]dataSet
	sources []source
	// loneFormat is that of the path, where it is one file of a data set.
	loneFormat graph.Format
	// passed counts the files that are not read.
	passed graph.Skips
}

// source is what a reader gave for the file or folder at place.
type source struct {
	place string
	facts *graph.Facts
	skips graph.Skips
}

func (r *reading) results() ([]Result, error) {
	switch {
	case len(r.sources) == 0:
		return nil, input.Named(r.root, fmt.Errorf("found no vocabulary, questions or forum in it%s", leftOut(r.passed)))
	case len(r.sources) > 1 && r.Source != "":
		return nil, input.Named(r.root, fmt.Errorf("found %d sources, such as %s and %s, but --source names one: load them one by one", len(r.sources), r.sources[0].place, r.sources[1].place))
	}
	var results []Result
	places := map[string]string{}
	for _, s := range r.sources {
		result, err := r.result(s)
		if err != nil {
			return nil, input.Named(s.place, err)
		}
		name := result.Facts.Source.Name
		if other, taken := places[name]; taken {
			return nil, fmt.Errorf("%s and %s would both be the source %q: load them one by one, with --source", other, s.place, name)
		}
		places[name], results = s.place, append(results, result)
	}
	slices.SortFunc(results, func(a, b Result) int { return strings.Compare(a.Facts.Source.Name, b.Facts.Source.Name) })
	maps.Copy(results[0].Skips, r.passed)
	return results, nil
}

func (r *reading) result(s source) (Result, error) {
	origin, err := filepath.Abs(s.place)
	if err != nil {
		return Result{}, err
	}
	ownName := safeName(s.facts.Source.Name)
	s.facts.Source.Name, s.facts.Source.Origin = r.name(ownName, origin), origin
	canonicalize(s.facts, s.skips, r.Stored)
	for i := range s.facts.Classes {
		if class := &s.facts.Classes[i]; class.Group == "" && len(class.SemanticTypes) == 0 {
			class.Group = r.Group
		}
	}
	if f := s.facts; len(f.Classes)+len(f.Mappings)+len(f.Exclusions)+len(f.Questions)+len(f.Answers) == 0 && (r.Stored == nil || len(f.Users) == 0) {
		return Result{}, fmt.Errorf("found the format %s, but nothing in it to load%s", f.Source.Format, leftOut(s.skips))
	}
	return Result{Facts: s.facts, Skips: s.skips, Stem: r.Source == "" && ownName == ""}, nil
}

func leftOut(skips graph.Skips) string {
	if len(skips) == 0 {
		return ""
	}
	return " (left out: " + strings.Join(skips.Phrases(), ", ") + ")"
}
