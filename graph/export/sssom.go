package export

import (
	"bufio"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"healthlex/graph"
	"healthlex/graph/notation"
	"healthlex/graph/release"
)

const sssomHeader = "subject_id\tsubject_label\tsubject_type\tpredicate_id\tobject_id\tobject_label\tmapping_justification"

// scopePredicates relate a term to its concept: a broad term has a narrower match.
var scopePredicates = [...]string{
	graph.Exact: "skos:exactMatch", graph.Broad: "skos:narrowMatch", graph.Narrow: "skos:broadMatch", graph.Related: "skos:relatedMatch",
}

// mapping has no subject where it maps a plain text.
type mapping struct {
	subject, subjectLabel, predicate, object, objectLabel string
	manual                                                bool
}

func (e *Export) writeSSSOM(w *bufio.Writer, concepts []*concept) (written int) {
	fmt.Fprintln(w, "#curie_map:")
	for _, prefix := range slices.Sorted(maps.Keys(e.ids.starts)) {
		fmt.Fprintf(w, "#  %s: %s\n", prefix, e.ids.starts[prefix])
	}
	fmt.Fprintf(w, "#  oboInOwl: %q\n", oboInOwlBase)
	fmt.Fprintf(w, "#  %s %q\n#mapping_set_id: %s\n", notation.OwnPrefix, notation.OwnBase, e.iri("mappings"))
	fmt.Fprintf(w, "#mapping_set_title: %q\n#mapping_set_version: %q\n", e.title(), e.Version)
	licence := e.from.Info.Licence
	if !plainIRI.MatchString(licence) { // SSSOM takes only an address
		licence = "https://w3id.org/sssom/license/unspecified"
	}
	fmt.Fprintf(w, "#license: %s\n#comment: %s\n%s\n", licence, strconv.Quote(e.rights()), sssomHeader)
	for _, c := range concepts {
		mappings := e.mappings(c)
		for _, m := range mappings {
			subject, subjectType, justification := "", "rdfs literal", "semapv:UnspecifiedMatching"
			if m.subject != "" {
				subject, subjectType = e.ids.curie(m.subject), ""
			}
			if m.manual {
				justification = "semapv:ManualMappingCuration"
			}
			cells := []string{subject, m.subjectLabel, subjectType, m.predicate, e.ids.curie(m.object), m.objectLabel, justification}
			fmt.Fprintln(w, strings.Join(each(cells, quoteCell), "\t"))
		}
		written += min(len(mappings), 1)
	}
	return written
}

func quoteCell(text string) string {
	if strings.Contains(text, `"`) {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}

// mappings are a concept's codes, cited CUIs and xrefs, its lay terms, and curators' terms and parents.
func (e *Export) mappings(c *concept) []mapping {
	var all []mapping
	for _, m := range c.matches() {
		if m.Merged || !e.Curated {
			all = append(all, mapping{m.Code, m.Label, "skos:exactMatch", c.ID, c.Name(), m.Merged})
		}
	}
	for _, cui := range c.Cited {
		all = append(all, mapping{c.ID, c.Name(), "skos:closeMatch", cui, "", false})
	}
	for _, x := range c.Mappings {
		all = append(all, mapping{c.ID, c.Name(), predicate(x.Relation), x.Code, "", x.Curated})
	}
	for _, p := range c.Parents {
		if release.ByCurators(p.Sources) {
			m := mapping{c.ID, c.Name(), "skos:broadMatch", p.ID, "", true}
			if parent := e.from.Concept(p.ID); parent != nil {
				m.objectLabel = parent.Name()
			}
			all = append(all, m)
		}
	}
	for _, t := range c.Terms {
		m := mapping{"", t.Text, scopePredicates[t.Scope], c.ID, c.Name(), release.ByCurators(t.Sources)}
		if !t.Hidden && (m.manual || t.Register == graph.Consumer && !e.Curated) && !slices.Contains(all, m) {
			all = append(all, m)
		}
	}
	return all
}
