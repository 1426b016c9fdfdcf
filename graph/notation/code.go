// Package notation spells ids and synonyms' marks, alike for the files that are read and those that are exported.
package notation

import (
	"regexp"
	"strings"

	"healthlex/graph"
)

// OBOBase starts the address of every OBO Foundry ontology and class, after its scheme.
const OBOBase = "purl.obolibrary.org/obo/"

var oboLocal = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_]*_[^/#_]+$`)

// Code returns the one spelling of an id that the graph uses: a bare CUI for
// UMLS, a CURIE for an OBO address or any spelling of a known code system,
// what Wrap was given, and anything else as it is.
func Code(id string) string {
	if cui, ok := CUI(id); ok {
		return cui
	}
	if code, ok := unwrap(id); ok {
		return code
	}
	scheme, rest, _ := strings.Cut(id, ":")
	if scheme != "http" && scheme != "https" {
		if prefix, known := knownPrefix(scheme); known && rest != "" {
			return systemCode(prefix, rest)
		}
		return id
	}
	address := strings.TrimPrefix(rest, "//")
	if local, ok := strings.CutPrefix(address, OBOBase); ok && oboLocal.MatchString(local) {
		cut := strings.LastIndexByte(local, '_')
		return Code(local[:cut] + ":" + local[cut+1:])
	}
	if code, ok := addressedCode(address); ok {
		return code
	}
	return id
}

// CUI returns the UMLS concept that id names: bare, with a prefix such as
// UMLS: or UMLS_CUI:, or as an address. NCIT:C0000000 and the like are not CUIs.
func CUI(id string) (string, bool) {
	const length = len("C0000000")
	if len(id) < length || id[len(id)-length]|0x20 != 'c' {
		return "", false
	}
	prefix, cui := strings.ToLower(id[:len(id)-length]), strings.ToUpper(id[len(id)-length:])
	switch {
	case !graph.IsCUI(cui):
		return "", false
	case prefix == "", ClaimsCUI(prefix), strings.HasPrefix(prefix, "http") && strings.Contains(prefix, "umls"):
		return cui, true
	}
	return "", false
}

// ClaimsCUI reports whether an id has a prefix of UMLS, whatever follows it.
func ClaimsCUI(id string) bool {
	prefix, _, ok := strings.Cut(id, ":")
	return ok && (strings.EqualFold(prefix, "UMLS") || strings.EqualFold(prefix, "UMLS_CUI") || strings.EqualFold(prefix, "CUI"))
}

var publication = regexp.MustCompile(`^(?i:(pmid|pubmed|pmc|pmcid|doi|isbn(-1[03])?|issn|arxiv|url):|https?://((dx\.)?doi\.org/|pubmed\.|www\.ncbi\.nlm\.nih\.gov/(pubmed|pmc|books)/))`)

// IsPublication reports whether a code names something to read, which is evidence for a meaning and has none.
func IsPublication(code string) bool { return publication.MatchString(code) }

// LocalName is what follows the last "/", "#" or ":" of an IRI or CURIE.
func LocalName(id string) string { return id[strings.LastIndexAny(id, "/#:")+1:] }
