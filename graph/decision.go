package graph

import (
	"fmt"
	"slices"
	"time"
)

// Curators is the source that asserts what curators added.
const Curators = "curators"

// Decision is one act of a curator. Decisions form a log that only grows, and
// are keyed on codes and terms, so that they outlive any load.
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
}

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
