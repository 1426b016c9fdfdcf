// Package rrf reads the UMLS Metathesaurus in Rich Release Format: names from
// MRCONSO, parents from MRREL, semantic types from MRSTY and definitions from MRDEF.
package rrf

import (
	"errors"
	"fmt"
	"io"
	"maps"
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
)

var widths = map[Table]int{Names: 18, Relations: 16, Types: 6, Definitions: 8}

// TableNamed returns the table that a file with this stem holds.
func TableNamed(stem string) (Table, bool) {
	t := Table(strings.ToUpper(stem))
	return t, widths[t] > 0
}

// Release gathers the tables of one release or subset, in any order.
type Release struct {
	langs        language.Filter
	vocabularies []string

	concepts map[string]*concept
	// english holds each vocabulary met in MRCONSO: true if it has English names.
	english    map[string]bool
	languages  map[string]string
	restricted bool
	skips      graph.Skips
}

// NewRelease keeps the languages and the vocabularies (SABs) given, or all where none are.
func NewRelease(langs language.Filter, vocabularies []string) *Release {
	r := &Release{langs: langs, concepts: map[string]*concept{}, english: map[string]bool{}, languages: map[string]string{}, skips: graph.Skips{}}
	for _, name := range vocabularies {
		r.vocabularies = append(r.vocabularies, strings.ToUpper(strings.TrimSpace(name)))
	}
	return r
}

// Read adds a table. RRF has no quoting, and every field ends with "|".
func (r *Release) Read(table Table, file io.Reader) error {
	add := map[Table]func([]string) error{Names: r.addAtom, Relations: r.addRelation, Types: r.addType, Definitions: r.addDefinition}[table]
	lines := input.NewLines(file)
	var fields []string
	for lines.Scan() {
		line := strings.TrimSpace(lines.Text())
		if line == "" {
			continue
		}
		fields = slices.AppendSeq(fields[:0], strings.SplitSeq(strings.TrimSuffix(line, "|"), "|"))
		err := check(table, fields, lines.Ended() || strings.HasSuffix(line, "|") && len(fields) >= widths[table])
		if err == nil {
			err = add(fields)
		}
		if err != nil {
			return input.At(lines.Number(), err)
		}
	}
	return lines.Err()
}

func check(table Table, fields []string, ended bool) error {
	switch {
	case !ended && isConceptID(fields[0]):
		return fmt.Errorf("%w: it ends within a row", input.ErrCutOff)
	case len(fields) != widths[table]:
		return fmt.Errorf("found %d columns, want %d: is this %s.RRF, and whole?", len(fields), widths[table], table)
	case !isConceptID(fields[0]):
		return fmt.Errorf("found %q in the first column, want a CUI such as C0027051", input.Excerpt(fields[0]))
	}
	return nil
}

// isConceptID is laxer than graph.IsCUI: local releases add ids of their own, such as CL012345.
func isConceptID(id string) bool {
	return strings.HasPrefix(id, "C") && id[len(id)-1] >= '0' && id[len(id)-1] <= '9'
}

func (r *Release) keeps(vocabulary string) bool {
	return len(r.vocabularies) == 0 || slices.Contains(r.vocabularies, vocabulary)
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

func (r *Release) addAtom(f []string) error {
	cui, lat, status, stringType, isPreferred := f[0], f[1], f[2], f[4], f[6]
	vocabulary, termType, text, restriction, suppress := f[11], f[12], f[14], f[15], f[16]
	lang, err := r.language(lat)
	if err != nil {
		return err
	}
	if english, met := r.english[vocabulary]; !met || !english && lang == graph.English {
		r.english[strings.Clone(vocabulary)] = lang == graph.English
	}
	switch {
	case !r.keeps(vocabulary):
		r.skips["terms of other vocabularies"]++
		return nil
	case !r.langs.Keeps(lang):
		r.skips["terms in other languages"]++
		return nil
	}
	a := atom{Synonym: graph.Synonym{
		Text: strings.Clone(text), Lang: lang, Register: graph.Professional,
		Abbreviation: termType == "AB" || termType == "ACR" || termType == "AA",
		Hidden:       !shown(suppress),
	}}
	if a.Hidden {
		r.skips["suppressed terms, recognised but never shown"]++
	}
	if vocabulary == "CHV" {
		a.Register, a.Preferred = graph.Consumer, termType == "PT" && !a.Hidden
	}
	for _, preferred := range [...]bool{status == "P", stringType == "PF", isPreferred == "Y"} {
		if a.rank *= 2; !preferred {
			a.rank++
		}
	}
	r.restricted = r.restricted || restriction != "0" && restriction != ""
	c := r.concept(cui)
	c.atoms = append(c.atoms, a)
	return nil
}

func shown(suppress string) bool { return suppress == "N" || suppress == "" }

func (r *Release) language(lat string) (string, error) {
	if lang, ok := r.languages[lat]; ok {
		return lang, nil
	}
	lang, err := language.Parse(lat)
	if err == nil {
		r.languages[strings.Clone(lat)] = lang
	}
	return lang, err
}

// partWhole are the labels under which anatomies file parts as children.
var partWhole = []string{"part_of", "has_part", "branch_of", "has_branch", "tributary_of", "has_tributary"}

// addRelation reads PAR as "the second concept is a parent of the first", and CHD the other way.
func (r *Release) addRelation(f []string) error {
	child, relation, parent, label, vocabulary, suppress := f[0], f[3], f[4], f[7], f[10], f[14]
	if relation == "CHD" {
		child, parent = parent, child
	} else if relation != "PAR" {
		return nil
	}
	// Two terms of one concept are often parent and child in their vocabulary.
	if child != parent && shown(suppress) && r.keeps(vocabulary) && !slices.Contains(partWhole, label) {
		c := r.concept(child)
		c.parents = append(c.parents, r.concept(parent))
	}
	return nil
}

func (r *Release) addType(f []string) error {
	c := r.concept(f[0])
	c.types = append(c.types, strings.Clone(f[1]))
	return nil
}

func (r *Release) addDefinition(f []string) error {
	if vocabulary, text, suppress := f[4], f[5], f[6]; shown(suppress) && r.keeps(vocabulary) {
		c := r.concept(f[0])
		c.definitions = append(c.definitions, definition{strings.Clone(vocabulary), strings.Clone(text)})
	}
	return nil
}

// Facts returns a class for each CUI that has a name to show, and what was left out.
func (r *Release) Facts() (*graph.Facts, graph.Skips, error) {
	if len(r.english) == 0 {
		return nil, nil, errors.New("found no names: load the folder that holds MRCONSO.RRF")
	}
	for _, name := range r.vocabularies {
		if _, met := r.english[name]; !met {
			return nil, nil, fmt.Errorf("found no vocabulary %q: MRCONSO.RRF holds %s", name, strings.Join(slices.Sorted(maps.Keys(r.english)), ", "))
		}
	}
	facts := &graph.Facts{Source: graph.Source{
		Format: graph.FormatRRF, Title: "UMLS Metathesaurus", Licence: "UMLS Metathesaurus License", Restricted: r.restricted,
	}}
	for _, cui := range slices.Sorted(maps.Keys(r.concepts)) {
		if c := r.concepts[cui]; c.named() {
			facts.Classes = append(facts.Classes, c.class(r.english))
			if !graph.IsCUI(cui) {
				r.skips["ids that are not UMLS CUIs, kept as plain codes"]++
			}
		} else if len(c.atoms) > 0 {
			r.skips["concepts with only suppressed terms"]++
		}
	}
	return facts, r.skips, nil
}
