// Package rrf reads the UMLS Metathesaurus in Rich Release Format: names and
// codes from MRCONSO, parents from MRREL, semantic types from MRSTY,
// definitions from MRDEF and retired CUIs from MRCUI.
package rrf

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/internal/input"
	"healthlex/internal/language"
)

// Table is one of the files that are read, named without its extension.
type Table string

// The tables. Only Names is needed.
const (
	Names       Table = "MRCONSO"
	Relations   Table = "MRREL"
	Types       Table = "MRSTY"
	Definitions Table = "MRDEF"
	Retired     Table = "MRCUI"
)

// layouts give each table's columns, how its rows start, and what reads one.
var layouts = map[Table]struct {
	width int
	start *regexp.Regexp
	add   func(*Release, []string) error
}{
	Names:       {18, afterCUI(`[A-Z]{3}\|[PS]`), (*Release).addAtom},
	Relations:   {16, afterCUI(`A?\d*\|[A-Z_]*\|[A-Z]{2,3}\|C\d{7}`), (*Release).addRelation},
	Types:       {6, afterCUI(`T\d{3}\|[AB][\d.]*`), (*Release).addType},
	Definitions: {8, afterCUI(`A\d+\|AT\d+`), (*Release).addDefinition},
	Retired:     {7, afterCUI(`\d{4}A[A-D]\|(?:SY|DEL|SUBX|R[BNO])`), (*Release).addRetired},
}

func afterCUI(fields string) *regexp.Regexp {
	return regexp.MustCompile(`^\s*C\d{7}\|` + fields + `\|`)
}

// File is a table, or a part of one.
type File struct {
	Table Table
	// Part is "aa", "ab" and so on where the table is split, as NLM's largest are.
	Part string
}

var partSuffix = regexp.MustCompile(`(?i)\.RRF\.([a-z]{2})$`)

// FileNamed returns what a file with this stem holds.
func FileNamed(stem string) (File, bool) {
	f := File{Table: Table(strings.ToUpper(partSuffix.ReplaceAllString(stem, "")))}
	if m := partSuffix.FindStringSubmatch(stem); m != nil {
		f.Part = strings.ToLower(m[1])
	}
	return f, layouts[f.Table].width > 0
}

// TableStarting returns the table whose rows start as head does, for a file that was renamed.
func TableStarting(head []byte) (Table, bool) {
	for table, layout := range layouts {
		if layout.start.Match(head) {
			return table, true
		}
	}
	return "", false
}

// Release gathers the tables of one release or subset, in any order.
type Release struct {
	langs  language.Filter
	chosen []string

	concepts     map[string]*concept
	vocabularies map[string]*vocabulary
	citations    []citation
	// merged gives the CUI that a retired one was merged into.
	merged    map[string]string
	parts     map[Table]map[string]*part
	languages map[string]string
	skips     graph.Skips
}

// vocabulary is a SAB. Only MRCONSO tells its language and its level of restriction.
type vocabulary struct {
	name, prefix string
	chosen       bool
	// lang is English if any of its names is, and empty if MRCONSO has none.
	lang       string
	restricted bool
	// used is set once a name of a restricted level, an edge or a definition of it is kept.
	used bool
}

// NewRelease keeps the languages and the vocabularies (SABs) given, or all where none are.
func NewRelease(langs language.Filter, vocabularies []string) *Release {
	r := &Release{
		langs: langs, concepts: map[string]*concept{}, vocabularies: map[string]*vocabulary{}, merged: map[string]string{},
		parts: map[Table]map[string]*part{}, languages: map[string]string{}, skips: graph.Skips{},
	}
	for _, name := range vocabularies {
		r.chosen = append(r.chosen, strings.ToUpper(strings.TrimSpace(name)))
	}
	return r
}

