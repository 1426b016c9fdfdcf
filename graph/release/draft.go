package release

import (
	"cmp"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/licence"
	"healthlex/graph/notation"
	"healthlex/graph/vocabulary"
)

// Choice says which sources to take. The zero value is all that may be passed on.
type Choice struct {
	// Sources names those to keep; none keeps all.
	Sources []string
	// Restricted also keeps those that the UMLS licence restricts.
	Restricted bool
}

// Draft is the graph as it stands, of the chosen sources.
type Draft struct {
	Index *index.Index
	// Withheld names the restricted sources that are left out, and Skips counts the decisions.
	Withheld []string
	Skips    graph.Skips
	// whole also has the sources that were not chosen, or is nil where all were.
	whole *vocabulary.Vocabulary
}

// Of resolves the chosen sources anew, so that one that is left out leaves no name,
// definition, edge or join. Only the links that lead to it from the others remain.
func (c Choice) Of(records *graph.Records) (*Draft, error) {
	for _, name := range c.Sources {
		if facts := records.Source(name); facts == nil {
			return nil, missing("no source is named %.100q: see `healthlex sources`, and --curated for the curators' own", name)
		} else if licence.Restricts(facts.Source) && !c.Restricted {
			return nil, refuse("the source %q is %s: pass --restricted if your licence lets you share it", name, notation.Restricted)
		}
	}
	d := &Draft{Skips: graph.Skips{}}
	if !c.Restricted {
		var withheld licence.Withheld
		if records, withheld = licence.Shareable(records); len(c.Sources) == 0 {
			d.Withheld = withheld.Sources
		}
		if withheld.Edits > 0 {
			d.Skips["edits that copy a restricted term, which --restricted keeps"] = withheld.Edits
		}
	}
	chosen := *records
	chosen.Loading, chosen.Sources = nil, slices.DeleteFunc(slices.Clone(records.Sources), func(facts *graph.Facts) bool {
		// Questions break ties between lay names.
		return len(c.Sources) > 0 && hasVocabulary(facts.Count()) && !slices.Contains(c.Sources, facts.Source.Name)
	})
	if len(chosen.Sources) < len(records.Sources) {
		d.whole = vocabulary.Resolve(records.Sources).Curate(graph.Standing(records.Decisions))
	}
	return d.with(index.Build(&chosen)), nil
}

// OfIndex is Of for records whose index is built. It reads them only if that holds more than was chosen.
func (c Choice) OfIndex(ix *index.Index, read func() (*graph.Records, error)) (*Draft, error) {
	if len(c.Sources) == 0 && (c.Restricted || !licence.RestrictsAny(ix.Sources())) {
		return (&Draft{Skips: graph.Skips{}}).with(ix.WithLoading(nil)), nil
	}
	records, err := read()
	if err != nil {
		return nil, err
	}
	return c.Of(records)
}

func (d *Draft) with(ix *index.Index) *Draft {
	d.Index = ix
	if n := len(ix.Vocabulary().Lost()); n > 0 {
		d.Skips["decisions about concepts that are not loaded or not exported"] = n
	}
	return d
}

func hasVocabulary(c graph.Counts) bool { return c.Classes+c.Terms+c.Mappings > 0 }

// credits gives a line for each source that the vocabulary is made from.
func (d *Draft) credits() []string {
	var credits []string
	for _, s := range d.Index.Sources() {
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
		if licence.Restricts(s.Source) && !strings.Contains(credit, notation.Restricted) {
			credit += ", " + notation.Restricted
		}
		credits = append(credits, credit)
	}
	return credits
}
