package read

import (
	"bytes"
	"cmp"
	"io"
	"os"
	"path/filepath"
	"slices"

	"healthlex/graph"
	"healthlex/internal/input"
	"healthlex/internal/sheet"
	"healthlex/loader/format/babelon"
	"healthlex/loader/format/bioportal"
	"healthlex/loader/format/fhir"
	"healthlex/loader/format/icd10cm"
	"healthlex/loader/format/medcat"
	"healthlex/loader/format/medlineplus"
	"healthlex/loader/format/mesh"
	"healthlex/loader/format/obo"
	"healthlex/loader/format/obographs"
	"healthlex/loader/format/owl"
	"healthlex/loader/format/questions"
	"healthlex/loader/format/snomed"
	"healthlex/loader/format/sssom"
	"healthlex/loader/format/table"
)

// file is a file whose start has been looked at.
type file struct {
	name string
	// alone is true for the file that the user named, which is never passed over.
	alone bool
	head  []byte
	text  io.Reader
	// table is set once the file has been opened as one.
	table *sheet.Sheet
	// sheets are the worksheets that the user chose.
	sheets []string
}

func (f *file) sheet() (s *sheet.Sheet, err error) {
	if f.table != nil {
		return f.table, nil
	}
	if f.table, err = sheet.New(f.text); err != nil {
		return nil, err
	}
	return f.table, f.table.Choose(f.sheets)
}

const otherFiles = "files of other kinds"

func (r *reading) visit(found input.File) (err error) {
	f := &file{name: found.Name(), alone: found.Name() == r.root, text: r.head, sheets: r.Sheets}
	if reason := reasonToPass(found, f.alone); reason != "" {
		r.passed[reason]++
		return nil
	}
	r.head.Reset(input.Text(r.Encoding.Decode(found)))
	if f.head, err = input.Peek(r.head, headBytes); err != nil {
		return err
	}
	format, err := r.format(f)
	switch {
	case err != nil:
		return err
	case format == "":
		r.passed[otherFiles]++
		return nil
	case isSet(format):
		return r.addToSet(format, f)
	}
	facts, skips, err := r.readFile(format, f)
	r.sources = append(r.sources, source{f.name, facts, skips})
	return err
}

func reasonToPass(f input.File, alone bool) string {
	switch {
	case f.Hidden:
		return "hidden files"
	case !alone && (sheet.NamedAsNotes(f.Name()) || snomed.NamedAsExtra(filepath.Base(f.Name()))):
		return "README and licence files"
	}
	return ""
}

// format gives "" for a file of a folder or archive that is not data. One that
// is named like data must be readable, so that nothing is dropped in silence.
func (r *reading) format(f *file) (graph.Format, error) {
	format, ext := detect(f.name, f.head), input.Extension(f.name)
	tabular := sheet.NamedAsTable(f.name)
	if len(f.head) < headBytes && len(bytes.TrimSpace(f.head)) == 0 {
		// UMLS subsets come with empty tables.
		if f.alone || tabular || ext == ".xml" || ext == ".json" || format != "" && format != graph.FormatRRF {
			return "", input.ErrEmpty
		}
		return "", nil
	}
	if format == graph.FormatFHIR && !f.alone && fhir.IsOtherResource(f.head) {
		return "", nil
	}
	if r.Format != "" && (f.alone || !isSet(r.Format) && (format != "" || tabular)) {
		return r.Format, nil
	}
	if format == "" && (f.alone || tabular || ext == ".json" || ext == ".txt") {
		var err error
		if format, err = r.tableFormat(f); err != nil && (f.alone || tabular) {
			return "", err
		}
		if f.alone || tabular {
			format = cmp.Or(format, graph.FormatTable)
		}
	}
	if r.Format != "" && format != r.Format {
		return "", nil
	}
	return format, nil
}

func (r *reading) tableFormat(f *file) (graph.Format, error) {
	if root := xmlRoot(f.head); root != "" {
		return "", input.Errorf(1, "found a document of <%s>, want a vocabulary, questions or a forum in one of the formats %v", root, Formats)
	}
	start := bytes.TrimSpace(f.head)
	if slices.Contains(jsonExtensions, input.Extension(f.name)) && len(start) > 0 && start[0] != '{' && start[0] != '[' {
		return "", input.Errorf(1, "found %q, want JSON from the first line on", input.Excerpt(string(start)))
	}
	s, err := f.sheet()
	if err != nil {
		return "", err
	}
	return r.detectTable(f.name, s), nil
}

// readFile reads a file that is a source of its own.
func (r *reading) readFile(format graph.Format, f *file) (*graph.Facts, graph.Skips, error) {
	switch format {
	case graph.FormatOBO:
		return obo.Read(f.text)
	case graph.FormatOBOGraphs:
		return obographs.Read(f.text)
	case graph.FormatICD10CM:
		return icd10cm.Read(filepath.Base(f.name), f.text)
	case graph.FormatMeSH:
		return mesh.Read(f.text)
	case graph.FormatMedlinePlus:
		return medlineplus.Read(f.text, r.Langs)
	case graph.FormatSKOS, graph.FormatOWL:
		return owl.Read(f.text, r.variants)
	case graph.FormatFHIR:
		return fhir.Read(f.text, r.variants)
	}
	s, err := f.sheet()
	switch {
	case err != nil:
		return nil, nil, err
	case format == graph.FormatSSSOM:
		return readMappings(f.name, s)
	case format == graph.FormatBioPortal:
		return bioportal.Read(s, stem(f.name))
	case format == graph.FormatMedCAT:
		return medcat.Read(s, cmp.Or(r.Langs...), r.Register)
	case format == graph.FormatBabelon:
		return babelon.Read(s, r.variants)
	case format == graph.FormatQuestions:
		return questions.Read(s, r.Columns, r.EmptyID, r.Stored)
	}
	return table.Read(s, table.Options{
		Source: r.name("", f.name), Register: r.Register, Langs: r.Langs, Headers: r.Columns,
		EmptyID: r.EmptyID, RowPerTerm: r.RowPerTerm, Separators: r.Separators,
	})
}

// readMappings also reads x.sssom.yml, if that lies beside x.sssom.tsv.
func readMappings(path string, s *sheet.Sheet) (*graph.Facts, graph.Skips, error) {
	beside := filepath.Join(filepath.Dir(path), stem(path)+".sssom.yml")
	if _, err := os.Stat(beside); err != nil {
		return sssom.Read(s, "")
	}
	metadata, err := os.ReadFile(beside)
	if err != nil {
		return nil, nil, err
	}
	return sssom.Read(s, string(metadata))
}
