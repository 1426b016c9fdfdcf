// Package mesh reads the Medical Subject Headings in NLM's XML: the descriptors
// (desc2026.xml) and the supplementary concept records (supp2026.xml).
//
// A record groups concepts that indexers need not tell apart. It becomes one
// class, which means what its preferred concept means.
package mesh

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"healthlex/graph"
	"healthlex/internal/input"
)

// Prefix starts the code of a record.
const Prefix = "MESH:"

// Licence is what NLM asks of those who use MeSH. The files do not state it.
const Licence = "Courtesy of the U.S. National Library of Medicine; see its MeSH terms and conditions"

// A recordSet is a kind of file that is read.
type recordSet struct{ record, name, title string }

var recordSets = map[string]recordSet{
	"DescriptorRecordSet":   {"DescriptorRecord", "mesh", "Medical Subject Headings"},
	"SupplementalRecordSet": {"SupplementalRecord", "mesh-supplementary", "Medical Subject Headings: supplementary concept records"},
}

// refusals say why MeSH's other files are not read.
var refusals = map[string]string{
	"QualifierRecordSet":       `MeSH's qualifiers, which are aspects of a heading, such as "therapy", and no concepts`,
	"PharmacologicalActionSet": "MeSH's lists of substances by pharmacological action, which hold no terms",
}

// groups are the semantic groups of the values of SCRClass.
var groups = map[string]string{"1": "CHEM", "2": "PROC", "3": "DISO", "4": "LIVB", "5": "LIVB", "6": "ANAT"}

var (
	recordID = regexp.MustCompile(`^[CD]\d{6,9}$`)
	unii     = regexp.MustCompile(`^[0-9A-Z]{10}$`)
	cas      = regexp.MustCompile(`^\d{2,7}-\d\d-\d$`)
)

// IsRoot reports whether a file of MeSH, read or refused, has this root element.
func IsRoot(name string) bool { return recordSets[name].record != "" || refusals[name] != "" }

// Read returns a class for each record.
func Read(r io.Reader) (*graph.Facts, graph.Skips, error) {
	decoder := input.XML(r)
	facts, skips, err := read(decoder)
	if err != nil {
		return nil, nil, input.XMLError(decoder, err)
	}
	return facts, skips, nil
}

func read(decoder *xml.Decoder) (*graph.Facts, graph.Skips, error) {
	set, err := readRoot(decoder)
	if err != nil {
		return nil, nil, err
	}
	facts := &graph.Facts{Source: graph.Source{Name: set.name, Format: graph.FormatMeSH, Title: set.title, Licence: Licence}}
	skips := graph.Skips{}
	for {
		start, err := input.NextElement(decoder)
		if errors.Is(err, io.EOF) {
			linkTree(facts.Classes)
			return facts, skips, nil
		}
		if err != nil {
			return nil, nil, err
		}
		if start.Name.Local != set.record {
			return nil, nil, fmt.Errorf("found <%s>, want <%s>", start.Name.Local, set.record)
		}
		rec, err := readRecord(decoder, start)
		if err != nil {
			return nil, nil, err
		}
		class, err := rec.class(skips)
		if err != nil {
			return nil, nil, err
		}
		facts.Classes = input.Append(facts.Classes, class)
	}
}

func readRoot(decoder *xml.Decoder) (recordSet, error) {
	root, err := input.NextElement(decoder)
	if errors.Is(err, io.EOF) {
		err = errors.New("found no XML element, want MeSH's <DescriptorRecordSet>")
	}
	if err != nil {
		return recordSet{}, err
	}
	set, ok := recordSets[root.Name.Local]
	if !ok {
		return set, fmt.Errorf("found %s: load the descriptors (descYEAR.xml) or the supplementary records (suppYEAR.xml)",
			cmp.Or(refusals[root.Name.Local], "<"+root.Name.Local+">, which is no file of MeSH"))
	}
	if lang := attribute(root, "LanguageCode"); lang != "" && lang != "eng" {
		return set, fmt.Errorf("found a translation of MeSH (%s), whose terms do not say which language they are in: load it from UMLS or as SKOS", input.Excerpt(lang))
	}
	return set, nil
}

func (r *record) class(skips graph.Skips) (graph.Class, error) {
	if !recordID.MatchString(r.id) {
		return graph.Class{}, fmt.Errorf("found a record with the id %q, want one such as D003924", input.Excerpt(r.id))
	}
	class := graph.Class{Code: Prefix + r.id, Label: r.name, Branches: r.treeNumbers, Group: groups[r.kind], Synonyms: r.synonyms(skips)}
	for _, heading := range r.headings {
		class.Parents = append(class.Parents, Prefix+heading)
	}
	main := r.preferredConcept()
	class.Definition, class.SemanticTypes = input.Tidy(main.scopeNote), main.semanticTypes
	if graph.IsCUI(main.cui) {
		class.CUIs = []string{main.cui}
	}
	for _, number := range main.registryNumbers {
		switch {
		case unii.MatchString(number):
			class.Xrefs = append(class.Xrefs, graph.Xref{Code: "UNII:" + number, Relation: graph.Cited})
		case cas.MatchString(number):
			class.Xrefs = append(class.Xrefs, graph.Xref{Code: "CAS:" + number, Relation: graph.Cited})
		}
	}
	return class, nil
}

// linkTree makes the holder of C19.246 a parent of the holder of C19.246.300.
func linkTree(classes []graph.Class) {
	holders := make(map[string]string, 2*len(classes))
	for _, class := range classes {
		for _, number := range class.Branches {
			holders[number] = class.Code
		}
	}
	for i := range classes {
		class := &classes[i]
		for _, number := range class.Branches {
			above := number[:max(0, strings.LastIndexByte(number, '.'))]
			if parent, ok := holders[above]; ok && parent != class.Code {
				class.Parents = append(class.Parents, parent)
			}
		}
	}
}
