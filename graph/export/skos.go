package export

import (
	"bufio"
	"fmt"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/notation"
)

const turtlePrefixes = `@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
@prefix dct: <http://purl.org/dc/terms/> .
@prefix dc: <http://purl.org/dc/elements/1.1/> .
@prefix oboInOwl: <` + oboInOwlBase + `> .
`

// quoteEscapes serve Turtle and OBO alike.
var quoteEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\n`, "\t", `\t`)

func quote(text string) string { return `"` + quoteEscapes.Replace(text) + `"` }

// writeSKOS gives each text a plain label, for all tools, and each term a
// SKOS-XL label that holds its register, scope and sources.
func (e *Export) writeSKOS(w *bufio.Writer, concepts []*concept) {
	scheme := "<urn:healthlex:scheme:" + e.name() + ">"
	fmt.Fprintf(w, "%s@prefix hl: <%s> .\n", turtlePrefixes, notation.PropertyBase)
	fmt.Fprintf(w, "\n%s a skos:ConceptScheme ;\n\tdct:title %s ;\n\tdct:rights %s .\n", scheme, quote(e.name()), quote(e.rights()))
	for _, c := range concepts {
		fmt.Fprintf(w, "\n<%s> a skos:Concept", e.ids.iri(c.id))
		state := func(predicate, object string) { fmt.Fprintf(w, " ;\n\t%s %s", predicate, object) }
		link := func(predicate string, ids ...string) {
			for _, id := range ids {
				state(predicate, "<"+e.ids.iri(id)+">")
			}
		}
		if state("skos:inScheme", scheme); len(c.parents) == 0 {
			state("skos:topConceptOf", scheme)
		}
		stateLabels(c, state)
		if c.definition != "" {
			state("skos:definition", quote(c.definition)+"@"+c.terms[0].Lang)
		}
		for _, p := range c.parents {
			link("skos:broader", p.id)
		}
		link("skos:exactMatch", c.matchCodes()...)
		link("skos:closeMatch", c.cited...)
		for _, x := range c.xrefs {
			if x.Relation == graph.Cited {
				state(predicate(x.Relation), quote(e.ids.obo(x.Code)))
			} else {
				link(predicate(x.Relation), x.Code)
			}
		}
		c.eachOwnProperty(func(property, value string) { state(property, quote(value)) })
		for _, id := range c.types {
			state("<"+notation.TypeProperty+">", "<"+notation.TypeBase+id+">")
		}
		fmt.Fprint(w, " .\n")
	}
}

// labelKinds are best first. SKOS lets a text be only one of them.
var labelKinds = []string{"prefLabel", "altLabel", "hiddenLabel"}

func stateLabels(c *concept, state func(predicate, object string)) {
	literals, kinds := make([]string, len(c.terms)), map[string]int{}
	for i, t := range c.terms {
		literals[i] = quote(t.Text) + "@" + t.Lang
		kind := slices.Index([]bool{t.isName, !t.Hidden, true}, true)
		if best, seen := kinds[literals[i]]; !seen || kind < best {
			kinds[literals[i]] = kind
		}
	}
	stated := map[string]bool{}
	for _, literal := range literals {
		if !stated[literal] {
			stated[literal] = true
			state("skos:"+labelKinds[kinds[literal]], literal)
		}
	}
	for i, t := range c.terms {
		marks := t.Register.String() + " " + string(notation.MarksOf(t.Synonym, graph.Synonym{Lang: t.Lang, Register: t.Register}))
		state("xl:"+labelKinds[kinds[literals[i]]], fmt.Sprintf("[ a xl:Label ; xl:literalForm %s ; hl:marks %s ; dc:source %s ]",
			literals[i], quote(strings.TrimSpace(marks)), strings.Join(each(t.sources, quote), ", ")))
	}
}

func each(texts []string, change func(string) string) []string {
	changed := make([]string, len(texts))
	for i, text := range texts {
		changed[i] = change(text)
	}
	return changed
}
