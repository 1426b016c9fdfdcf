package read

import (
	"bytes"
	"path/filepath"
	"regexp"
	"strings"

	"healthlex/graph"
	"healthlex/internal/input"
	"healthlex/internal/sheet"
	"healthlex/loader/format/babelon"
	"healthlex/loader/format/chv"
	"healthlex/loader/format/fhir"
	"healthlex/loader/format/forum"
	"healthlex/loader/format/icd10cm"
	"healthlex/loader/format/medlineplus"
	"healthlex/loader/format/medquad"
	"healthlex/loader/format/mesh"
	"healthlex/loader/format/owl"
	"healthlex/loader/format/questions"
	"healthlex/loader/format/rrf"
	"healthlex/loader/format/rxnorm"
	"healthlex/loader/format/snomed"
	"healthlex/loader/format/sssom"
	"healthlex/loader/format/table"
)

// headBytes is how much of a file is looked at to tell its format.
const headBytes = 16 << 10

var (
	xmlStart     = regexp.MustCompile(`^\s*(?:(?:<\?[^>]*>|<!--(?s:.*?)-->|<!DOCTYPE[^>\[]*(?:\[[^\]]*\])?\s*>)\s*)*<([A-Za-z][\w:.-]*)(?:\s|/?>)`)
	medquadFocus = regexp.MustCompile(`(?i)<(focus|doctitle-focus|qapairs)\b`)

	signatures = []struct {
		format graph.Format
		start  *regexp.Regexp
	}{
		{graph.FormatOBOGraphs, regexp.MustCompile(`^\s*\{(?s:.*?)"graphs"\s*:\s*\[`)},
		{graph.FormatOBO, regexp.MustCompile(`^\s*(![^\r\n]*\s+)*(format-version:|ontology: |\[Term\]|\[Typedef\])`)},
		{graph.FormatSKOS, regexp.MustCompile(`^\s*(#[^\r\n]*\s+)*((?i:@?prefix\s+[\w.-]*:|@?base)\s*<|(<[^\s>]*>|_:\S+)\s+(<[^\s>]*>|a\s))`)},
		{graph.FormatICD10CM, icd10cm.Start},
		{graph.FormatRxNorm, regexp.MustCompile(`^\s*\d+\|ENG\|(?:[^|\r\n]*\|){15}`)},
	}
	formatByExtension = map[string]graph.Format{
		".obo": graph.FormatOBO, ".ttl": graph.FormatSKOS, ".nt": graph.FormatSKOS, ".n3": graph.FormatSKOS, ".rdf": graph.FormatSKOS,
		".owl": graph.FormatOWL,
	}
	jsonExtensions = []string{".json", ".jsonl", ".ndjson"}
)

// xmlRoot is the name of the root element, or "" for what is not XML.
func xmlRoot(head []byte) string {
	if m := xmlStart.FindSubmatch(head[:min(len(head), 256)]); m != nil {
		return string(m[1])
	}
	if m := xmlStart.FindSubmatch(head); m != nil {
		return string(m[1])
	}
	return ""
}

// detect tells a format by the file's start, else by its name. It gives "" for
// tables, which their header tells apart, and for what it does not know.
func detect(name string, head []byte) graph.Format {
	switch root := xmlRoot(head); {
	case root == "RDF" || strings.HasSuffix(root, ":RDF"):
		return graph.FormatSKOS // or OWL: their one reader tells which
	case owl.OtherSyntax(head) != "":
		return graph.FormatOWL
	case fhir.IsResource(head):
		return graph.FormatFHIR
	case mesh.IsRoot(root):
		return graph.FormatMeSH
	case medlineplus.IsRoot(root):
		return graph.FormatMedlinePlus
	case root == "posts" || root == "users":
		return graph.FormatStackExchange
	case medquad.IsRoot(root) && (medquadFocus.Match(head[:min(len(head), 1024)]) || !bytes.Contains(head, []byte("</"))):
		return graph.FormatMedQuAD
	}
	if _, ok := rrf.FileNamed(stem(name)); ok && !sheet.NamedAsTable(name) {
		return graph.FormatRRF
	}
	if _, ok := rrf.TableStarting(head); ok {
		return graph.FormatRRF
	}
	if _, ok := rxnorm.TableNamed(stem(name)); ok && !sheet.NamedAsTable(name) {
		return graph.FormatRxNorm
	}
	if snomed.Named(filepath.Base(name)) && input.Extension(name) == ".txt" {
		return graph.FormatSNOMED
	}
	for _, s := range signatures {
		if s.start.Match(head) {
			return s.format
		}
	}
	return formatByExtension[input.Extension(name)]
}

// detectTable tells a table's format by its header and the chosen columns. It
// gives "" for a header that fits none.
func (r *reading) detectTable(name string, s *sheet.Sheet) graph.Format {
	if format := r.detectPublished(s); format != "" {
		return format
	}
	part, inForum := forum.TableNamed(stem(name))
	_, termRolesErr := sheet.Rename(table.Columns, r.Columns)
	switch {
	case inForum && part != forum.Posts:
		return graph.FormatForum
	case s.Bind(sssom.Columns...) == nil:
		return graph.FormatSSSOM
	case s.Bind(babelon.Columns...) == nil:
		return graph.FormatBabelon
	case termRolesErr == nil && (r.Columns["term"] != "" || r.Columns["lay"] != "" || table.Evident(s)):
		return graph.FormatTable
	case chv.Recognises(s):
		return graph.FormatCHV
	}
	asked := questions.Bind(s, questions.Columns, r.Columns) == nil
	answered := asked && s.Has("answer")
	switch {
	case !answered && questions.Bind(s, forum.PostColumns, r.Columns) == nil && (inForum || s.Has("parent") || s.Has("thread") && !questions.AllAsk(s)):
		return graph.FormatForum
	case r.Columns["parent"] != "" && (r.Columns["subject"] != "" || r.Columns["body"] != ""), r.Columns["thread"] != "":
		return graph.FormatForum
	case asked || r.Columns["subject"] != "" || r.Columns["body"] != "":
		return graph.FormatQuestions
	case inForum:
		return graph.FormatForum
	}
	return ""
}
