package graph

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"time"
)

// Curators is the source that asserts what curators added.
const Curators = "curators"

// Decision is one thing that a curator decided. Decisions form a log that only grows, and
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
	// Undoes is the Seq of the decision that this one takes back, or zero. An undo can itself be undone.
	Undoes int `json:",omitempty"`
	// Act is the Seq of the first decision of the same request, or zero in that one.
	Act int `json:",omitempty"`
	// Key and Request, in an act's first decision, are hashes of its client's key and of what was asked.
	Key, Request string `json:",omitempty"`
	// Promotes is the id of a cluster, whose concept the first edit names.
	Promotes string `json:",omitempty"`
	// IDPrefix is that of the concepts that are coined from here on.
	IDPrefix string `json:",omitempty"`
}

// ActSeq is the Seq of the first decision of its act.
func (d *Decision) ActSeq() int { return cmp.Or(d.Act, d.Seq) }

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
	// Other is the parent, the replacement, the concept that is merged into Concept, or what a split leaves.
	Other      Ref        `json:",omitzero"`
	Synonym    Synonym    `json:",omitzero"`
	Definition Definition `json:",omitzero"`
	Mapping    Xref       `json:",omitzero"`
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
	// Create only makes sure that Concept exists.
	Create  Op = "create"
	Retire  Op = "retire"
	SetName Op = "set-name"
	// KeepName chooses a term that the concept has as its name or, if Synonym is a consumer's, as its lay name.
	KeepName Op = "keep-name"
	// RemoveRow takes a term away in one spelling, register and scope.
	RemoveRow Op = "remove-row"
	// SetDefinition with no text takes the curators' away.
	SetDefinition Op = "set-definition"
	AddMapping    Op = "add-mapping"
	RemoveMapping Op = "remove-mapping"
)

var ops = []Op{
	AddSynonym, RemoveSynonym, SetLayName, AddParent, RemoveParent, Merge, Split,
	Create, Retire, SetName, KeepName, RemoveRow, SetDefinition, AddMapping, RemoveMapping,
}

// AddsTerm reports whether the edit gives its concept the term in Synonym.
func (op Op) AddsTerm() bool { return op == AddSynonym || op == SetLayName || op == SetName }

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
	case len(d.Edits) == 0 && d.Review == nil && d.ClusterEdit == nil && d.Undoes == 0 && d.IDPrefix == "":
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
	// ID is that of the concept that Name coins. Without one, its id is made of its name.
	ID string `json:",omitempty"`
	// Distinct says that a source's concept with the same name is another.
	Distinct bool `json:",omitempty"`
	// Meanings say what some of Codes meant when the decision was made.
	Meanings []Meaning `json:",omitempty"`
}

// IsZero reports whether the reference is to nothing.
func (r Ref) IsZero() bool { return len(r.Codes) == 0 && r.Name == "" }

// Synonym is the name of the concept that the reference coins.
func (r Ref) Synonym() Synonym {
	name := Synonym{Text: r.Name, Lang: r.Lang, Register: Professional, Preferred: true}
	if r.Lay {
		name.Register = Consumer
	}
	return name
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

// UndoneBy gives, for the Seq of each decision of a log that is undone, that of the undo.
func UndoneBy(log []Decision) map[int]int {
	by := map[int]int{}
	for i := len(log) - 1; i >= 0; i-- {
		if d := &log[i]; d.Undoes != 0 && by[d.Seq] == 0 {
			by[d.Undoes] = d.Seq
		}
	}
	return by
}

// Standing returns the decisions of a log that are not undone, in order.
func Standing(log []Decision) []Decision {
	undoneBy := UndoneBy(log)
	var standing []Decision
	for _, d := range log {
		if d.Undoes == 0 && undoneBy[d.Seq] == 0 {
			standing = append(standing, d)
		}
	}
	return standing
}

// Origin returns the decision that a chain of undos leads back to, or d if it is none,
// and whether d puts that in force.
func Origin(log []Decision, d *Decision) (origin *Decision, inForce bool) {
	for inForce = true; d.Undoes != 0; inForce = !inForce {
		d = &log[d.Undoes-1]
	}
	return d, inForce
}

// Mark tells the history up to a decision from any other, by its moment, curator and words.
func (d *Decision) Mark() [sha256.Size]byte {
	return sha256.Sum256(fmt.Appendf(nil, "%d %q %q", d.At.UnixNano(), d.Curator, d.Summary))
}
