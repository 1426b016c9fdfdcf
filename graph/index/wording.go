package index

// By which of its terms a question mentions a concept.

import (
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/internal/english"
)

// wording is how one question writes one concept.
type wording struct {
	// forms has each once, parted by formEnd. Nearly always it is one, and then a part of the question's own text.
	forms string
	// filed says that it stands only in the topic, which is the source's word and not the asker's.
	filed bool
}

const formEnd = "\x00"

func (w *wording) note(form string, filed bool) {
	if w.forms == "" || w.filed && !filed {
		*w = wording{form, filed}
		return
	}
	for known := range strings.SplitSeq(w.forms, formEnd) {
		if filed || strings.EqualFold(known, form) {
			return
		}
	}
	w.forms += formEnd + form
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

func (g *tagging) wording(q QuestionNo, no graph.ConceptNo) wording {
	if i := slices.IndexFunc(g.mentions[q], func(m mention) bool { return m.concept == no }); i >= 0 {
		return g.mentions[q][i].wording
	}
	return wording{}
}

// Wording returns the words by which a question first mentions a concept, and the graph.Key of
// the term that they are a form of. That is empty where they are misspelt or only resemble one.
func (ix *Index) Wording(q QuestionNo, no graph.ConceptNo) (words, key string) {
	words, _, _ = strings.Cut(ix.tags.wording(q, no).forms, formEnd)
	return words, ix.termKeys(no).of(words)
}

// TermMentions counts, by graph.Key, the questions whose askers used each term for a concept, negated or not.
func (ix *Index) TermMentions(no graph.ConceptNo) map[string]int {
	questions := ix.tags.mentioning()[no]
	if len(questions) == 0 {
		return nil
	}
	counts, keys := map[string]int{}, ix.termKeys(no)
	for _, q := range questions {
		w, used := ix.tags.wording(q, no), make([]string, 0, 4)
		for form := range strings.SplitSeq(w.forms, formEnd) {
			if key := keys.of(form); key != "" && !w.filed && !slices.Contains(used, key) {
				used = append(used, key)
				counts[key]++
			}
		}
	}
	return counts
}

// reworded returns the concepts that some questions write otherwise than in an earlier tagging.
func (g *tagging) reworded(earlier *tagging, questions []QuestionNo) (concepts []graph.ConceptNo) {
	for _, q := range questions {
		for _, m := range slices.Concat(earlier.mentions[q], g.mentions[q]) {
			if earlier.wording(q, m.concept) != g.wording(q, m.concept) {
				concepts = append(concepts, m.concept)
			}
		}
	}
	return concepts
}
