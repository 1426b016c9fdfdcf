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
	SSSOM  Format = "sssom"
	CHV    Format = "chv"
	Solr   Format = "solr"
	Newick Format = "newick"

	CSV  = Format(sheet.CSV)
	TSV  = Format(sheet.TSV)
	XLSX = Format(sheet.XLSX)
)

// Formats lists the formats. ParseFormat also takes "table".
var Formats = []Format{SKOS, OBO, SSSOM, CHV, Solr, CSV, TSV, XLSX, Newick}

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
