package embeddings

import (
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/vocabulary"
	"healthlex/internal/text"
	"healthlex/loader/mine/embeddings/phrase"
)

// concept is what a vocabulary says of one meaning in the corpus's language.
type concept struct {
	code string
	// labels are the names to find synonyms for, and others the professional
	// synonyms that stand in where no label is frequent.
	labels, others []string
	// lay are its exact consumer synonyms; names are all of every kind.
	lay, names []string
}

// readConcepts also returns the names that may guide segmentation. Those leave
// out what curators added, so that a review never changes the embedding.
func readConcepts(v *vocabulary.Vocabulary, lang string, withheld func(c *graph.Concept, name string) bool) (concepts []concept, dictionary []string) {
	if v == nil {
		return nil, nil
	}
	for source := range v.Concepts() {
		var c concept
		for _, a := range source.Synonyms {
			if !inLanguage(a.Synonym, lang) || withheld != nil && withheld(source, a.Text) {
				continue
			}
			c.add(a, source)
			if a.Source != graph.Curators {
				dictionary = append(dictionary, a.Text)
			}
		}
		if len(c.names) > 0 {
			concepts = append(concepts, c)
		}
	}
	return concepts, dictionary
}

// inLanguage knows Chinese by its script, since tables often name no language.
func inLanguage(s graph.Synonym, lang string) bool {
	return s.Lang == lang || lang == phrase.Chinese && s.Lang == graph.English && text.IsHan(s.Text)
}

func (c *concept) add(a graph.Assertion, source *graph.Concept) {
	c.names = append(c.names, a.Text)
	if c.code == "" {
		c.code = a.Code
	}
	isLabel := a.Preferred || slices.ContainsFunc(source.Codes, func(code graph.Code) bool { return code.Label == a.Text })
	switch {
	case a.Scope != graph.Exact:
	case a.Register == graph.Consumer:
		c.lay = append(c.lay, a.Text)
	case a.Hidden || a.Abbreviation:
	case isLabel:
		c.labels = append(c.labels, a.Text)
	case a.Register == graph.Professional:
		c.others = append(c.others, a.Text)
	}
}

// term is a professional term that the corpus has often enough.
type term struct {
	text, code string
	unit       int32
	// names are the normal forms of all that is known to mean the same.
	names map[string]bool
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
	// named holds the normal form of every concept's every name.
	named map[string]bool
	// rare holds the keys of the terms that the corpus has too seldom.
	rare map[string]bool
	// flagged holds the normal forms of the missing concepts that were reviewed.
	flagged map[string]bool
}

// normal is the form that a term shares with its inflections.
func normal(name string) string { return strings.Join(text.NormalWords(name), " ") }

func newKnowledge(s *space, concepts []concept, seeds []Pair) *knowledge {
	k := &knowledge{space: s, byUnit: map[int32]*term{}, named: map[string]bool{}, rare: map[string]bool{}, flagged: map[string]bool{}}
	for _, c := range concepts {
		k.addConcept(c)
	}
	codes := k.codesOf(seeds, concepts)
	for _, seed := range seeds {
		k.named[normal(seed.Term)] = true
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
	names := make([]string, len(c.names))
	for i, name := range c.names {
		names[i] = normal(name)
		k.named[names[i]] = true
	}
	asked := c.labels
	if !slices.ContainsFunc(asked, k.space.has) {
		if i := slices.IndexFunc(c.others, k.space.has); i >= 0 {
			asked = c.others[i : i+1]
		}
	}
	for _, label := range asked {
		if t := k.term(label, c.code); t != nil {
			for _, name := range names {
				t.names[name] = true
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
	if own := k.space.Units[unit]; !own.Whole && len(own.Words) == 1 { // as HPO's root, "All"
		return nil
	}
	if k.byUnit[unit] == nil {
		k.byUnit[unit] = &term{text: name, code: code, unit: unit, names: map[string]bool{normal(name): true}}
		k.terms = append(k.terms, k.byUnit[unit])
	}
	return k.byUnit[unit]
}

func (k *knowledge) addSynonym(t *term, lay string) {
	t.names[normal(lay)] = true
	if unit, ok := k.space.findLay(lay); ok && !k.space.contains(unit, t.unit) && !slices.Contains(t.synonyms, unit) {
		t.synonyms = append(t.synonyms, unit)
	}
}

// addReviews takes any miner's accepted synonyms as seeds and rejected ones as
// negatives. A term that was reviewed as a missing concept is not flagged again.
func (k *knowledge) addReviews(decisions []graph.Decision) {
	for _, decision := range graph.Standing(decisions) {
		if decision.Review == nil {
			continue
		}
		c := decision.Review.Candidate
		paired, ok := k.space.find(c.PairedWith)
		t := k.byUnit[paired]
		switch {
		case c.Kind == graph.KindMissing:
			k.flagged[normal(c.Term)] = true
		case !ok || t == nil || c.Kind == graph.KindIsA || c.Kind == graph.KindRegister:
		case decision.Review.Status == graph.Accepted:
			k.addSynonym(t, c.Term)
		case decision.Review.Status == graph.Rejected:
			if unit, ok := k.space.findLay(c.Term); ok && !slices.Contains(t.synonyms, unit) {
				t.rejected = append(t.rejected, unit)
			}
		}
	}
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
