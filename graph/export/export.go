// Package export writes the vocabulary and clusterings for other tools. Loading
// a SKOS, OBO or table export gives the same terms, registers and is-a edges back.
package export

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/licence"
	"healthlex/graph/notation"
	"healthlex/internal/sheet"
)

// Options say what to export. The zero value is all that may be passed on.
type Options struct {
	// Sources names the sources to keep; none keeps all.
	Sources []string
	// Restricted also keeps the sources that the UMLS licence restricts.
	Restricted bool
	// Curated keeps only what curators added, with the names of the concepts that it concerns.
	Curated bool
}

// Export is the part of a graph that is to be written.
type Export struct {
	// Withheld names the restricted sources that are left out.
	Withheld []string
	// Skips counts what else is left out, and grows as formats are written.
	Skips graph.Skips

	index   *index.Index
	curated bool
	ids     speller
}

// New resolves the chosen sources anew, so that one that is left out leaves no
// trace: no name, definition, edge or join.
func New(records *graph.Records, opts Options) (*Export, error) {
	for _, name := range opts.Sources {
		if facts := records.Source(name); facts == nil {
			return nil, fmt.Errorf("no source is named %q: see `healthlex sources`, and --curated for the curators' own", name)
		} else if facts.Source.Restricted && !opts.Restricted {
			return nil, fmt.Errorf("the source %q is %s: pass --restricted if your licence lets you share it", name, notation.Restricted)
		}
	}
	e := &Export{Skips: graph.Skips{}, curated: opts.Curated}
	if !opts.Restricted {
		var withheld licence.Withheld
		records, withheld = licence.Shareable(records)
		if len(opts.Sources) == 0 {
			e.Withheld = withheld.Sources
		}
		if withheld.Edits > 0 {
			e.Skips["edits that copy a restricted term (see --restricted)"] = withheld.Edits
		}
	}
	chosen := *records
	chosen.Sources, chosen.Loading = nil, nil
	for _, facts := range records.Sources {
		// Questions break ties between lay names.
		if !hasVocabulary(facts.Count()) || len(opts.Sources) == 0 || slices.Contains(opts.Sources, facts.Source.Name) {
			chosen.Sources = append(chosen.Sources, facts)
		}
	}
	e.index, e.ids = index.Build(&chosen), newSpeller(chosen.Sources)
	if n := len(e.index.Vocabulary().Lost()); n > 0 {
		e.Skips["decisions about concepts that are not loaded or not exported"] = n
	}
	return e, nil
}

func hasVocabulary(c graph.Counts) bool { return c.Classes+c.Terms+c.Mappings > 0 }

// Credits gives a line for each source that the vocabulary is made from.
func (e *Export) Credits() []string {
	var credits []string
	for _, s := range e.index.Sources() {
		if !hasVocabulary(s.Counts) && s.Name != graph.Curators {
			continue
		}
		credit := strings.TrimSpace(s.Name + " " + s.Version)
		if s.Title != "" {
			credit += " (" + s.Title + ")"
		}
		if s.Name != graph.Curators {
			credit += ", licence: " + cmp.Or(s.Licence, "not stated")
		}
		if s.Restricted && !strings.Contains(credit, notation.Restricted) {
			credit += ", " + notation.Restricted
		}
		credits = append(credits, credit)
	}
	return credits
}

// rights is the credits as one sentence.
func (e *Export) rights() string { return "Made from " + strings.Join(e.Credits(), "; ") }

// name is that of the scheme or ontology, and so of the source that loading it makes.
func (e *Export) name() string {
	if e.curated {
		return "healthlex_curated"
	}
	return "healthlex_vocabulary"
}

// Write writes the vocabulary, and returns how many concepts it wrote.
func (e *Export) Write(ctx context.Context, w io.Writer, format Format) (int, error) {
	if format == Newick {
		return 0, errors.New("a Newick file holds a clustering: name one with --clustering")
	}
	concepts := e.concepts()
	switch {
	case len(concepts) > 0:
	case len(e.Withheld) > 0:
		return 0, fmt.Errorf("found nothing to export outside %s, which is %s: pass --restricted if your licence lets you share it", strings.Join(e.Withheld, ", "), notation.Restricted)
	case e.curated:
		return 0, errors.New("found nothing to export: curators have added nothing")
	default:
		return 0, errors.New("found nothing to export: load a vocabulary first")
	}
	out, written := buffered(ctx, w), len(concepts)
	switch format {
	case SKOS:
		e.writeSKOS(out, concepts)
	case OBO:
		e.writeOBO(out, concepts)
	case SSSOM:
		written = e.writeSSSOM(out, concepts)
	case CHV:
		written = e.writeCHV(out, concepts)
	case Solr:
		written = e.writeSolr(out, concepts)
	default:
		if err := sheet.Write(out, sheet.Kind(format), termRows(concepts)); err != nil {
			return 0, err
		}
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
