// Package reviewsheet takes candidates to a spreadsheet and curators' verdicts back.
//
// The decision column is always exported empty, and a row without a decision
// does nothing. A row replaces another curator's verdict only if it shows that
// verdict, so an old sheet cannot undo what others have decided since.
package reviewsheet

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"healthlex/graph"
	"healthlex/graph/index"
)

// The columns that are read back.
const (
	decisionColumn = "decision"
	termColumn     = "term"
	conceptColumn  = "concept"
	registerColumn = "register"
	kindColumn     = "kind"
	scopeColumn    = "scope"
	idColumn       = "id"
	reviewedColumn = "reviewed"
)

// newConcept, as a row's concept, coins one although another has the term.
const newConcept = "new"

var kinds = []string{
	string(graph.KindSynonym), string(graph.KindSpelling), string(graph.KindAbbreviation), string(graph.KindIsA),
	string(graph.KindColloquial), string(graph.KindMisspelling), string(graph.KindTraditional),
	string(graph.KindRegister), string(graph.KindMissing), string(graph.KindMerge),
}

// column is one column of an exported sheet.
type column struct {
	name  string
	width float64 // in characters
	cell  func(line) string
	// editable columns are read back, and may offer choices.
	editable, number bool
	choices          []string
}

var columns = []column{
	{name: decisionColumn, width: 11, editable: true, choices: []string{"accept", "reject", "undo"}, cell: func(line) string { return "" }},
	{name: termColumn, width: 34, cell: func(l line) string { return l.Term }},
	{name: "paired with", width: 34, cell: func(l line) string { return l.PairedWith }},
	{name: conceptColumn, width: 14, editable: true, cell: line.conceptID},
	{name: "concept name", width: 30, cell: line.conceptName},
	{name: registerColumn, width: 13, editable: true, choices: []string{"consumer", "professional", "unknown"}, cell: func(l line) string { return l.claim.Register.String() }},
	{name: kindColumn, width: 14, editable: true, choices: kinds, cell: func(l line) string { return string(l.claim.Kind) }},
	{name: scopeColumn, width: 9, editable: true, choices: []string{"exact", "broad", "narrow", "related"}, cell: func(l line) string { return l.claim.Scope.String() }},
	{name: "score", width: 8, number: true, cell: func(l line) string { return decimal(l.Score) }},
	{name: "confidence", width: 12, number: true, cell: line.confidence},
	{name: "known", width: 9, cell: line.known},
	{name: "evidence", width: 80, cell: line.evidence},
	{name: "found in", width: 34, cell: line.foundIn},
	{name: "counts", width: 40, cell: line.counts},
	{name: "method", width: 12, cell: func(l line) string { return strings.Join(l.Methods, ", ") }},
	{name: "people", width: 9, number: true, cell: func(l line) string { return strconv.Itoa(l.People) }},
	{name: reviewedColumn, width: 34, cell: line.reviewed},
	{name: idColumn, width: 20, cell: func(l line) string { return l.ID }},
}

// line is a candidate as one row shows it.
type line struct {
	index.Candidate
	claim index.Claim
	ix    *index.Index
}

func newLine(ix *index.Index, c index.Candidate) line {
	return line{c, ix.Claim(c), ix}
}

// conceptID puts its source before a table's own id, which a spreadsheet might take for a number or a date.
func (l line) conceptID() string {
	if !l.claim.HasConcept {
		return ""
	}
	vocab := l.ix.Vocabulary()
	id := vocab.ID(l.claim.Concept)
	if graph.IsCUI(id) || strings.Contains(id, ":") {
		return id
	}
	return vocab.Ref(l.claim.Concept).Codes[0]
}

func (l line) conceptName() string {
	if !l.claim.HasConcept {
		return ""
	}
	return l.ix.Vocabulary().Concept(l.claim.Concept).Name
}

func (l line) known() string {
	if l.ix.Known(l.Candidate) {
		return "yes"
	}
	return "no"
}

func (l line) evidence() string {
	var sentences []string
	for _, e := range l.Evidence {
		sentences = append(sentences, e.Text)
	}
	return strings.Join(sentences, " | ")
}

func (l line) foundIn() string {
	var places []string
	for _, e := range l.Evidence {
		if e.Revision != "" {
			places = append(places, e.Document+", revision "+e.Revision)
		} else if e.Document != "" {
			places = append(places, e.Document)
		}
	}
	return strings.Join(places, " | ")
}

func (l line) counts() string {
	n := l.Counts
	if n == nil {
		return ""
	}
	return fmt.Sprintf("consumers %d to %d, professionals %d to %d", n.TermConsumer, n.PairedConsumer, n.TermProfessional, n.PairedProfessional)
}

func (l line) reviewed() string {
	if l.Decision == nil {
		return ""
	}
	return fmt.Sprintf("%s by %s on %s", l.Status, l.Decision.Curator, l.Decision.At.Format(time.DateOnly))
}

// confidence is blank for a candidate that proposes no register.
func (l line) confidence() string {
	if l.Confidence == 0 {
		return ""
	}
	return decimal(l.Confidence)
}

func decimal(x float64) string { return strconv.FormatFloat(x, 'f', 3, 64) }
