package embeddings

import (
	"cmp"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/vocabulary"
	"healthlex/internal/english"
	"healthlex/loader/mine/embeddings/phrase"
)

// term is a professional term that the corpus has often enough.
type term struct {
	text, code string
	unit       int32
	// names are the normal forms of all that is known to mean the same.
	names map[string]bool
	// owned is as named in knowledge, for the term's own concepts.
	owned map[string]int
	// synonyms and rejected are the units that teach: seeds and negatives.
	synonyms, rejected []int32
}

func (t *term) teaches() bool { return len(t.synonyms)+len(t.rejected) > 0 }

// unknown drops from a ranking the term's known names, and what was rejected for it.
func (t *term) unknown(s *space, ranking []scored) []scored {
	return slices.DeleteFunc(ranking, func(entry scored) bool {
		return t.names[s.normals[entry.unit]] || slices.Contains(t.rejected, entry.unit)
	})
}

// knowledge is the vocabulary, seeds and reviews as they bear on one corpus.
type knowledge struct {
	space  *space
	terms  []*term
	byUnit map[int32]*term
	// named counts, for each normal form, the concepts that have it as a name.
	named map[string]int
	// rare holds the keys of the terms that the corpus has too seldom.
	rare map[string]bool
	// flagged holds the normal forms of the missing concepts that were reviewed.
	flagged map[string]bool
	swaps   swaps
}

// normal is the form that a term shares with its inflections.
func normal(name string) string { return strings.Join(english.NormalWords(name), " ") }

func newKnowledge(s *space, concepts []concept, seeds []Pair) *knowledge {
	k := &knowledge{space: s, byUnit: map[int32]*term{}, named: map[string]int{}, rare: map[string]bool{}, flagged: map[string]bool{}, swaps: swaps{}}
	for _, c := range concepts {
		k.addConcept(c)
	}
	codes := k.codesOf(seeds, concepts)
	for _, seed := range seeds {
		form := normal(seed.Term)
		k.named[form] = max(k.named[form], 1)
		k.swaps.add(s.spelling, form, normal(seed.Lay))
		if t := k.term(seed.Term, codes[phrase.Key(seed.Term)]); t != nil && seed.Lay != "" {
			k.addSynonym(t, seed.Lay)
		}
	}
	return k
}

// codesOf finds a concept for each seed's term, by key, among all names.
func (k *knowledge) codesOf(seeds []Pair, concepts []concept) map[string]string {
	codes := map[string]string{}
	for _, seed := range seeds {
		codes[phrase.Key(seed.Term)] = ""
	}
	for _, c := range concepts {
		for _, name := range slices.Concat(c.labels, c.others) {
			if code, wanted := codes[phrase.Key(name)]; wanted && code == "" {
				codes[phrase.Key(name)] = c.code
			}
		}
	}
	return codes
}

func (k *knowledge) addConcept(c concept) {
	names := map[string]bool{}
	for _, name := range c.names {
		names[normal(name)] = true
	}
	for name := range names {
		k.named[name]++
	}
	if len(c.labels) > 0 {
		label := normal(c.labels[0])
		for _, synonym := range slices.Concat(c.lay, c.others) {
			k.swaps.add(k.space.spelling, label, normal(synonym))
		}
	}
	asked := c.labels
	if !slices.ContainsFunc(asked, k.space.has) {
		if i := slices.IndexFunc(c.others, k.space.has); i >= 0 {
			asked = c.others[i : i+1]
		}
	}
	var terms []*term
	for _, label := range asked {
		if t := k.term(label, c.code); t != nil && !slices.Contains(terms, t) {
			terms = append(terms, t)
			for name := range names {
				t.names[name] = true
				t.owned[name]++
			}
			for _, lay := range c.lay {
				k.addSynonym(t, lay)
			}
		}
	}
}

// term finds or adds the term with a text. It is nil if that is too rare,
// or is spelt like a function word.
func (k *knowledge) term(name, code string) *term {
	unit, ok := k.space.find(name)
	if !ok {
		k.rare[phrase.Key(name)] = true
		return nil
	}
	if k.space.isFunctionWord(unit) { // as HPO's root, "All"
		return nil
	}
	if k.byUnit[unit] == nil {
		k.byUnit[unit] = &term{text: name, code: code, unit: unit, names: map[string]bool{normal(name): true}, owned: map[string]int{}}
		k.terms = append(k.terms, k.byUnit[unit])
	}
	return k.byUnit[unit]
}

// namesOther reports whether a unit names a concept other than a term's. A seed
// may, so the seeds show how much that should count against a candidate.
func (k *knowledge) namesOther(unit int32, t *term) bool {
	form := k.space.normals[unit]
	return k.named[form] > t.owned[form]
}

func (k *knowledge) addSynonym(t *term, lay string) {
	t.names[normal(lay)] = true
	if unit, ok := k.space.findLay(lay); ok && !k.space.contains(unit, t.unit) && !slices.Contains(t.synonyms, unit) {
		t.synonyms = append(t.synonyms, unit)
	}
}

// addReviews takes any miner's accepted synonyms as seeds and rejected ones as
// negatives. A term that was reviewed as a missing concept is not flagged again.
func (k *knowledge) addReviews(decisions []graph.Decision, v *vocabulary.Vocabulary) {
	for _, decision := range graph.Standing(decisions) {
		if decision.Review == nil {
			continue
		}
		c := decision.Review.Candidate
		paired, ok := k.space.find(c.PairedWith)
		t, kind := k.byUnit[paired], cmp.Or(decision.Review.Kind, c.Kind)
		switch {
		case c.Kind == graph.KindMissing:
			k.flagged[normal(c.Term)] = true
		case !ok || t == nil || kind == graph.KindIsA || kind == graph.KindRegister || kind == graph.KindMissing:
		case redirected(decision, v):
		case decision.Review.Status == graph.Accepted:
			k.addSynonym(t, c.Term)
		case decision.Review.Status == graph.Rejected:
			if unit, ok := k.space.findLay(c.Term); ok && !slices.Contains(t.synonyms, unit) {
				t.rejected = append(t.rejected, unit)
			}
		}
	}
}

// redirected reports whether a term was accepted for a concept other than the mined one.
func redirected(d graph.Decision, v *vocabulary.Vocabulary) bool {
	if v == nil || len(d.Edits) == 0 {
		return false
	}
	mined, hasMined := v.Find(d.Review.Candidate.Code)
	chosen, hasChosen := v.Follow(d.Edits[0].Concept)
	return hasMined && hasChosen && mined != chosen
}

// maxTeachers bounds the terms that are learnt from. The few parameters that
// they settle gain nothing from more.
const maxTeachers = 400

// teachers are the terms with seeds or negatives, evenly thinned to maxTeachers.
func (k *knowledge) teachers() []*term {
	var reviewed, seeded []*term
	for _, t := range k.terms {
		if len(t.rejected) > 0 {
			reviewed = append(reviewed, t)
		} else if t.teaches() {
			seeded = append(seeded, t)
		}
	}
	reviewed = thin(reviewed, maxTeachers/2)
	return append(reviewed, thin(seeded, maxTeachers-len(reviewed))...)
}

// thin returns at most n items, evenly spread.
func thin[T any](items []T, n int) []T {
	kept := make([]T, min(n, len(items)))
	for i := range kept {
		kept[i] = items[i*len(items)/len(kept)]
	}
	return kept
}

func unitsOf(terms []*term) []int32 {
	units := make([]int32, len(terms))
	for i, t := range terms {
		units[i] = t.unit
	}
	return units
}
