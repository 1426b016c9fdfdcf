// Package review turns what a curator asks for into decisions. It checks each
// request against an index, and keys the decision on codes and terms.
package review

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/vocabulary"
	"healthlex/internal/input"
	"healthlex/internal/language"
	"healthlex/internal/text"
)

// Every refusal of an Act wraps one of these.
var (
	ErrNotFound = errors.New("not found")
	ErrInvalid  = errors.New("invalid request")
)

// Act is a curator's request. It returns the decisions that carry it out, with
// no Seq, Curator or At yet, and none if things already are as asked.
type Act func(*index.Index) ([]graph.Decision, error)

// Apply carries out a curator's acts on an index, all of them or none, and stores nothing. Each
// is checked against the index before any of them.
func Apply(before *index.Index, curator string, at time.Time, acts ...Act) (*index.Index, index.Delta, error) {
	log := slices.Clip(before.Log())
	for _, act := range acts {
		decisions, err := act(before)
		if err != nil {
			return nil, index.Delta{}, err
		}
		for _, d := range decisions {
			d.Seq, d.Curator, d.At = len(log)+1, curator, at
			log = append(log, before.Vocabulary().WithMeanings(d))
		}
	}
	if len(log) == len(before.Log()) {
		return before, index.Delta{}, nil
	}
	after, delta := before.WithDecisions(log)
	if err := checkCycles(before.Vocabulary(), after.Vocabulary(), delta.Concepts, log[len(before.Log()):]); err != nil {
		return nil, index.Delta{}, err
	}
	return after, delta, nil
}

// refusal has a message of its own, and matches ErrNotFound or ErrInvalid.
type refusal struct {
	kind    error
	message string
}

func (r refusal) Error() string { return r.message }
func (r refusal) Unwrap() error { return r.kind }

func notFound(what, id string) error {
	return refusal{ErrNotFound, fmt.Sprintf("no %s has the id %.100q", what, id)}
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
	term := input.Tidy(typed)
	switch {
	case term == "":
		return "", invalid("the term is empty")
	case len(term) > graph.MaxTermBytes:
		return "", invalid("the term has %d bytes, and the limit is %d", len(term), graph.MaxTermBytes)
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
