package index

// By which of its terms a question mentions a concept.

import (
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/internal/english"
)

// wording is how some questions write one concept.
type wording struct {
	// forms has each once, parted by formEnd. Nearly always it is one.
	forms string
	// askers counts the questions that have it otherwise than as their topic.
	askers int32
}

const formEnd = "\x00"

func (w wording) first() string {
	first, _, _ := strings.Cut(w.forms, formEnd)
	return first
}

// note adds a form to those of a mention.
func (m *mention) note(forms *string, form string, filed bool) {
	switch {
	case *forms == "" || m.filed && !filed:
		*forms, m.filed = form, filed
	case !filed && !hasForm(*forms, form):
		*forms += formEnd + form
	}
}

func hasForm(forms, form string) bool {
	for known := range strings.SplitSeq(forms, formEnd) {
		if strings.EqualFold(known, form) {
			return true
		}
	}
	return false
}

// usage is a vocabulary.Usage.
func (g *tagging) usage(no graph.ConceptNo, term string) (askers int) {
	for _, w := range g.wordings.At(no) {
		if hasForm(w.forms, term) {
			askers += int(w.askers)
		}
	}
	return askers
}

// termKeys gives the graph.Key of a concept's terms, by itself and by its gist.
type termKeys map[string]string

// gist is alike for a term's inflections and word orders, and is no graph.Key.
func gist(text string) string {
	words := slices.DeleteFunc(english.NormalWords(text), english.IsIdle)
	slices.Sort(words)
	return formEnd + strings.Join(words, " ")
}

func (ix *Index) termKeys(no graph.ConceptNo) termKeys {
	if known, found := ix.worded.Load(no); found {
		return known.(termKeys)
	}
	keys := termKeys{}
	for _, a := range ix.vocab.Assertions(no) {
		if key := graph.Key(a.Text); keys[key] == "" {
			keys[key] = key
			if g := gist(a.Text); keys[g] == "" || len(key) < len(keys[g]) {
				keys[g] = key
			}
		}
	}
	ix.worded.Store(no, keys)
	return keys
}

func (k termKeys) of(form string) string {
	if key := k[graph.Key(form)]; key != "" {
		return key
	}
	return k[gist(form)]
}

// Wording returns the words by which a question first mentions a concept, and the graph.Key of
// the term that they are a form of. That is empty where they are misspelt or only resemble one.
func (ix *Index) Wording(q QuestionNo, no graph.ConceptNo) (words, key string) {
	for _, m := range ix.tags.mentions.At(q) {
		if m.concept == no {
			words = ix.tags.wordings.At(no)[m.wording].first()
		}
	}
	return words, ix.termKeys(no).of(words)
}

// TermMentions counts, by graph.Key, the questions whose askers used each term for a concept, negated or not.
func (ix *Index) TermMentions(no graph.ConceptNo) map[string]int {
	if len(ix.tags.mentioning.At(no)) == 0 {
		return nil
	}
	counts, keys := map[string]int{}, ix.termKeys(no)
	for _, w := range ix.tags.wordings.At(no) {
		used := make([]string, 0, 4)
		for form := range strings.SplitSeq(w.forms, formEnd) {
			if key := keys.of(form); key != "" && w.askers > 0 && !slices.Contains(used, key) {
				used = append(used, key)
				counts[key] += int(w.askers)
			}
		}
	}
	return counts
}
