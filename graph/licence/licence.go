// Package licence decides what may be passed on to others. Every file that leaves
// the graph is written from what Shareable returns, unless its user asks for more.
package licence

import (
	"cmp"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/internal/text"
)

// Withheld says what Shareable left out.
type Withheld struct {
	// Sources names the restricted ones.
	Sources []string
	// Edits and Candidates count those that copy a term which only such a source has.
	Edits, Candidates int
}

// Restricts reports whether a source may not be passed on.
func Restricts(source graph.Source) bool { return source.Restricted }

// RestrictsAny reports whether one of some sources may not be passed on.
func RestrictsAny(sources []graph.SourceState) bool {
	return slices.ContainsFunc(sources, func(s graph.SourceState) bool { return Restricts(s.Source) })
}

// Shareable returns the records without the restricted sources, and without the copies
// that curators and miners have made of their terms. An index of the result has
// no trace of them: no name, definition, edge or join.
func Shareable(records *graph.Records) (*graph.Records, Withheld) {
	var w Withheld
	open := *records
	open.Sources = nil
	for _, facts := range records.Sources {
		if Restricts(facts.Source) {
			w.Sources = append(w.Sources, facts.Source.Name)
		} else {
			open.Sources = append(open.Sources, facts)
		}
	}
	if len(w.Sources) == 0 {
		return records, w
	}
	terms := restrictedCopies(records)
	open.Decisions = slices.Clone(records.Decisions)
	for i := range open.Decisions {
		d := &open.Decisions[i]
		kept := slices.DeleteFunc(slices.Clone(d.Edits), func(e graph.Edit) bool {
			return terms.hasAny(editTexts(e)) || terms.hasAny(passages(e.Definition.Text))
		})
		w.Edits, d.Edits = w.Edits+len(d.Edits)-len(kept), kept
		if d.Review != nil && terms.hasAny(candidateTexts(d.Review.Candidate)) {
			d.Review = nil
		}
	}
	open.Mined.Runs = nil
	for _, run := range records.Mined.Runs {
		kept := slices.DeleteFunc(slices.Clone(run.Candidates), func(c graph.Candidate) bool { return terms.hasAny(candidateTexts(c)) })
		w.Candidates += len(run.Candidates) - len(kept)
		open.Mined.Runs = append(open.Mined.Runs, &graph.Run{Name: run.Name, Candidates: kept})
	}
	return &open, w
}

// editTexts returns the texts that an edit would put into the vocabulary.
func editTexts(e graph.Edit) []string {
	if e.Op == graph.RemoveSynonym || e.Op == graph.RemoveRow || e.Op == graph.KeepName {
		return nil
	}
	return []string{e.Synonym.Text, e.Concept.Name, e.Other.Name, e.Definition.Text}
}

// passageWords is how many words in a row make one definition a copy of another, however it is edited elsewhere.
const passageWords = 8

// passages returns every run of passageWords words of a definition, or all of a shorter one.
func passages(definition string) (runs []string) {
	words := text.Words(definition)
	for i := 0; i < len(words) && (i == 0 || i+passageWords <= len(words)); i++ {
		runs = append(runs, strings.Join(words[i:min(i+passageWords, len(words))], " "))
	}
	return runs
}

func candidateTexts(c graph.Candidate) []string { return []string{c.Term, c.PairedWith} }

// holders says, by wording, which kinds of source have a text.
type holders map[string]holder

type holder struct{ restricted, open bool }

func (h holders) hasAny(texts []string) bool {
	return slices.ContainsFunc(texts, func(text string) bool {
		held := h[wording(text)]
		return held.restricted && !held.open
	})
}

// restrictedCopies looks up the texts of curators and miners, which are few beside the sources'.
func restrictedCopies(records *graph.Records) holders {
	h, defined := holders{}, false
	note := func(texts []string) {
		for _, text := range texts {
			if text != "" {
				h[wording(text)] = holder{}
			}
		}
	}
	for _, d := range records.Decisions {
		for _, e := range d.Edits {
			note(append(editTexts(e), passages(e.Definition.Text)...))
			defined = defined || e.Definition.Text != ""
		}
		if d.Review != nil {
			note(candidateTexts(d.Review.Candidate))
		}
	}
	for _, run := range records.Mined.Runs {
		for _, c := range run.Candidates {
			note(candidateTexts(c))
		}
	}
	for _, facts := range records.Sources {
		h.find(facts, defined)
	}
	return h
}

func (h holders) find(facts *graph.Facts, withPassages bool) {
	has := func(text string) {
		key := wording(text)
		if held, copied := h[key]; copied {
			held.restricted, held.open = held.restricted || facts.Source.Restricted, held.open || !facts.Source.Restricted
			h[key] = held
		}
	}
	hasDefinition := func(definition string) {
		if has(definition); withPassages {
			for _, passage := range passages(definition) {
				has(passage)
			}
		}
	}
	for _, class := range facts.Classes {
		for _, s := range class.Synonyms {
			has(s.Text)
		}
		hasDefinition(class.Definition)
		for _, definition := range class.Definitions {
			hasDefinition(definition.Text)
		}
	}
}

// wording is alike for a text and a copy of it with other case, accents or punctuation.
func wording(s string) string { return cmp.Or(strings.Join(text.Words(s), " "), s) }
