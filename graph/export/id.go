package export

import (
	"regexp"
	"strings"

	"healthlex/graph"
	"healthlex/graph/notation"
	"healthlex/graph/release"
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

// speller knows how the IRIs start for each prefix. Every spelling is one that loading turns back into the id.
type speller struct {
	starts map[string]string
	// own are the prefixes of curators' concepts, which lie under the release's base.
	own map[string]bool
}

func newSpeller(v *release.Vocabulary) speller {
	s := speller{map[string]string{"UMLS": umlsBase, "MESH": meshBase}, map[string]bool{}}
	// These are known even where they came by way of a table or an earlier export.
	for _, prefix := range append([]string{"HP", "DOID", "MONDO", "SYMP"}, v.Ontologies...) {
		if s.starts[prefix] == "" && plainCURIE.MatchString(prefix+":1") {
			s.starts[prefix] = oboBase + prefix + "_"
		}
	}
	// Only the code systems that are in use are declared.
	addresses := notation.Addresses()
	addKnown := func(code string) {
		if prefix, _, _ := strings.Cut(code, ":"); addresses[prefix] != "" {
			s.starts[prefix] = addresses[prefix]
		}
	}
	for i := range v.Concepts {
		c := &v.Concepts[i]
		for _, class := range c.Classes {
			addKnown(class.Code)
			if prefix, _, _ := strings.Cut(class.Code, ":"); prefix != graph.Curators && class.Source == graph.Curators && v.Info.BaseIRI != "" && plainCURIE.MatchString(class.Code) {
				s.starts[prefix], s.own[prefix] = v.Info.BaseIRI+prefix+"_", true
			}
		}
		for _, m := range c.Mappings {
			addKnown(m.Code)
		}
		for _, p := range c.Parents {
			addKnown(p.ID)
		}
	}
	return s
}

// isOwn reports whether an id's IRI is under the release's base, and so does not tell the id.
func (s speller) isOwn(id string) bool {
	prefix, _, _ := strings.Cut(id, ":")
	return s.own[prefix] && plainCURIE.MatchString(id)
}

// curie spells an id with a prefix that s knows, or with healthlex's own.
func (s speller) curie(id string) string {
	if graph.IsCUI(id) {
		return "UMLS:" + id
	}
	if prefix, local, _ := strings.Cut(id, ":"); s.isOwn(id) || s.starts[prefix] != "" && plainCURIE.MatchString(id) && notation.Code(s.starts[prefix]+local) == id {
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
	return s.starts[prefix] + local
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
