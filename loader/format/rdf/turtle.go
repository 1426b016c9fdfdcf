package rdf

import (
	"fmt"
	"io"
	"strings"

	"healthlex/internal/input"
)

// ReadTurtle visits the triples of a document in Turtle, or in N-Triples, which
// is a part of it. It follows the grammar of https://www.w3.org/TR/turtle/.
func ReadTurtle(r io.Reader, visit func(Triple)) error {
	t := turtle{emitter: emitter{visit: visit}, lines: input.NewLines(r), prefixes: map[string]string{}}
	for t.more() {
		if err := t.statement(); err != nil {
			if t.lines.Err() != nil {
				break
			}
			return input.At(t.lines.Number(), err)
		}
	}
	return t.lines.Err()
}

type turtle struct {
	emitter
	lines *input.Lines
	// rest is what is left of the current line. Only a long string goes on past one.
	rest     string
	base     string
	prefixes map[string]string
}

// more skips space and comments, and reports whether any text is left.
func (t *turtle) more() bool {
	for {
		for t.rest != "" && (t.rest[0] == ' ' || t.rest[0] == '\t') {
			t.rest = t.rest[1:]
		}
		if t.rest != "" && t.rest[0] != '#' {
			return true
		}
		if t.rest = ""; !t.lines.Scan() {
			return false
		}
		t.rest = t.lines.Text()
	}
}

// at reports whether the next token starts with one of marks.
func (t *turtle) at(marks string) bool { return t.more() && strings.IndexByte(marks, t.rest[0]) >= 0 }

// take consumes mark if it comes next.
func (t *turtle) take(mark string) (found bool) {
	if t.more() {
		t.rest, found = strings.CutPrefix(t.rest, mark)
	}
	return found
}

func (t *turtle) expect(mark string) error {
	if t.take(mark) {
		return nil
	}
	return t.unexpected(fmt.Sprintf("%q", mark))
}

func (t *turtle) unexpected(want string) error {
	if t.rest == "" || !t.lines.Ended() && t.lines.Number() > 1 {
		return fmt.Errorf("%w, or its last statement lacks %s", input.ErrCutOff, want)
	}
	return fmt.Errorf("found %q, want %s: is this Turtle or N-Triples?", input.Excerpt(t.rest), want)
}

func (t *turtle) statement() error {
	keyword := ""
	if t.at("@pPbB") {
		keyword = t.rest[:strings.IndexAny(t.rest+" ", " \t<")]
	}
	switch name := strings.ToLower(strings.TrimPrefix(keyword, "@")); name {
	case "prefix", "base":
		t.rest = t.rest[len(keyword):]
		if err := t.directive(name == "prefix"); err != nil || keyword[0] != '@' {
			return err
		}
		return t.expect(".")
	}
	bracketed := t.at("[")
	subject, err := t.term()
	if err == nil && subject.Kind == Literal {
		return fmt.Errorf("found the text %q, want a subject", input.Excerpt(subject.Value))
	}
	if err == nil && (!bracketed || !t.at(".")) {
		err = t.properties(subject)
	}
	if err != nil {
		return err
	}
	return t.expect(".")
}

func (t *turtle) directive(isPrefix bool) error {
	name := ""
	if isPrefix {
		if !t.more() || !strings.Contains(t.rest, ":") {
			return t.unexpected("a prefix")
		}
		name, t.rest, _ = strings.Cut(t.rest, ":")
	}
	iri, err := t.reference()
	if isPrefix {
		t.prefixes[name] = iri
	} else {
		t.base = iri
	}
	return err
}

// properties reads predicates with their objects, up to the "." or "]" after them.
func (t *turtle) properties(subject Term) error {
	for {
		predicate, err := t.predicate()
		if err != nil {
			return err
		}
		for more := true; more; more = t.take(",") {
			object, err := t.term()
			if err != nil {
				return err
			}
			t.visit(Triple{subject, predicate, object})
		}
		separated := false
		for t.take(";") {
			separated = true
		}
		if !separated || t.at(".]") {
			return nil
		}
	}
}

func (t *turtle) predicate() (string, error) {
	if t.at("a") && t.word() == "a" {
		t.rest = t.rest[1:]
		return Type, nil
	}
	return t.iri()
}

func (t *turtle) term() (Term, error) {
	switch {
	case t.at(`"'`):
		return t.literal()
	case t.at("[("):
		return t.nested()
	case t.take("_:"):
		label := t.word()
		t.rest = t.rest[len(label):]
		return Term{Kind: Blank, Value: label}, nil
	case !t.at("<"):
		if word := t.word(); bare.MatchString(word) {
			t.rest = t.rest[len(word):]
			return Term{Kind: Literal, Value: word}, nil
		}
	}
	iri, err := t.iri()
	return Term{Value: iri}, err
}

// nested reads [ properties ] or ( items ).
func (t *turtle) nested() (Term, error) {
	if t.depth++; t.depth > MaxDepth {
		return Term{}, errDeep
	}
	defer func() { t.depth-- }()
	if t.take("[") {
		node := t.blank()
		if !t.at("]") {
			if err := t.properties(node); err != nil {
				return Term{}, err
			}
		}
		return node, t.expect("]")
	}
	t.take("(")
	var items []Term
	for !t.take(")") {
		item, err := t.term()
		if err != nil {
			return Term{}, err
		}
		items = append(items, item)
	}
	return t.list(items), nil
}
