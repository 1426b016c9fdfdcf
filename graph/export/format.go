package export

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"healthlex/internal/sheet"
)

// Format is a kind of export.
type Format string

// The formats.
const (
	SKOS   Format = "skos"
	OBO    Format = "obo"
	FHIR   Format = "fhir"
	SSSOM  Format = "sssom"
	CHV    Format = "chv"
	Solr   Format = "solr"
	Newick Format = "newick"
	// Credits is the version and the licences alone.
	Credits Format = "credits"

	CSV  = Format(sheet.CSV)
	TSV  = Format(sheet.TSV)
	XLSX = Format(sheet.XLSX)
)

// Formats lists the formats. ParseFormat also takes "table".
var Formats = []Format{SKOS, OBO, FHIR, SSSOM, CHV, Solr, CSV, TSV, XLSX, Credits, Newick}

type fileKind struct{ title, ending, mediaType string }

const plainText = "text/plain; charset=utf-8"

var fileKinds = map[Format]fileKind{
	SKOS:    {"SKOS, in Turtle", ".ttl", "text/turtle; charset=utf-8"},
	OBO:     {"OBO 1.4", ".obo", plainText},
	FHIR:    {"FHIR R4 bundle", ".fhir.json", "application/fhir+json"},
	SSSOM:   {"SSSOM mappings", ".sssom.tsv", "text/tab-separated-values; charset=utf-8"},
	CHV:     {"Consumer Health Vocabulary flat file", ".chv.tsv", "text/tab-separated-values; charset=utf-8"},
	Solr:    {"Solr and Elasticsearch synonyms", ".synonyms.txt", plainText},
	CSV:     {"Table, as CSV", ".csv", "text/csv; charset=utf-8"},
	TSV:     {"Table, as TSV", ".tsv", "text/tab-separated-values; charset=utf-8"},
	XLSX:    {"Table, as an Excel workbook", ".xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"},
	Credits: {"Version and licences, to pass on with a table", ".credits.txt", plainText},
}

func (f Format) kind() fileKind { return fileKinds[f] }

// Title says what a vocabulary in this format is. It is empty where the format holds none.
func (f Format) Title() string { return f.kind().title }

// MediaType is that of a vocabulary in this format.
func (f Format) MediaType() string { return f.kind().mediaType }

var formatByExtension = map[string]Format{
	".ttl": SKOS, ".obo": OBO, ".csv": CSV, ".tsv": TSV, ".xlsx": XLSX, ".nwk": Newick, ".newick": Newick,
}

// ParseFormat reads a format's name. The path, which may be empty, tells the
// format where there is no name, and the kind of a "table", which is CSV otherwise.
func ParseFormat(name, path string) (Format, error) {
	path = strings.ToLower(path)
	format, implied := Format(strings.ToLower(name)), formatByExtension[filepath.Ext(path)]
	switch {
	case format == "" && strings.HasSuffix(path, ".sssom.tsv"):
		return SSSOM, nil
	case format == "" && strings.HasSuffix(path, ".fhir.json"):
		return FHIR, nil
	case format == "" && implied != "", format == "table" && implied.isTable():
		return implied, nil
	case format == "table":
		return CSV, nil
	case format == "":
		return "", fmt.Errorf("no format is given: want --format with table or one of %v, or an --output whose ending tells it", Formats)
	case !slices.Contains(Formats, format):
		return "", fmt.Errorf("found format %q, want --format with table or one of %v", name, Formats)
	}
	return format, nil
}

func (f Format) isTable() bool { return f == CSV || f == TSV || f == XLSX }

// HoldsCredits reports whether a vocabulary in this format states its sources' licences.
func (f Format) HoldsCredits() bool { return !f.isTable() && f != CHV }
