// Package snomed reads SNOMED CT in Release Format 2, after SNOMED International's
// Release File Specification. Each row is a version of a component, and the
// latest holds: so Snapshot and Full files give the same, and an extension may
// lie beside the edition that it changes.
package snomed

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"healthlex/graph"
	"healthlex/graph/notation"
	"healthlex/internal/language"
	"healthlex/internal/sheet"
)

// sctid is the id of a concept or description.
type sctid = uint64

// The concepts by which RF2 says what a row is.
const (
	fullNameType   sctid = 900000000000003001
	synonymType    sctid = 900000000000013009
	definitionType sctid = 900000000000550004
	isA            sctid = 116680003
	inferred       sctid = 900000000000011006
	preferred      sctid = 900000000000548007
	usEnglish      sctid = 900000000000509007
	sameAs         sctid = 900000000000527005
	replacedBy     sctid = 900000000000526001
)

// mapPrefixes gives the code system of each map that is read.
var mapPrefixes = map[sctid]string{447562003: "ICD10", 6011000124106: notation.ICD10CM}

// commonColumns are in every file.
var commonColumns = []sheet.Column{{Name: "effectiveTime", Required: true}, {Name: "active", Required: true}, {Name: "moduleId", Required: true}}

// table is a kind of file: what it holds, how its name starts if it must be readable, its columns of numbers and of text, and what takes a row with those numbers.
type table struct {
	holds, name string
	numbers     []string
	texts       []string
	add         func(r *Release, row sheet.Row, v version, numbers []uint64) error
}

var tables = []table{
	{"concepts", "sct2_Concept_", []string{"id", "definitionStatusId"}, nil, (*Release).addConcept},
	{"descriptions", "sct2_Description", []string{"id", "conceptId", "typeId"}, []string{"languageCode", "term"}, (*Release).addDescription},
	{"relationships", "sct2_Relationship_", []string{"sourceId", "destinationId", "typeId", "characteristicTypeId"}, []string{"id"}, (*Release).addRelationship},
	{"preferred terms", "der2_cRefset_Language", []string{"refsetId", "referencedComponentId", "acceptabilityId"}, []string{"id"}, (*Release).addAcceptability},
	{"associations", "", []string{"refsetId", "referencedComponentId", "targetComponentId"}, []string{"id"}, (*Release).addAssociation},
	{"maps", "", []string{"refsetId", "referencedComponentId", "mapGroup"}, []string{"id", "mapRule", "mapTarget"}, (*Release).addMap},
}

func (t table) columns() []sheet.Column {
	columns := slices.Concat(commonColumns, sheet.IDColumns(t.numbers...))
	for _, name := range t.texts {
		columns = append(columns, sheet.Column{Name: name, Required: true})
	}
	return columns
}

// Recognises reports whether s is a table of RF2.
func Recognises(s *sheet.Sheet) bool { return s.Bind(commonColumns...) == nil }

// version is the state that a row gives its component from a day on.
type version struct {
	// day is written as 20240131.
	day    uint32
	active bool
}

// unreleased is the day of a row that has none yet.
const unreleased = math.MaxUint32

// latest keeps the last version of each component.
type latest[K comparable, V any] map[K]versioned[V]

type versioned[V any] struct {
	version
	value V
}

func (l latest[K, V]) put(id K, v version, value V) {
	if old, known := l[id]; !known || v.day > old.day || v.day == old.day && v.active {
		l[id] = versioned[V]{v, value}
	}
}

// memberID stands for the UUID of a reference set's member, of which there are millions.
type memberID = xxh3.Uint128

func memberOf(row sheet.Row) memberID { return xxh3.HashString128(row.Get("id")) }

// link leads from one component to another.
type link struct{ from, to sctid }

type description struct {
	concept, kind sctid
	lang, text    string
}

type citation struct {
	concept sctid
	xref    graph.Xref
}

// Release gathers the files of a release, in any order.
type Release struct {
	langs        language.Filter
	concepts     latest[sctid, struct{}]
	descriptions latest[sctid, description]
	parents      latest[memberID, link]
	// preferences lead from a description to the dialect that prefers it.
	preferences latest[memberID, link]
	successors  latest[memberID, link]
	citations   latest[memberID, citation]
	// whole and changed are what Snapshot and Full files held, and what Delta files did.
	whole, changed map[string]bool
	languages      map[string]string
	day            uint32
	skips          graph.Skips
}

// NewRelease returns a release that keeps the terms in langs.
func NewRelease(langs language.Filter) *Release {
	return &Release{
		langs: langs, concepts: latest[sctid, struct{}]{}, descriptions: latest[sctid, description]{},
		parents: latest[memberID, link]{}, preferences: latest[memberID, link]{}, successors: latest[memberID, link]{}, citations: latest[memberID, citation]{},
		whole: map[string]bool{}, changed: map[string]bool{}, languages: map[string]string{}, skips: graph.Skips{},
	}
}

// Read adds a file. Its name tells whether it holds only changes.
func (r *Release) Read(name string, s *sheet.Sheet) error {
	if err := s.Bind(commonColumns...); err != nil {
		return err
	}
	i := slices.IndexFunc(tables, func(t table) bool { return s.Bind(t.columns()...) == nil })
	if i < 0 {
		for _, t := range tables {
			if t.name != "" && strings.HasPrefix(name, t.name) {
				return s.Bind(t.columns()...)
			}
		}
		r.skips["files of other reference sets and tables"]++
		return nil
	}
	t, held := tables[i], r.whole
	if deltaName.MatchString(name) {
		held = r.changed
	}
	numbers := make([]uint64, len(t.numbers))
	return s.Each(r.skips, func(row sheet.Row) error {
		held[t.holds] = true
		v, err := r.versionOf(row)
		for i := 0; i < len(numbers) && err == nil; i++ {
			numbers[i], err = row.Number(t.numbers[i])
		}
		if err != nil {
			return err
		}
		return t.add(r, row, v, numbers)
	})
}

func (r *Release) versionOf(row sheet.Row) (version, error) {
	if row.Get("active") == "" {
		return version{}, errors.New("found an empty cell in column active, want 1 or 0")
	}
	active, err := row.Bool("active")
	if row.Get("effectiveTime") == "" {
		return version{unreleased, active}, err
	}
	day, errDay := row.Number("effectiveTime")
	if errDay == nil && (day < 1900_00_00 || day > 9999_99_99) {
		errDay = fmt.Errorf("found the effectiveTime %d, want a day such as 20240131", day)
	}
	r.day = max(r.day, uint32(day))
	return version{uint32(day), active}, cmp.Or(err, errDay)
}
