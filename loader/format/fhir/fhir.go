// Package fhir reads CodeSystem resources of FHIR STU3 to R5, in JSON or XML,
// alone or in a Bundle.
package fhir

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/notation"
	"healthlex/internal/input"
	"healthlex/loader/format/ontology"
)

var (
	// The keys of JSON may be sorted, which puts resourceType after the concepts.
	resourceStart = regexp.MustCompile(`^\s*\{(?s:.*?)("resourceType"\s*:\s*"(CodeSystem|Bundle|ValueSet|ConceptMap)"|"concept"\s*:\s*\[\s*\{\s*"code")` +
		`|^\s*((<\?[^>]*>|<!--(?s:.*?)-->)\s*)*<[A-Z]\w+\s[^>]*"http://hl7.org/fhir"`)
	otherResource = regexp.MustCompile(`^[^{<]*(\{\s*"resourceType"\s*:\s*"|(<[?!][^>]*>\s*)*<)(CodeSystem|Bundle)?`)
)

// IsResource reports whether a file starts as one of FHIR's terminology resources does.
func IsResource(head []byte) bool { return resourceStart.Match(head) }

// IsOtherResource reports whether a resource is known by its start to hold no code system.
func IsOtherResource(head []byte) bool {
	m := otherResource.FindSubmatch(head)
	return m != nil && (m[3] == nil || !bytes.Contains(head, []byte("CodeSystem")))
}

// Read returns the active concepts that have a name in one of langs, and what it left out.
func Read(r io.Reader, langs []string) (*graph.Facts, graph.Skips, error) {
	text := bufio.NewReader(input.Text(r))
	head, err := input.Peek(text, 512)
	if err != nil {
		return nil, nil, err
	}
	parse := readJSON
	if bytes.HasPrefix(bytes.TrimSpace(head), []byte("<")) {
		parse = readXML
	}
	root, err := parse(text)
	if err != nil {
		return nil, nil, err
	}
	systems := slices.DeleteFunc(codeSystems(root), func(e element) bool { return e.get("url") == notation.TermUses })
	if len(systems) == 0 {
		return nil, nil, fmt.Errorf("found the FHIR resource %q, want a CodeSystem or a Bundle that holds one", input.Excerpt(root.name))
	}
	o, skips := &ontology.Ontology{Langs: langs}, graph.Skips{}
	if only := systems[0]; len(systems) == 1 {
		o.Title, o.Version, o.Supplement = cmp.Or(only.get("title"), only.get("name")), only.get("version"), only.get("content") == "supplement"
	}
	var copyrights []string
	for _, e := range systems {
		switch content := e.get("content"); {
		case content == "not-present":
			skips["code systems whose concepts are not in the file"]++
		case content == "supplement" && !o.Supplement:
			skips["supplements, which must be loaded by themselves"]++
		default:
			newSystem(o, e, skips).addAll(e)
			copyrights = append(copyrights, e.get("copyright"))
		}
	}
	slices.Sort(copyrights)
	o.Licence = strings.Join(slices.Compact(copyrights), " ")
	return o.Facts(graph.FormatFHIR, skips), skips, nil
}

func codeSystems(e element) (systems []element) {
	if e.name == "CodeSystem" || e.get("resourceType") == "CodeSystem" {
		return []element{e}
	}
	for _, child := range e.children {
		if child.name == "entry" || child.name == "resource" || child.name == "CodeSystem" {
			systems = append(systems, codeSystems(child)...)
		}
	}
	return systems
}

// system adds the concepts of one code system to an ontology.
type system struct {
	*ontology.Ontology
	url, language string
	// isA is false where the hierarchy groups its concepts, or lists their parts.
	isA bool
	// exported is true of a system that healthlex wrote, whose properties say what FHIR has no place for.
	exported bool
	// properties gives the standard name of a property that the system declares under another.
	properties map[string]string
	// parents holds the edges that are stated at the parent.
	parents map[string][]string
	skips   graph.Skips
}

func newSystem(o *ontology.Ontology, e element, skips graph.Skips) *system {
	meaning := e.get("hierarchyMeaning")
	s := &system{
		Ontology: o, language: e.get("language"), isA: meaning != "grouped-by" && meaning != "part-of",
		properties: map[string]string{}, parents: map[string][]string{}, skips: skips,
	}
	s.url, _, _ = strings.Cut(cmp.Or(e.get("supplements"), e.get("url")), "|")
	for p := range e.all("property") {
		s.properties[p.get("code")], _ = strings.CutPrefix(p.get("uri"), "http://hl7.org/fhir/concept-properties#")
		s.exported = s.exported || strings.HasPrefix(p.get("uri"), notation.PropertyBase)
	}
	return s
}

var curie = regexp.MustCompile(`^[A-Za-z][\w.]*:\S+$`)

// code is a CURIE or CUI where the system is well known or uses those, and else url#code.
func (s *system) code(local string) string {
	if token := s.url + "|" + local; !s.exported && notation.Code(token) != token {
		return notation.Code(token)
	}
	standsAlone := curie.MatchString(local) || graph.IsCUI(local)
	if s.url == "" || s.exported || standsAlone && (strings.Contains(s.url, notation.OBOBase) || strings.HasPrefix(s.url, "urn:healthlex:")) {
		return notation.Code(local)
	}
	return s.url + "#" + local
}
