package export

import (
	"bufio"
	"fmt"
	"maps"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/notation"
	"healthlex/graph/release"
)

const oboHeader = `synonymtypedef: abbreviation "abbreviation"
synonymtypedef: layperson "layperson term"
synonymtypedef: professional "professional term"
idspace: UMLS ` + umlsBase + `
idspace: MESH ` + meshBase + `
idspace: healthlex ` + notation.OwnBase + `
idspace: skos http://www.w3.org/2004/02/skos/core#
idspace: dcterms http://purl.org/dc/terms/
idspace: hl ` + notation.PropertyBase + `
`

// unquotedEscapes keep a text from starting a comment or qualifiers.
var unquotedEscapes = strings.NewReplacer(`\`, `\\`, "!", `\!`, "{", `\{`, "}", `\}`, `"`, `\"`)

func (e *Export) writeOBO(w *bufio.Writer, concepts []*concept) {
	e.writeOBOHeader(w)
	for _, c := range concepts {
		list := func(format string, ids []string) {
			for _, id := range ids {
				fmt.Fprintf(w, format, e.ids.obo(id))
			}
		}
		name := c.Terms[0]
		usual := graph.Synonym{Lang: graph.English, Register: graph.Professional, Preferred: true}
		fmt.Fprintf(w, "\n[Term]\nid: %s\nname: %s %s\n", e.ids.obo(c.ID), unquotedEscapes.Replace(name.Text), qualifiers(notation.MarksOf(name.Synonym, usual), name.Sources))
		list("alt_id: %s\n", c.Aliases)
		if c.Definition(graph.Professional) != "" {
			fmt.Fprintf(w, "def: %s []\n", oboQuote(c.Definition(graph.Professional)))
		}
		for _, t := range c.Terms[1:] {
			fmt.Fprintf(w, "synonym: %s\n", oboSynonym(t))
		}
		for _, id := range c.Types {
			fmt.Fprintf(w, "xref: %s%s\n", notation.TypePrefix, id)
		}
		list("xref: %s\n", c.Cited)
		list("property_value: skos:exactMatch %s\n", c.matchCodes())
		for _, x := range c.Mappings {
			if x.Relation == graph.Cited {
				fmt.Fprintf(w, "xref: %s\n", e.ids.obo(x.Code))
			} else {
				fmt.Fprintf(w, "property_value: %s %s\n", predicate(x.Relation), e.ids.obo(x.Code))
			}
		}
		c.eachOwnText(func(property, value string) {
			fmt.Fprintf(w, "property_value: %s %s xsd:string\n", property, oboQuote(value))
		})
		c.eachOwnLink(func(property, id string) { fmt.Fprintf(w, "property_value: %s %s\n", property, e.ids.obo(id)) })
		for _, p := range c.chained {
			about := `{is_inferred="true"}`
			if len(p.Sources) > 0 {
				about = qualifiers("", p.Sources)
			}
			if parent := e.from.Concept(p.ID); parent != nil {
				about += " ! " + parent.Name()
			}
			fmt.Fprintf(w, "is_a: %s %s\n", e.ids.obo(p.ID), about)
		}
	}
	for _, r := range e.retired {
		fmt.Fprintf(w, "\n[Term]\nid: %s\nname: obsolete %s\nis_obsolete: true\n", e.ids.obo(r.ID), unquotedEscapes.Replace(r.Name))
		if r.ReplacedBy != "" {
			fmt.Fprintf(w, "replaced_by: %s\n", e.ids.obo(r.ReplacedBy))
		}
	}
}

// writeOBOHeader states the licence in the remark, so that a load keeps it together with those of the sources.
func (e *Export) writeOBOHeader(w *bufio.Writer) {
	fmt.Fprintf(w, "format-version: 1.4\ndata-version: %s\n%s", e.Version, oboHeader)
	for _, prefix := range slices.Sorted(maps.Keys(e.ids.own)) {
		fmt.Fprintf(w, "idspace: %s %s\n", prefix, e.ids.starts[prefix])
	}
	fmt.Fprintf(w, "remark: %s\nontology: %s\n", unquotedEscapes.Replace(e.rights()), e.name())
	state := func(property, text string) {
		if text != "" {
			fmt.Fprintf(w, "property_value: dcterms:%s %s xsd:string\n", property, oboQuote(text))
		}
	}
	state("title", e.title())
	state("identifier", e.from.Info.BaseIRI)
	state("issued", e.issued())
}

// oboSynonym says in marks what the synonym's one type cannot.
func oboSynonym(t release.Term) string {
	said, kind := graph.Synonym{Lang: graph.English, Register: t.Register, Scope: t.Scope}, ""
	switch {
	case t.Register == graph.Consumer:
		kind = "layperson "
	case t.Register == graph.Professional:
		kind = "professional "
	case t.Abbreviation:
		kind, said.Abbreviation = "abbreviation ", true
	}
	return fmt.Sprintf("%s %s %s[] %s", oboQuote(t.Text), strings.ToUpper(t.Scope.String()), kind, qualifiers(notation.MarksOf(t.Synonym, said), t.Sources))
}

// oboQuote pads a last backslash with a space, which loading trims: fastobo takes \\" for an escaped quote.
func oboQuote(text string) string {
	if strings.HasSuffix(text, `\`) {
		text += " "
	}
	return quote(text)
}

func qualifiers(marks notation.Marks, sources []string) string {
	all := `source="` + strings.Join(each(sources, unquotedEscapes.Replace), `", source="`) + `"`
	if marks != "" {
		all = "marks=" + quote(string(marks)) + ", " + all
	}
	return "{" + all + "}"
}
