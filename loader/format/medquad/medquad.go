// Package medquad reads MedQuAD, the question and answer pairs that Ben Abacha
// and Demner-Fushman gathered from the websites of the US National Institutes of Health.
package medquad

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/internal/input"
)

// Title and Licence describe the collection, whose files do not.
const (
	Title   = "MedQuAD: Medical Question Answering Dataset"
	Licence = "CC BY 4.0"
)

var extension = regexp.MustCompile(`(?i)\.xml(\.\w+)?$`)

// Collection gathers MedQuAD's files. The zero value is ready.
type Collection struct {
	questions []graph.Question
	answers   []graph.Answer
}

// Read adds one XML file. Its questions get the ids folder/file#position, from
// the last two parts of path and counting from 1, since their qids are not unique.
func (c *Collection) Read(path string, r io.Reader) error {
	decoder := input.XML(r)
	d, err := readDocument(decoder)
	if err != nil {
		return input.XMLError(decoder, err)
	}
	file := extension.ReplaceAllString(filepath.Base(path), "")
	for i, p := range d.pairs {
		id := fmt.Sprintf("%s/%s#%d", filepath.Base(filepath.Dir(path)), file, i+1)
		c.questions = append(c.questions, graph.Question{ID: id, Subject: p.question, Topic: d.focus, TopicSynonyms: slices.Clone(d.synonyms)})
		if strings.TrimSpace(p.answer) != "" {
			c.answers = append(c.answers, graph.Answer{ID: id + "/answer", Question: id, Body: p.answer})
		}
	}
	return nil
}

// Facts returns what was read. The files' CUIs are left out: many are too broad.
func (c *Collection) Facts() *graph.Facts {
	return &graph.Facts{
		Source:    graph.Source{Format: graph.FormatMedQuAD, Title: Title, Licence: Licence},
		Questions: c.questions,
		Answers:   c.answers,
	}
}

// IsRoot reports whether a MedQuAD file may have this root element.
func IsRoot(name string) bool { return name == "Document" || name == "doc" || name == "DiseaseFile" }

type document struct {
	focus    string
	synonyms []string
	pairs    []pair
}

type pair struct{ question, answer string }

func readDocument(decoder *xml.Decoder) (document, error) {
	var d document
	var text []byte
	rooted := false
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) && rooted {
			return d, nil
		}
		if errors.Is(err, io.EOF) {
			return d, errors.New("found no XML element, want MedQuAD's <Document>")
		}
		if err != nil {
			return d, err
		}
		switch token := token.(type) {
		case xml.StartElement:
			if !rooted && !IsRoot(token.Name.Local) {
				return d, fmt.Errorf("found <%s>, want MedQuAD's <Document>", token.Name.Local)
			}
			rooted, text = true, text[:0]
		case xml.CharData:
			text = append(text, token...)
		case xml.EndElement:
			d.note(token.Name.Local, text)
		}
	}
}

// note takes an element's text. A few files spell the names otherwise.
func (d *document) note(element string, text []byte) {
	switch strings.ToLower(element) {
	case "focus", "doctitle-focus":
		d.focus = string(text)
	case "synonym":
		d.synonyms = append(d.synonyms, string(text))
	case "question":
		d.pairs = append(d.pairs, pair{question: string(text)})
	case "answer":
		if len(d.pairs) > 0 {
			d.pairs[len(d.pairs)-1].answer += string(text)
		}
	}
}
