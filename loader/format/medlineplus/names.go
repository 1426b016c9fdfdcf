package medlineplus

import (
	"slices"
	"strings"
	"unicode"

	"healthlex/graph"
	"healthlex/internal/input"
	"healthlex/loader/format/mesh"
)

// synonyms gives the title as the lay name. An also-called name may be only one
// kind of the topic, as "Hypopigmentation" is of "Skin Pigmentation Disorders",
// so it is narrow unless the file shows that it is the same. A see-reference
// only sends a reader to the page.
func (t topic) synonyms() []graph.Synonym {
	synonyms := []graph.Synonym{{Text: t.Title, Lang: t.Language, Register: graph.Consumer, Preferred: true}}
	for _, name := range t.AlsoCalled {
		s := graph.Synonym{Text: input.Tidy(name), Lang: t.Language, Scope: graph.Narrow}
		s.Abbreviation = s.Text == initials(t.Title)
		switch {
		case s.Abbreviation || sameWords(name, t.Title):
			s.Scope, s.Register = graph.Exact, graph.Consumer
		case sameWords(name, t.soleHeading()):
			s.Scope, s.Register = graph.Exact, graph.Professional
		}
		synonyms = append(synonyms, s)
	}
	for _, name := range t.SeeReferences {
		known := slices.ContainsFunc(synonyms, func(s graph.Synonym) bool { return sameWords(name, s.Text) })
		if !known && !strings.Contains(name, ", ") {
			synonyms = append(synonyms, graph.Synonym{Text: name, Lang: t.Language, Scope: graph.Related})
		}
	}
	return synonyms
}

// soleHeading is the name of the one heading that the whole topic is indexed by, or "".
func (t topic) soleHeading() string {
	if len(t.Headings) != 1 || len(t.Headings[0].Qualifiers) > 0 {
		return ""
	}
	return t.Headings[0].Descriptor.Name
}

// headingXrefs ties each topic, by code, to its MeSH headings. These index a
// page and need not mean the same: "Asthma in Children" has Asthma.
func headingXrefs(topics []topic) map[string][]graph.Xref {
	titles := map[string]bool{}
	for _, t := range topics {
		titles[wordSet(t.Title)] = true
	}
	xrefs := map[string][]graph.Xref{}
	for _, t := range topics {
		if t.Language != graph.English && t.Twin.ID != "" {
			continue
		}
		for _, h := range t.Headings {
			if id := h.Descriptor.ID; id != "" {
				xrefs[Prefix+t.ID] = append(xrefs[Prefix+t.ID], graph.Xref{Code: mesh.Prefix + id, Relation: t.relationTo(h, titles)})
			}
		}
	}
	return xrefs
}

// relationTo is exact where the heading's name is the topic's title, or is
// what the topic is also called and no other topic's title.
func (t topic) relationTo(h heading, titles map[string]bool) graph.Relation {
	names := func(name string) bool { return sameWords(name, h.Descriptor.Name) }
	switch {
	case len(h.Qualifiers) > 0:
		return graph.RelatedMatch
	case names(t.Title), len(t.Headings) == 1 && slices.ContainsFunc(t.AlsoCalled, names) && !titles[wordSet(h.Descriptor.Name)]:
		return graph.ExactMatch
	}
	return graph.Cited
}

// words are in lower case, without a plural's or possessive's s.
func words(name string) []string {
	fields := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`-,.;:!?()"`, r) })
	for i, word := range fields {
		if len(word) > len("its") {
			fields[i] = strings.TrimRight(strings.TrimSuffix(word, "s"), "'’")
		}
	}
	return fields
}

func wordSet(name string) string { return strings.Join(slices.Sorted(slices.Values(words(name))), " ") }

func sameWords(a, b string) bool { return wordSet(a) == wordSet(b) }

func initials(title string) string {
	var letters []rune
	for _, word := range words(title) {
		letters = append(letters, unicode.ToUpper([]rune(word + " ")[0]))
	}
	return string(letters)
}