// Read adds a file.
func (r *Release) Read(f File, content io.Reader) error {
	if f.Part != "" {
		if r.parts[f.Table] == nil {
			r.parts[f.Table] = map[string]*part{}
		}
		p := newPart(f.Part, content)
		r.parts[f.Table][f.Part], content = p, p
	}
	layout := layouts[f.Table]
	return Rows(content, f.Table, layout.width, func(fields []string) error {
		if !isConceptID(fields[0]) {
			return fmt.Errorf("found %q in the first column, want a CUI such as C0027051", input.Excerpt(fields[0]))
		}
		return layout.add(r, fields)
	})
}

// isConceptID is laxer than graph.IsCUI: local releases add ids of their own, such as CL012345.
func isConceptID(id string) bool {
	return strings.HasPrefix(id, "C") && id[len(id)-1] >= '0' && id[len(id)-1] <= '9'
}

// concept clones the CUI, as all kept fields are cloned, so that the line can be freed.
func (r *Release) concept(cui string) *concept {
	c := r.concepts[cui]
	if c == nil {
		c = &concept{cui: strings.Clone(cui)}
		r.concepts[c.cui] = c
	}
	return c
}

func (r *Release) vocabulary(name string) *vocabulary {
	v := r.vocabularies[name]
	if v == nil {
		name = strings.Clone(name)
		v = &vocabulary{name: name, prefix: prefixOf(name), chosen: len(r.chosen) == 0 || slices.Contains(r.chosen, name)}
		r.vocabularies[name] = v
	}
	return v
}

// Facts returns a class for each CUI that has a name to show, and what was left out. It uses the release up.
func (r *Release) Facts() (*graph.Facts, graph.Skips, error) {
	if err := errors.Join(r.readSeams(), r.checkVocabularies()); err != nil {
		return nil, nil, err
	}
	r.settleCodes()
	r.settleRetired()
	facts := &graph.Facts{Source: graph.Source{Format: graph.FormatRRF, Title: "UMLS Metathesaurus", Licence: "UMLS Metathesaurus License"}}
	concepts := slices.SortedFunc(maps.Values(r.concepts), func(a, b *concept) int { return strings.Compare(a.cui, b.cui) })
	r.concepts, facts.Classes = nil, make([]graph.Class, 0, len(concepts))
	for _, c := range concepts {
		if c.named {
			facts.Classes = append(facts.Classes, c.class(r.langs))
			*c = concept{cui: c.cui, named: true} // its children need no more, and a release is large
			if !graph.IsCUI(c.cui) {
				r.skips["ids that are not UMLS CUIs, kept as plain codes"]++
			}
		} else if len(c.atoms) > 0 {
			r.skips["concepts with only suppressed terms"]++
		}
	}
	for _, v := range r.vocabularies {
		// The level of a vocabulary that MRCONSO lacks is unknown.
		facts.Source.Restricted = facts.Source.Restricted || v.used && (v.restricted || v.lang == "")
	}
	return facts, r.skips, nil
}

func (r *Release) readSeams() error {
	for _, table := range slices.Sorted(maps.Keys(r.parts)) {
		rows, err := seams(table, r.parts[table])
		if err != nil {
			return err
		}
		if fault, failed := errors.AsType[*input.Error](r.Read(File{Table: table}, rows)); failed {
			return fmt.Errorf("the parts of %s.RRF do not fit together, so one is missing or damaged: %w", table, fault.Err)
		}
	}
	return nil
}

func (r *Release) checkVocabularies() error {
	var named []string
	for name, v := range r.vocabularies {
		if v.lang != "" {
			named = append(named, name)
		}
	}
	if slices.Sort(named); len(named) == 0 {
		return errors.New("found no names: load the folder that holds MRCONSO.RRF")
	}
	for _, name := range r.chosen {
		if !slices.Contains(named, name) {
			return fmt.Errorf("found no vocabulary %q: MRCONSO.RRF holds %s", name, strings.Join(named, ", "))
		}
	}
	return nil
}

// settleRetired lets a retired CUI find the one that it was merged into. NLM
// always names a current one there.
func (r *Release) settleRetired() {
	for retired, current := range r.merged {
		if old, c := r.concepts[retired], r.concepts[current]; c != nil && (old == nil || !old.named) {
			c.aliases = append(c.aliases, retired)
		}
	}
}
