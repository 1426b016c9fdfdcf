package mesh

import (
	"slices"
	"strings"

	"healthlex/graph"
)

// synonyms gives the record's name and each concept's terms. Entry terms have
// no register: "Heart Attack" is one, and so is "Myocardial Infarct".
func (r *record) synonyms(skips graph.Skips) []graph.Synonym {
	synonyms := []graph.Synonym{{Text: r.name, Lang: graph.English, Register: graph.Professional, Preferred: true}}
	for _, c := range r.concepts {
		scope, needed := r.scope(c), c.neededTerms(r.name)
		if dropped := len(c.terms) - len(needed); dropped > 0 {
			skips["terms that only invert, hyphenate or pluralise another"] += dropped
		}
		for _, t := range needed {
			abbreviation := t.lexicalTag == "ABB" || t.lexicalTag == "ACR"
			if t.text == r.name {
				synonyms[0].Abbreviation = abbreviation
				continue
			}
			hidden := t.permuted == "Y" && !uninverts(t.text, r.name)
			synonyms = append(synonyms, graph.Synonym{Text: t.text, Lang: graph.English, Scope: scope, Abbreviation: abbreviation, Hidden: hidden})
		}
	}
	return synonyms
}

// scope compares a concept with the preferred one. Where the file does not, a
// chemical's other concepts are its brands, salts and isomers, and anything
// else is only known to be related.
func (r *record) scope(c concept) graph.Scope {
	if c.preferred {
		return graph.Exact
	}
	main := r.preferredConcept().id
	for _, rel := range r.relations {
		from, to := rel.first == main && rel.second == c.id, rel.first == c.id && rel.second == main
		switch {
		case from && rel.name == "NRW", to && rel.name == "BRD":
			return graph.Narrow
		case from && rel.name == "BRD", to && rel.name == "NRW":
			return graph.Broad
		case from, to:
			return graph.Related
		}
	}
	if slices.ContainsFunc(r.treeNumbers, func(number string) bool { return number[0] == 'D' }) {
		return graph.Narrow
	}
	return graph.Related
}

// neededTerms leaves out what NLM's program permuted from another term and no
// reader of text needs: inversions, plurals, and spaces for hyphens. It keeps
// singulars and natural word order, which may be all that anyone writes.
func (c concept) neededTerms(name string) []term {
	if len(c.terms) < 2 {
		return c.terms
	}
	spellings := make([]string, len(c.terms))
	first := make(map[string]int, len(c.terms))
	for i, t := range slices.Backward(c.terms) {
		spellings[i] = strings.ToLower(strings.ReplaceAll(t.text, "-", " "))
		first[spellings[i]] = i
	}
	var needed []term
	seen := make(map[string]bool, len(c.terms))
	for i, t := range c.terms {
		words := wordSet(spellings[i])
		_, plural := first[singular(spellings[i])]
		repeats := first[spellings[i]] < i || plural && singular(spellings[i]) != spellings[i] ||
			strings.Contains(t.text, ", ") && (t.permuted == "Y" || seen[words])
		if i == 0 || t.permuted == "N" || !repeats || uninverts(t.text, name) {
			needed = append(needed, t)
		}
		seen[words] = true
	}
	return needed
}

// uninverts reports whether text is a name such as "Diabetes Mellitus, Type 2" as people say it.
func uninverts(text, name string) bool {
	head, modifiers, inverted := strings.Cut(name, ", ")
	if !inverted {
		return text == name
	}
	rest, ends := strings.CutSuffix(text, " "+head)
	return ends && uninverts(rest, modifiers)
}

// singular undoes the regular plural that NLM's program makes.
func singular(spelling string) string {
	if stem, ok := strings.CutSuffix(spelling, "ies"); ok {
		return stem + "y"
	}
	return strings.TrimSuffix(spelling, "s")
}

// wordSet is alike for spellings that differ in the order and number of their words.
func wordSet(spelling string) string {
	words := strings.Fields(spelling)
	for i, word := range words {
		words[i] = singular(strings.TrimSuffix(word, ","))
	}
	slices.Sort(words)
	return strings.Join(words, " ")
}
