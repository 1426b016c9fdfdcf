package graph

import (
	"maps"
	"slices"

	"healthlex/internal/english"
)

// Format is the kind of file that a source was read from, as --format spells it.
type Format string

// The formats.
const (
	FormatRRF           Format = "rrf"
	FormatCHV           Format = "chv"
	FormatOBO           Format = "obo"
	FormatOBOGraphs     Format = "obographs"
	FormatOWL           Format = "owl"
	FormatFHIR          Format = "fhir"
	FormatBabelon       Format = "babelon"
	FormatSKOS          Format = "skos"
	FormatSSSOM         Format = "sssom"
	FormatMeSH          Format = "mesh"
	FormatMedlinePlus   Format = "medlineplus"
	FormatRxNorm        Format = "rxnorm"
	FormatSNOMED        Format = "snomed"
	FormatICD10CM       Format = "icd10cm"
	FormatOMOP          Format = "omop"
	FormatBioPortal     Format = "bioportal"
	FormatMedCAT        Format = "medcat"
	FormatTable         Format = "table"
	FormatMedQuAD       Format = "medquad"
	FormatQuestions     Format = "questions"
	FormatStackExchange Format = "stackexchange"
	FormatForum         Format = "forum"
)

// Source describes one loaded file, folder or archive.
type Source struct {
	Name   string
	Format Format
	// Title, Version and Licence are as the file states them, or empty.
	Title, Version, Licence string
	// Origin is the absolute path or the address that it was read from.
	Origin string
	// Restricted marks content that the UMLS licence restricts beyond level 0.
	Restricted bool
	// Supplement marks a source, such as a translation, whose classes only add to
	// other sources' classes of the same code, and are no concepts by themselves.
	Supplement bool
}

// Facts is all that one source asserts. Each list is in order of its ids, which are unique.
type Facts struct {
	Source      Source
	Classes     []Class
	Mappings    []Mapping
	Exclusions  []Exclusion
	Questions   []Question
	Answers     []Answer
	Users       []User
	Friendships []Friendship
}

// IsForum reports whether the source has users, whatever its format.
func (f *Facts) IsForum() bool { return len(f.Users) > 0 }

// Skips counts what a reader left out or doubted, by reason. A reason reads
// well after a number: "obsolete classes".
type Skips map[string]int

// Phrases words each reason with its number, in order.
func (s Skips) Phrases() (phrases []string) {
	for _, reason := range slices.Sorted(maps.Keys(s)) {
		if s[reason] == 1 { // a reason has no singular
			phrases = append(phrases, reason+" (just one)")
		} else {
			phrases = append(phrases, english.Thousands(s[reason])+" "+reason)
		}
	}
	return phrases
}
