package export

import (
	"regexp"
	"strings"

	"healthlex/graph"
	"healthlex/graph/notation"
	"healthlex/internal/sheet"
)

const (
	oboBase      = "http://purl.obolibrary.org/obo/"
	umlsBase     = "http://linkedlifedata.com/resource/umls/id/"
	oboInOwlBase = "http://www.geneontology.org/formats/oboInOwl#"
	meshBase     = "http://id.nlm.nih.gov/mesh/"
)

var (
	plainCURIE = regexp.MustCompile(`^[A-Za-z]\w*:[A-Za-z0-9]+([.-][A-Za-z0-9]+)*$`)
	plainIRI   = regexp.MustCompile(`^https?://[\w.-]+/[\w./~-]*(#[\w.-]*)?$`)
)

// speller gives the start of the IRIs for each prefix that has a published one.
// Every spelling is one that notation.Code turns back into the id.
type speller map[string]string

func newSpeller(sources []*graph.Facts) speller {
	s := speller{"UMLS": umlsBase, "MESH": meshBase}
	add := func(prefix string) {
		if s[prefix] == "" {
			s[prefix] = oboBase + prefix + "_"
		}
	}
	// These are known even where they came by way of a table or an earlier export.
	for _, prefix := range []string{"HP", "DOID", "MONDO", "SYMP"} {
		add(prefix)
	}
	// Only the code systems that are in use are declared.
	addresses := notation.Addresses()
	addKnown := func(code string) {
		if prefix, _, _ := strings.Cut(code, ":"); addresses[prefix] != "" {
			s[prefix] = addresses[prefix]
		}
	}
	for _, facts := range sources {
		for _, class := range facts.Classes {
			addKnown(class.Code)
			for _, x := range class.Xrefs {
				addKnown(x.Code)
			}
		}
		for _, m := range facts.Mappings {
			addKnown(m.Subject)
			addKnown(m.Object)
		}
		if format := facts.Source.Format; format == graph.FormatOBO || format == graph.FormatOBOGraphs || format == graph.FormatOWL {
			for _, class := range facts.Classes {
				if prefix, local, _ := strings.Cut(class.Code, ":"); local != "" && strings.Trim(local, "0123456789") == "" && plainCURIE.MatchString(class.Code) {
					add(prefix)
				}
			}
		}
	}
	return s
}

// curie spells an id with a prefix that s knows, or with healthlex's own.
func (s speller) curie(id string) string {
	if graph.IsCUI(id) {
		return "UMLS:" + id
	}
	if prefix, local, _ := strings.Cut(id, ":"); s[prefix] != "" && plainCURIE.MatchString(id) && notation.Code(s[prefix]+local) == id {
		return id
	}
	return notation.Wrap(id)
}

func (s speller) iri(id string) string {
	if plainIRI.MatchString(id) && notation.Code(id) == id {
		return id
	}
	prefix, local, _ := strings.Cut(s.curie(id), ":")
	if prefix+":" == notation.OwnPrefix {
		return notation.OwnBase + local
	}
	return s[prefix] + local
}

// obo keeps any plain CURIE or IRI, since OBO needs no prefix declared.
func (s speller) obo(id string) string {
	if plainID(id) == id {
		return id
	}
	return s.curie(id)
}

// plainID keeps a plain CURIE or IRI, and wraps any other id.
func plainID(id string) string {
	if (plainCURIE.MatchString(id) || plainIRI.MatchString(id)) && notation.Code(id) == id {
		return id
	}
	return notation.Wrap(id)
}

// cellID keeps any id that can stand in a list within a cell, and is not taken for an empty one.
func cellID(id string) string {
	if strings.ContainsAny(id, `|\`) || sheet.IsNull(id) || notation.Code(id) != id {
		return notation.Wrap(id)
	}
	return id
}
