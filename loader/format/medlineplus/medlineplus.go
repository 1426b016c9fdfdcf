// Package medlineplus reads the health topics of MedlinePlus, NLM's site for
// patients, in its XML (mplus_topics_DATE.xml). A topic and its Spanish twin
// become one class.
package medlineplus

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"time"

	"healthlex/graph"
	"healthlex/internal/input"
	"healthlex/internal/language"
)

// Prefix starts the code of a topic.
const Prefix = "MEDLINEPLUS:"

// Licence is what NLM asks of those who use the topics. The file does not state it.
const Licence = "Public domain; courtesy of MedlinePlus from the U.S. National Library of Medicine"

const (
	topicsRoot = "health-topics"
	groupsRoot = "health-topic-groups"
)

// IsRoot reports whether a file of MedlinePlus, read or refused, has this root element.
func IsRoot(name string) bool { return name == topicsRoot || name == groupsRoot }

// groups gives the semantic group of those topic groups that hold one kind of
// thing. Most do not: Cancers has Chemotherapy too.
var groups = map[string]string{"Symptoms": "DISO", "Diagnostic Tests": "PROC"}

type topic struct {
	ID            string    `xml:"id,attr"`
	Title         string    `xml:"title,attr"`
	Language      string    `xml:"language,attr"`
	AlsoCalled    []string  `xml:"also-called"`
	SeeReferences []string  `xml:"see-reference"`
	Summary       string    `xml:"full-summary"`
	Groups        []string  `xml:"group"`
	Twin          reference `xml:"language-mapped-topic"`
	Headings      []heading `xml:"mesh-heading"`
}

type reference struct {
	ID   string `xml:"id,attr"`
	Name string `xml:",chardata"`
}

type heading struct {
	Descriptor reference   `xml:"descriptor"`
	Qualifiers []reference `xml:"qualifier"`
}

// Read returns a row for each topic in one of the languages. A Spanish row has
// the code of its English twin.
func Read(r io.Reader, langs language.Filter) (*graph.Facts, graph.Skips, error) {
	decoder := input.XML(r)
	version, topics, err := readTopics(decoder)
	if err != nil {
		return nil, nil, input.XMLError(decoder, err)
	}
	facts := &graph.Facts{Source: graph.Source{
		Name: "medlineplus", Format: graph.FormatMedlinePlus, Title: "MedlinePlus health topics", Version: version, Licence: Licence,
	}}
	skips, xrefs := graph.Skips{}, headingXrefs(topics)
	for _, t := range topics {
		if !langs.Keeps(t.Language) {
			skips["topics in other languages"]++
			continue
		}
		class := graph.Class{Code: Prefix + t.ID, Label: t.Title, Synonyms: t.synonyms()}
		if t.Language != graph.English && t.Twin.ID != "" {
			class.Code, class.Aliases = Prefix+t.Twin.ID, []string{class.Code}
		}
		class.Xrefs = xrefs[class.Code]
		for _, name := range t.Groups {
			class.Group = cmp.Or(class.Group, groups[input.Tidy(name)])
		}
		if definition := Opening(t.Summary, append(t.AlsoCalled, t.Title)...); definition != "" {
			class.Definitions = []graph.Definition{{Text: definition, Lang: t.Language, Register: graph.Consumer}}
		}
		facts.Classes = append(facts.Classes, class)
	}
	return facts, skips, nil
}

func readTopics(decoder *xml.Decoder) (version string, topics []topic, err error) {
	root, err := input.NextElement(decoder)
	switch {
	case errors.Is(err, io.EOF):
		return "", nil, fmt.Errorf("found no XML element, want MedlinePlus's <%s>", topicsRoot)
	case err != nil:
		return "", nil, err
	case root.Name.Local == groupsRoot:
		return "", nil, errors.New("found MedlinePlus's list of topic groups, which holds no topics: load mplus_topics_DATE.xml")
	case root.Name.Local != topicsRoot:
		return "", nil, fmt.Errorf("found <%s>, want MedlinePlus's <%s>", root.Name.Local, topicsRoot)
	}
	for {
		start, err := input.NextElement(decoder)
		if errors.Is(err, io.EOF) {
			return dateGenerated(root), topics, nil
		}
		if err != nil {
			return "", nil, err
		}
		t, err := readTopic(decoder, start)
		if err != nil {
			return "", nil, err
		}
		topics = append(topics, t)
	}
}

func readTopic(decoder *xml.Decoder, start xml.StartElement) (t topic, err error) {
	if start.Name.Local != "health-topic" {
		return t, fmt.Errorf("found <%s>, want <health-topic>", start.Name.Local)
	}
	if err := decoder.DecodeElement(&t, &start); err != nil {
		return t, err
	}
	if t.ID, t.Title = input.Tidy(t.ID), input.Tidy(t.Title); t.ID == "" || t.Title == "" {
		return t, errors.New("found a <health-topic> without its id or title")
	}
	t.Language, err = language.Parse(cmp.Or(t.Language, graph.English))
	return t, err
}

func dateGenerated(root xml.StartElement) string {
	for _, a := range root.Attr {
		if date, err := time.Parse("01/02/2006 15:04:05", a.Value); err == nil && a.Name.Local == "date-generated" {
			return date.Format(time.DateOnly)
		}
	}
	return ""
}
