package rrf

import (
	"regexp"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/notation"
)

// citation says that a concept holds a name of a vocabulary's code.
type citation struct {
	code    string
	concept *concept
	// own is true if that is the code's own name, not one of its entry terms.
	own bool
}

// ownNames are the term types (TTY) that vocabularies give to a code's own name.
var ownNames = []string{"PT", "MH", "NM", "FN", "HT", "LN", "SCN", "IN", "PIN", "MIN", "BN", "SCD", "SBD"}

// translation matches the vocabularies that translate another, and share its codes.
var translation = regexp.MustCompile(`^(?:(MSH|MDR)[A-Z]{3}|(SCT)SPA|(LNC)-.*|(MEDLINEPLUS)_SPA)$`)

// prefixOf starts the codes of a vocabulary.
func prefixOf(vocabulary string) string {
	if original := translation.ReplaceAllString(vocabulary, "$1$2$3$4"); original != "LNC" {
		return notation.Prefix(original) + ":"
	}
	return "LOINC:"
}

// cite leaves out the codes that NLM made up for a vocabulary that has none.
func (r *Release) cite(c *concept, v *vocabulary, code, termType string) {
	if code == "" || code == "NOCODE" || strings.HasPrefix(code, "MTHU") || v.name == "SRC" {
		return
	}
	// HPO, GO and HGNC write their own prefix.
	if own, _, prefixed := strings.Cut(code, ":"); prefixed && strings.HasPrefix(v.name, own) {
		code = strings.Clone(code)
	} else {
		code = v.prefix + code
	}
	cited := citation{code, c, slices.Contains(ownNames, termType)}
	if n := len(r.citations); n == 0 || r.citations[n-1] != cited {
		r.citations = append(r.citations, cited)
	}
}

// settleCodes makes each code an xref of the concepts that cite it. UMLS often
// spreads one over several: MeSH's D009369 is on Neoplasms, Cancer and Benign
// Neoplasms. It then means exactly the one that holds its own name.
func (r *Release) settleCodes() {
	slices.SortFunc(r.citations, func(a, b citation) int { return strings.Compare(a.code, b.code) })
	for rest := r.citations; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].code == rest[0].code {
			n++
		}
		meant := meaning(rest[:n])
		for _, cited := range rest[:n] {
			xref := graph.Xref{Code: rest[0].code, Relation: graph.Cited}
			if cited.concept == meant {
				xref.Relation = graph.ExactMatch
			}
			if c := cited.concept; len(c.xrefs) == 0 || c.xrefs[len(c.xrefs)-1] != xref {
				c.xrefs = append(c.xrefs, xref)
			}
		}
		rest = rest[n:]
	}
	r.citations = nil
}

// meaning returns the concept that the citations of one code stand for, or nil if that is unclear.
func meaning(citations []citation) (meant *concept) {
	// A subset may hold a heading's narrower concept without the heading.
	byOwnName := strings.HasPrefix(citations[0].code, notation.MeSH+":") || slices.ContainsFunc(citations, func(c citation) bool { return c.own })
	for _, cited := range citations {
		switch {
		case byOwnName && !cited.own:
		case meant != nil && meant != cited.concept:
			return nil
		default:
			meant = cited.concept
		}
	}
	return meant
}
