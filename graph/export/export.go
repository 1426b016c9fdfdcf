// Package export writes the vocabulary and clusterings for other tools. Loading a SKOS,
// OBO, FHIR or table export gives the same terms, registers, parents and ancestors back.
package export

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/zeebo/xxh3"

	"healthlex/graph"
	"healthlex/graph/notation"
	"healthlex/graph/release"
	"healthlex/internal/input"
	"healthlex/internal/sheet"
)

// Options say which part of a vocabulary to export. The zero value is all of it.
type Options struct {
	release.Scope
	// Curated keeps only what curators added, with the names of the concepts that it concerns.
	Curated bool
}

// Export is the part of a vocabulary that is to be written.
type Export struct {
	// Version is the release's name. What is not released has one that follows from its content.
	Version string
	// Skips counts what is left out, and grows as formats are written.
	Skips graph.Skips

	Options
	from     *release.Vocabulary
	concepts []*concept // by id
	retired  []release.Retired
	ids      speller
}

// New chooses the concepts, and refuses if there are none.
func New(v *release.Vocabulary, opts Options) (*Export, error) {
	keep, err := opts.In(v)
	if err != nil {
		return nil, err
	}
	e := &Export{Version: v.Info.Name, Skips: graph.Skips{}, Options: opts, from: v, ids: newSpeller(v)}
	maps.Copy(e.Skips, v.Skips)
	for i := range v.Concepts {
		if keep(&v.Concepts[i]) {
			e.concepts = append(e.concepts, &concept{Concept: v.Concepts[i]})
		}
	}
	if opts.Curated {
		e.concepts = curatedPart(e.concepts, v.Retired)
	}
	if len(e.concepts) == 0 {
		return nil, e.nothing()
	}
	e.keepRetired()
	if e.Version == "" {
		e.Version, err = draftVersion(v)
	}
	return e, err
}

func (e *Export) nothing() error {
	why := "there is no concept" + e.within()
	if e.Curated {
		why = "curators have added nothing" + e.within()
	}
	switch withheld := e.from.Info.Withheld; {
	case len(withheld) > 0:
		why += fmt.Sprintf(" outside %s, which is %s: pass --restricted if your licence lets you share it", strings.Join(withheld, ", "), notation.Restricted)
	case len(e.from.Concepts) == 0:
		why = "load a vocabulary first"
	}
	return errors.New("found nothing to export: " + why)
}

// keepRetired takes all retired concepts for the whole, and for a part those that lead into it. Their ids are no aliases.
func (e *Export) keepRetired() {
	e.retired = only(e.from.Retired, func(r release.Retired) bool {
		return e.IsWhole() && r.ReplacedBy == "" || e.concept(r.ReplacedBy) != nil
	})
	for _, r := range e.retired {
		if heir := e.concept(r.ReplacedBy); heir != nil {
			heir.Aliases = only(heir.Aliases, func(alias string) bool { return alias != r.ID })
		}
	}
}

// concept returns the exported one with an id, or nil.
func (e *Export) concept(id string) *concept {
	i, found := slices.BinarySearchFunc(e.concepts, id, func(c *concept, id string) int { return strings.Compare(c.ID, id) })
	if !found {
		return nil
	}
	return e.concepts[i]
}

func draftVersion(v *release.Vocabulary) (string, error) {
	hash := xxh3.New()
	encoder := json.NewEncoder(hash)
	err := encoder.Encode(v.Retired)
	for i := 0; i < len(v.Concepts) && err == nil; i++ {
		err = encoder.Encode(&v.Concepts[i])
	}
	return fmt.Sprintf("unreleased-%08x", hash.Sum64()>>32), err
}

// within says which scope was chosen, as the end of a sentence.
func (e *Export) within() (words string) {
	if len(e.Under) > 0 {
		words = " under " + strings.Join(e.Under, " or ")
	}
	if len(e.Groups) > 0 {
		words += " in " + strings.Join(e.Groups, " or ")
	}
	return words
}

// name is that of the scheme or ontology, and so of the source that loading it makes.
func (e *Export) name() string {
	if e.Curated {
		return "healthlex_curated"
	}
	return "healthlex_vocabulary"
}

func (e *Export) title() string {
	title := cmp.Or(e.from.Info.Title, e.name())
	if !e.IsWhole() {
		title += ", the part" + e.within()
	}
	return title
}

// issued is the day of the release, or empty.
func (e *Export) issued() string {
	if e.from.Info.Name == "" {
		return ""
	}
	return e.from.Info.At.UTC().Format(time.DateOnly)
}

// iri names the vocabulary as a kind of resource.
func (e *Export) iri(kind string) string {
	if base := e.from.Info.BaseIRI; base != "" {
		return base + kind + "/" + e.id()
	}
	return "urn:healthlex:" + kind + ":" + e.name()
}

// id has only what FHIR allows in one.
func (e *Export) id() string { return strings.TrimPrefix(e.name(), "healthlex_") }

// FileName suggests one for a format.
func (e *Export) FileName(format Format) string {
	return e.id() + "-" + e.Version + format.kind().ending
}

// rights is the licence and the credits as one text.
func (e *Export) rights() string {
	made := "Made from " + strings.Join(e.from.Info.Credits, "; ")
	if licence := e.from.Info.Licence; licence != "" {
		return "Licence: " + licence + " | " + made
	}
	return made
}

// Credits says, a line at a time, what the file is and what it is made from.
func (e *Export) Credits() []string {
	lines := []string{input.Tidy(e.title()) + ", version " + e.Version}
	if licence := e.from.Info.Licence; licence != "" {
		lines = append(lines, "Licence: "+licence)
	}
	return append(lines, each(e.from.Info.Credits, func(credit string) string { return "Made from " + credit })...)
}

// Write writes the vocabulary, and returns how many concepts it wrote.
func (e *Export) Write(ctx context.Context, w io.Writer, format Format) (written int, err error) {
	out, written := buffered(ctx, w), len(e.concepts)
	switch format {
	case Newick:
		err = errors.New("a Newick file holds a clustering: name one with --clustering")
	case SKOS:
		e.writeSKOS(out, e.arranged(true))
	case OBO:
		e.writeOBO(out, e.arranged(true))
	case FHIR:
		err = e.writeFHIR(out, e.arranged(false))
	case SSSOM:
		written = e.writeSSSOM(out, e.concepts)
	case CHV:
		written = e.writeCHV(out, e.concepts)
	case Solr:
		written = e.writeSolr(out, e.concepts)
	case Credits:
		fmt.Fprintln(out, strings.Join(e.Credits(), "\n"))
	default:
		err = sheet.Write(out, sheet.Kind(format), termRows(e.arranged(true), e.retired))
	}
	if err != nil {
		return 0, err
	}
	return written, out.Flush()
}

// buffered keeps the first failure for Flush to report, and fails once ctx is done.
func buffered(ctx context.Context, w io.Writer) *bufio.Writer {
	return bufio.NewWriterSize(stoppable{ctx, w}, 64<<10)
}

type stoppable struct {
	ctx context.Context
	w   io.Writer
}

func (s stoppable) Write(p []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	return s.w.Write(p)
}
