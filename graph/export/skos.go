package export

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/notation"
	"healthlex/graph/release"
)

const turtlePrefixes = `@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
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
	scheme := "<" + cmp.Or(e.from.Info.BaseIRI, e.iri("scheme")) + ">"
	fmt.Fprintf(w, "%s@prefix hl: <%s> .\n", turtlePrefixes, notation.PropertyBase)
	fmt.Fprintf(w, "\n%s a skos:ConceptScheme ;\n\tdct:title %s ;\n\towl:versionInfo %s ;\n", scheme, quote(e.title()), quote(e.Version))
	if day := e.issued(); day != "" {
		fmt.Fprintf(w, "\tdct:issued %q^^<http://www.w3.org/2001/XMLSchema#date> ;\n", day)
	}
	fmt.Fprintf(w, "\tdct:rights %s .\n", quote(e.rights()))
	state := func(predicate, object string) { fmt.Fprintf(w, " ;\n\t%s %s", predicate, object) }
	link := func(predicate string, ids ...string) {
		for _, id := range ids {
			state(predicate, "<"+e.ids.iri(id)+">")
		}
	}
	open := func(id string) {
		fmt.Fprintf(w, "\n<%s> a skos:Concept", e.ids.iri(id))
		if state("skos:inScheme", scheme); e.ids.isOwn(id) {
			state("hl:id", quote(id))
		}
	}
	for _, c := range concepts {
		if open(c.ID); !slices.ContainsFunc(c.chained, func(p release.Parent) bool { return e.concept(p.ID) != nil }) {
			state("skos:topConceptOf", scheme)
		}
		stateLabels(c, state)
		for _, d := range c.Definitions {
			if d.Register == graph.Professional {
				state("skos:definition", quote(d.Text)+"@"+d.Lang)
			}
		}
		for _, p := range c.chained {
			link("skos:broader", p.ID)
		}
		c.eachOwnLink(func(property, id string) { link(property, id) })
		link("skos:exactMatch", c.matchCodes()...)
		link("skos:closeMatch", c.Cited...)
		for _, x := range c.Mappings {
			if x.Relation == graph.Cited {
				state(predicate(x.Relation), quote(e.ids.obo(x.Code)))
			} else {
				link(predicate(x.Relation), x.Code)
			}
		}
		c.eachOwnText(func(property, value string) { state(property, quote(value)) })
		for _, id := range c.Types {
			state("<"+notation.TypeProperty+">", "<"+notation.TypeBase+id+">")
		}
		fmt.Fprint(w, " .\n")
	}
	for _, r := range e.retired {
		open(r.ID)
		state("skos:hiddenLabel", quote(r.Name))
		if state("owl:deprecated", "true"); r.ReplacedBy != "" {
			link("dct:isReplacedBy", r.ReplacedBy)
		}
		fmt.Fprint(w, " .\n")
	}
}

// labelKinds are best first. SKOS lets a text be only one of them.
var labelKinds = []string{"prefLabel", "altLabel", "hiddenLabel"}

func stateLabels(c *concept, state func(predicate, object string)) {
	literals, kinds := make([]string, len(c.Terms)), map[string]int{}
	for i, t := range c.Terms {
		literals[i] = quote(t.Text) + "@" + t.Lang
		kind := slices.Index([]bool{t.IsName, !t.Hidden, true}, true)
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
	for i, t := range c.Terms {
		marks := t.Register.String() + " " + string(notation.MarksOf(t.Synonym, graph.Synonym{Lang: t.Lang, Register: t.Register}))
		state("xl:"+labelKinds[kinds[literals[i]]], fmt.Sprintf("[ a xl:Label ; xl:literalForm %s ; hl:marks %s ; dc:source %s ]",
			literals[i], quote(strings.TrimSpace(marks)), strings.Join(each(t.Sources, quote), ", ")))
	}
}
