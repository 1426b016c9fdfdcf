// Package review turns what a curator asks for into decisions. It checks each
// request against an index, and keys the decision on codes and terms.
package review

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/vocabulary"
	"healthlex/internal/text"
	"healthlex/loader/language"
)

// Every refusal of an Act wraps one of these.
var (
	ErrNotFound = errors.New("not found")
	ErrInvalid  = errors.New("invalid request")
)

// Act is a curator's request. It returns the decisions that carry it out, with
// no Seq, Curator or At yet, and none if things already are as asked.
type Act func(*index.Index) ([]graph.Decision, error)

// refusal has a message of its own, and matches ErrNotFound or ErrInvalid.
type refusal struct {
	kind    error
	message string
}

func (r refusal) Error() string { return r.message }
func (r refusal) Unwrap() error { return r.kind }

func notFound(what, id string) error {
	return refusal{ErrNotFound, fmt.Sprintf("no %s has the id %q", what, id)}
}

func invalid(format string, args ...any) error {
	return refusal{ErrInvalid, fmt.Sprintf(format, args...)}
}

// Undo takes back any decision, by its Seq.
func Undo(seq int) Act {
	return func(ix *index.Index) ([]graph.Decision, error) {
		log := ix.Log()
		switch {
		case seq < 1 || seq > len(log):
			return nil, notFound("decision", fmt.Sprint(seq))
		case log[seq-1].Undoes != 0:
			return nil, invalid("decision %d is itself an undo: make the first decision again instead", seq)
		case slices.ContainsFunc(log, func(d graph.Decision) bool { return d.Undoes == seq }):
			return nil, nil
		}
		return []graph.Decision{undoing(&log[seq-1])}, nil
	}
}

func undoing(d *graph.Decision) graph.Decision {
	return graph.Decision{Summary: "undo: " + d.Summary, Undoes: d.Seq}
}

func findConcept(ix *index.Index, id string) (*graph.Concept, error) {
	no, found := ix.Vocabulary().Find(id)
	if !found {
		return nil, notFound("concept", id)
	}
	return ix.Vocabulary().Concept(no), nil
}

// cleanTerm gives typed text the form in which loaded terms are kept.
func cleanTerm(typed string) (string, error) {
	term := norm.NFC.String(strings.Join(strings.Fields(typed), " "))
	switch {
	case term == "":
		return "", invalid("the term is empty")
	case len(term) > graph.MaxTermBytes:
		return "", invalid("the term has %d bytes, and the limit is %d", len(term), graph.MaxTermBytes)
	case !utf8.ValidString(term) || strings.ContainsFunc(term, unicode.IsControl):
		return "", invalid("the term %q holds a control character", term)
	}
	return term, nil
}

// langOf is the language of a term that a curator gives a concept.
func langOf(term, stated string, c *graph.Concept) (string, error) {
	switch {
	case stated != "":
		lang, err := language.Parse(stated)
		if err != nil {
			return "", invalid("%v", err)
		}
		return lang, nil
	case text.IsHan(term):
		return "zh", nil
	default:
		return vocabulary.NameLang(c), nil
	}
}

// CheckCycles refuses decisions that have made one of some concepts a kind of
// itself, as a merge, an undo or several acts together can.
func CheckCycles(before, after *vocabulary.Vocabulary, concepts []graph.ConceptNo) error {
	inCycle := func(v *vocabulary.Vocabulary, no graph.ConceptNo) bool {
		return slices.ContainsFunc(v.Parents(no), func(parent graph.ConceptNo) bool { return slices.Contains(v.Ancestors(parent), no) })
	}
	for _, no := range concepts {
		if inCycle(after, no) && !inCycle(before, no) {
			return invalid("that would make %s a kind of itself: remove an is-a edge first", after.Concept(no).Name)
		}
	}
	return nil
}
