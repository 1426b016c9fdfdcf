package export

import (
	"bufio"
	"fmt"
	"strings"

	"healthlex/graph"
	"healthlex/graph/notation"
)

const oboHeader = `format-version: 1.4
synonymtypedef: abbreviation "abbreviation"
synonymtypedef: layperson "layperson term"
synonymtypedef: professional "professional term"
idspace: UMLS ` + umlsBase + `
idspace: MESH ` + meshBase + `
idspace: healthlex ` + notation.OwnBase + `
idspace: skos http://www.w3.org/2004/02/skos/core#
idspace: hl ` + notation.PropertyBase + `
`

// unquotedEscapes keep a text from starting a comment or qualifiers.
var unquotedEscapes = strings.NewReplacer(`\`, `\\`, "!", `\!`, "{", `\{`, "}", `\}`, `"`, `\"`)

func (e *Export) writeOBO(w *bufio.Writer, concepts []*concept) {
	fmt.Fprintf(w, "%sremark: %s\nontology: %s\n", oboHeader, unquotedEscapes.Replace(e.rights()), e.name())
	for _, c := range concepts {
		list := func(format string, ids []string) {
			for _, id := range ids {
				fmt.Fprintf(w, format, e.ids.obo(id))
			}
		}
		name := c.terms[0]
		usual := graph.Synonym{Lang: graph.English, Register: graph.Professional, Preferred: true}
		fmt.Fprintf(w, "\n[Term]\nid: %s\nname: %s %s\n", e.ids.obo(c.id), unquotedEscapes.Replace(name.Text), qualifiers(notation.MarksOf(name.Synonym, usual), name.sources))
		list("alt_id: %s\n", c.aliases)
		if c.definition != "" {
			fmt.Fprintf(w, "def: %s []\n", oboQuote(c.definition))
		}
		for _, t := range c.terms[1:] {
			fmt.Fprintf(w, "synonym: %s\n", oboSynonym(t))
		}
		for _, id := range c.types {
			fmt.Fprintf(w, "xref: %s%s\n", notation.TypePrefix, id)
		}
		list("xref: %s\n", c.cited)
		list("property_value: skos:exactMatch %s\n", c.matchCodes())
		for _, x := range c.xrefs {
			if x.Relation == graph.Cited {
				fmt.Fprintf(w, "xref: %s\n", e.ids.obo(x.Code))
			} else {
				fmt.Fprintf(w, "property_value: %s %s\n", predicate(x.Relation), e.ids.obo(x.Code))
			}
		}
		c.eachOwnProperty(func(property, value string) {
			fmt.Fprintf(w, "property_value: %s %s xsd:string\n", property, oboQuote(value))
		})
		for _, p := range c.parents {
			fmt.Fprintf(w, "is_a: %s %s ! %s\n", e.ids.obo(p.id), qualifiers("", p.sources), p.name)
		}
	}
}

// oboSynonym says in marks what the synonym's one type cannot.
func oboSynonym(t term) string {
	said, kind := graph.Synonym{Lang: graph.English, Register: t.Register, Scope: t.Scope}, ""
	switch {
	case t.Register == graph.Consumer:
		kind = "layperson "
	case t.Register == graph.Professional:
		kind = "professional "
	case t.Abbreviation:
		kind, said.Abbreviation = "abbreviation ", true
	}
	return fmt.Sprintf("%s %s %s[] %s", oboQuote(t.Text), strings.ToUpper(t.Scope.String()), kind, qualifiers(notation.MarksOf(t.Synonym, said), t.sources))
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
