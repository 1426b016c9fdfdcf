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
	for _, prefix := range slices.Sorted(maps.Keys(e.ids)) {
		fmt.Fprintf(w, "#  %s: %s\n", prefix, e.ids[prefix])
	}
	fmt.Fprintf(w, "#  oboInOwl: %q\n", oboInOwlBase)
	fmt.Fprintf(w, "#  %s %q\n#mapping_set_id: urn:healthlex:mappings:%s\n", notation.OwnPrefix, notation.OwnBase, e.name())
	fmt.Fprintf(w, "#license: https://w3id.org/sssom/license/unspecified\n#comment: %s\n%s\n", strconv.Quote(e.rights()), sssomHeader)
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
	for _, m := range c.matches {
		if m.merged || !e.curated {
			all = append(all, mapping{m.code, m.label, "skos:exactMatch", c.id, c.name(), m.merged})
		}
	}
	for _, cui := range c.cited {
		all = append(all, mapping{c.id, c.name(), "skos:closeMatch", cui, "", false})
	}
	for _, x := range c.xrefs {
		all = append(all, mapping{c.id, c.name(), predicate(x.Relation), x.Code, "", false})
	}
	for _, p := range c.parents {
		if byCurators(p.sources) {
			all = append(all, mapping{c.id, c.name(), "skos:broadMatch", p.id, p.name, true})
		}
	}
	for _, t := range c.terms {
		m := mapping{"", t.Text, scopePredicates[t.Scope], c.id, c.name(), byCurators(t.sources)}
		if !t.Hidden && (m.manual || t.Register == graph.Consumer && !e.curated) && !slices.Contains(all, m) {
			all = append(all, m)
		}
	}
	return all
}
