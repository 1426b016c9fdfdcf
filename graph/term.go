// Package graph holds the domain types of healthlex: what sources assert, the
// concepts resolved from that, and what miners and curators add. It imports
// nothing else of this module.
//
// The stored types are kept in Neo4j by field name and constant value. Add
// fields and constants freely; renaming or renumbering one needs a migration.
package graph

import (
	"fmt"
	"slices"
	"strings"
)

// MaxTermBytes is the longest term or identifier that is stored. Neo4j fails a
// whole transaction on an indexed value of about 8,000 bytes.
const MaxTermBytes = 2000

// English is the language of text whose source names none. Languages are
// lower-case ISO 639-1 codes without a region.
const English = "en"

// Key is the form under which a term is found in any letter case. It equals
// Cypher's toLower for the text that analysts type.
func Key(text string) string { return strings.ToLower(text) }

// Register says who uses a term.
type Register uint8

// The registers.
const (
	UnknownRegister Register = iota
	Professional
	Consumer
)

var registerNames = []string{"unknown", "professional", "consumer"}

func (r Register) String() string { return registerNames[r] }

// ParseRegister reads a register's name in any case; "lay" means consumer.
func ParseRegister(name string) (Register, error) {
	if strings.EqualFold(strings.TrimSpace(name), "lay") {
		return Consumer, nil
	}
	return parseName[Register]("register", registerNames, name)
}

// Scope says how a synonym's meaning compares with its concept's.
type Scope uint8

// The scopes. A Broad synonym means more than its concept, a Narrow one less.
const (
	Exact Scope = iota
	Broad
	Narrow
	Related
)

var scopeNames = []string{"exact", "broad", "narrow", "related"}

func (s Scope) String() string { return scopeNames[s] }

// ParseScope reads a scope's name in any case.
func ParseScope(name string) (Scope, error) { return parseName[Scope]("scope", scopeNames, name) }

// Synonym is one name that a source gives a class. A text that is both
// professional and consumer is two synonyms.
type Synonym struct {
	Text     string
	Lang     string
	Register Register
	Scope    Scope
	// Preferred marks the source's first choice for this register and language.
	Preferred    bool
	Abbreviation bool
	// Hidden marks a disparaged, obsolete, suppressed or misspelt term: it is
	// recognised in text and never shown as a name.
	Hidden bool
}

func parseName[T ~uint8](what string, names []string, name string) (T, error) {
	i := slices.Index(names, strings.ToLower(strings.TrimSpace(name)))
	if i < 0 {
		return 0, fmt.Errorf("found %s %q, want one of %s", what, name, strings.Join(names, ", "))
	}
	return T(i), nil
}
