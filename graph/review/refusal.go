package review

import (
	"errors"
	"fmt"
	"strings"

	"healthlex/graph"
	"healthlex/graph/vocabulary"
)

// Every refusal of an Act or a Request wraps one of these.
var (
	ErrNotFound = errors.New("not found")
	ErrInvalid  = errors.New("invalid request")
	ErrConflict = errors.New("conflict")
)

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

// Conflict refuses a request that would land on something which its curator has not seen, or that is another's.
type Conflict struct {
	// Standing is the decision in the way. It is nil where a load made the change.
	Standing *graph.Decision
	message  string
}

func (c *Conflict) Error() string { return c.message }
func (c *Conflict) Unwrap() error { return ErrConflict }

func conflict(standing *graph.Decision, format string, args ...any) error {
	message := fmt.Sprintf(format, args...)
	if standing != nil {
		message += fmt.Sprintf(" (%s: %s)", standing.Curator, standing.Summary)
	}
	return &Conflict{standing, message}
}

// Duplicate refuses to coin a concept with a term that others have.
type Duplicate struct {
	// IDs and Names are those of the others.
	IDs, Names []string
	message    string
}

func (d *Duplicate) Error() string { return d.message }
func (d *Duplicate) Unwrap() error { return ErrInvalid }

func checkUnused(vocab *vocabulary.Vocabulary, term, lang string) error {
	const listed = 10
	bearers, d := vocab.Bearers(term, lang), &Duplicate{}
	if len(bearers) == 0 {
		return nil
	}
	var both []string
	for _, no := range bearers[:min(len(bearers), listed)] {
		c := vocab.Concept(no)
		d.IDs, d.Names, both = append(d.IDs, c.ID), append(d.Names, c.Name), append(both, fmt.Sprintf("%s (%s)", c.Name, c.ID))
	}
	d.message = fmt.Sprintf("%q is already a term of %s: use that concept, or ask for a distinct one", term, strings.Join(both, " and "))
	return d
}
