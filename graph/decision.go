package graph

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"time"
)

// Curators is the source that asserts what curators added.
const Curators = "curators"

// Decision is one act of a curator. Decisions form a log that only grows, and
// are keyed on codes, their meanings and terms, so that they outlive any load.
type Decision struct {
	// Seq is the place in the log, from one.
	Seq     int
	Curator string
	At      time.Time
	// Summary says in words what was decided.
	Summary     string
	Edits       []Edit       `json:",omitempty"`
	Review      *Review      `json:",omitempty"`
	ClusterEdit *ClusterEdit `json:",omitempty"`
	// Undoes is the Seq of the decision that this one takes back, or zero.
	Undoes int `json:",omitempty"`
}

// Review is a verdict on a candidate. It keeps the candidate, which a later
// mining run may not find again.
type Review struct {
	Candidate Candidate
	Status    ReviewStatus
	// Kind is what an accepted candidate was accepted as.
	Kind CandidateKind `json:",omitempty"`
}

// ReviewStatus says what became of a candidate.
type ReviewStatus string

// The review statuses.
const (
	Pending  ReviewStatus = "pending"
	Accepted ReviewStatus = "accepted"
	Rejected ReviewStatus = "rejected"
)

// Edit is one change to the vocabulary.
type Edit struct {
	Op      Op
	Concept Ref
	// Other is the parent, or the concept that is merged into Concept.
	Other   Ref     `json:",omitzero"`
	Synonym Synonym `json:",omitzero"`
}

// Op is what an edit does.
type Op string

// The edits. Split moves the classes that Concept lists to a concept of their own.
const (
	AddSynonym    Op = "add-synonym"
	RemoveSynonym Op = "remove-synonym"
	SetLayName    Op = "set-lay-name"
	AddParent     Op = "add-parent"
	RemoveParent  Op = "remove-parent"
	Merge         Op = "merge"
	Split         Op = "split"
)

var ops = []Op{AddSynonym, RemoveSynonym, SetLayName, AddParent, RemoveParent, Merge, Split}

// Known fails for a decision of a kind that only a later release makes.
func (d *Decision) Known() error {
	for _, edit := range d.Edits {
		if !slices.Contains(ops, edit.Op) {
			return fmt.Errorf("decision %d has an edit of the unknown kind %q", d.Seq, edit.Op)
		}
	}
	switch {
	case d.Review != nil && d.Review.Status != Accepted && d.Review.Status != Rejected:
		return fmt.Errorf("decision %d has the unknown verdict %q", d.Seq, d.Review.Status)
	case len(d.Edits) == 0 && d.Review == nil && d.ClusterEdit == nil && d.Undoes == 0:
		return fmt.Errorf("decision %d is of an unknown kind", d.Seq)
	}
	return nil
}

// Ref finds a concept again after any load: by the first of Codes that still
// stands or, where there are none, by Name. A name that no source has makes a
// concept of the curators' own.
type Ref struct {
	Codes      []string `json:",omitempty"`
	Name, Lang string   `json:",omitempty"`
	// Lay says that Name is a consumer term.
	Lay bool `json:",omitempty"`
	// Meanings say what some of Codes meant when the decision was made.
	Meanings []Meaning `json:",omitempty"`
}

// Meaning is enough of a class to tell when its code has come to mean something else. Its names are in the form of Key.
type Meaning struct {
	Code, Source, Label string
	// Names are some of its other exact names.
	Names []string `json:",omitempty"`
	// Beside are the labels of the rows of a table that were numbered one lower and one higher.
	Beside [2]string `json:",omitzero"`
}

const redactedPrefix = "erased:"

// Redacted stands in a decision for a term that only erased posts had. It tells
// whether a given term is that one, and no more.
func Redacted(term string) string {
	sum := sha256.Sum256([]byte(Key(term)))
	return redactedPrefix + hex.EncodeToString(sum[:12])
}

// IsRedacted reports whether Redacted gave a text.
func IsRedacted(text string) bool { return strings.HasPrefix(text, redactedPrefix) }

// Standing returns the decisions of a log that are not undone, in order.
func Standing(log []Decision) []Decision {
	undone := map[int]bool{}
	for _, d := range log {
		undone[d.Undoes] = true
	}
	var standing []Decision
	for _, d := range log {
		if d.Undoes == 0 && !undone[d.Seq] {
			standing = append(standing, d)
		}
	}
	return standing
}
