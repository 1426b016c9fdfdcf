// Package obo reads ontologies in the OBO flat file format, versions 1.0 to 1.4.
// Tags that the graph does not use are not parsed, so a fault in one loses nothing.
package obo

import (
	"errors"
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

// Read returns the live classes of an OBO file, and what it left out.
func Read(r io.Reader) (*graph.Facts, graph.Skips, error) {
	p := parser{ontology: ontology.Ontology{TypeLabels: map[string]string{}, English: true}}
	lines := input.NewLines(r)
	for lines.Scan() {
		err := p.line(strings.TrimSpace(lines.Text()), lines.Number())
		if err != nil && !lines.Ended() && p.stanza != "" {
			err = fmt.Errorf("%w: %w", input.ErrCutOff, err)
		}
		if err != nil {
			return nil, nil, input.At(lines.Number(), err)
		}
	}
	if err := lines.Err(); err != nil {
		return nil, nil, err
	}
	if !lines.Ended() && p.looksCut() {
		return nil, nil, input.Errorf(lines.Number(), "%w: it ends within a line and lacks parts of its terms (add a line end if it is whole)", input.ErrCutOff)
	}
	if err := p.endStanza(); err != nil {
		return nil, nil, err
	}
	skips := graph.Skips{}
	return p.ontology.Facts(graph.FormatOBO, skips), skips, nil
}

type parser struct {
	ontology ontology.Ontology
	// stanza is the current one's heading, empty in the file's header.
	stanza     string
	stanzaLine int
}

const termStanza = "[Term]"

func (p *parser) term() *ontology.Term { return &p.ontology.Terms[len(p.ontology.Terms)-1] }

func (p *parser) line(text string, number int) error {
	if text == "" || text[0] == '!' {
		return nil
	}
	if end := strings.IndexByte(text, ']'); text[0] == '[' && end > 0 {
		if err := p.endStanza(); err != nil {
			return err
		}
		p.stanza, p.stanzaLine = text[:end+1], number
		if strings.EqualFold(p.stanza, termStanza) {
			p.stanza = termStanza
			p.ontology.Terms = input.Append(p.ontology.Terms, ontology.Term{})
		}
		return nil
	}
	tag, value, ok := strings.Cut(text, ":")
	if !ok {
		return fmt.Errorf("found %q, want an OBO line such as \"name: fever\"", input.Excerpt(text))
	}
	tag, value = strings.ToLower(strings.TrimSpace(tag)), strings.TrimSpace(value)
	switch p.stanza {
	case "":
		p.headerTag(tag, value)
	case termStanza:
		return p.termTag(p.term(), tag, value)
	}
	return nil
}

func (p *parser) endStanza() error {
	if p.stanza == termStanza && p.term().ID == "" {
		return input.Errorf(p.stanzaLine, "found a [Term] without an id")
	}
	return nil
}

// looksCut reports whether the last term has no name, or any names a parent that is not there.
func (p *parser) looksCut() bool {
	if p.stanza == termStanza && !p.term().Obsolete && !slices.ContainsFunc(p.term().Texts, func(t ontology.Text) bool { return t.Use.IsName() }) {
		return true
	}
	defined := make(map[string]bool, len(p.ontology.Terms))
	for _, t := range p.ontology.Terms {
		defined[t.ID] = true
	}
	for _, t := range p.ontology.Terms {
		prefix, _, _ := strings.Cut(t.ID, ":")
		for _, parent := range t.Parents {
			if !defined[parent] && strings.HasPrefix(parent, prefix+":") {
				return true
			}
		}
	}
	return false
}

func (p *parser) headerTag(tag, value string) {
	switch tag {
	case "ontology":
		p.ontology.ID = word(value)
	case "data-version":
		p.ontology.Version = plain(value)
	case "remark":
		p.ontology.Annotate(tag, plain(value))
	case "property_value":
		p.ontology.Annotate(property(value))
	case "synonymtypedef":
		id, label := property(value)
		p.ontology.TypeLabels[notation.Code(id)] = label
	}
}

func (p *parser) termTag(t *ontology.Term, tag, value string) (err error) {
	switch tag {
	case "id":
		if t.ID != "" {
			return errors.New("found a second id in one term, want [Term] before it")
		}
		t.ID = code(value)
	case "name":
		name := ontology.Text{Use: ontology.Name, Value: plain(value), Marks: marks(value)}
		if name.Marks != "" {
			name.Marks += " preferred" // an export leaves that unsaid of a name
		}
		t.Add(name)
	case "def":
		text := plain(value)
		if strings.HasPrefix(value, `"`) {
			text, _, err = quoted(value)
		}
		t.Add(ontology.Text{Use: ontology.Definition, Value: text})
	case "synonym", "exact_synonym", "broad_synonym", "narrow_synonym", "related_synonym":
		var s ontology.Text
		s, err = synonym(tag, value)
		t.Add(s)
	case "xref", "xref_analog":
		t.Cite(word(value), sources(value)...)
	case "equivalent_to":
		p.ontology.Equate(t.ID, code(value))
	case "is_a":
		// With a gci_ qualifier it holds only in some context, such as one species.
		if !strings.Contains(value, "gci_relation=") {
			t.Parents = append(t.Parents, code(value))
		}
	case "alt_id":
		t.AltIDs = append(t.AltIDs, code(value))
	case "replaced_by":
		t.ReplacedBy = append(t.ReplacedBy, code(value))
	case "is_obsolete":
		t.Obsolete = strings.EqualFold(word(value), "true")
	case "property_value":
		t.Annotate(property(value))
	}
	return err
}

// typeQualifier finds a synonym's type where older releases put it, in braces.
var typeQualifier = regexp.MustCompile(`[{ ](?:synonymtypedef="([^"]*)"|comment="(layperson)")`)

var scopes = map[string]graph.Scope{"EXACT": graph.Exact, "BROAD": graph.Broad, "NARROW": graph.Narrow, "RELATED": graph.Related}

// synonym reads `"text" SCOPE TYPE [xrefs] {qualifiers}`; all but the text is optional.
func synonym(tag, value string) (ontology.Text, error) {
	text, rest, err := quoted(value)
	s := ontology.Text{Value: text, Use: ontology.RelatedSynonym, Marks: marks(rest)}
	if name, old := strings.CutSuffix(tag, "_synonym"); old {
		s.Use = ontology.SynonymOf(scopes[strings.ToUpper(name)])
	}
	words := rest
	if end := strings.IndexAny(rest, "[{!"); end >= 0 {
		words = rest[:end]
	}
	for field := range strings.FieldsSeq(words) {
		if scope, ok := scopes[strings.ToUpper(field)]; ok {
			s.Use = ontology.SynonymOf(scope)
		} else {
			s.Type = field
		}
	}
	if s.Type == "" && strings.Contains(rest, "{") {
		if m := typeQualifier.FindStringSubmatch(rest); m != nil {
			s.Type = m[1] + m[2]
		}
	}
	return s, err
}
