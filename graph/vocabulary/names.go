package vocabulary

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"healthlex/graph"
	"healthlex/internal/order"
)

// Name returns a concept's professional name in a language, or its usual name
// where it has none in that language.
func Name(c *graph.Concept, lang string) string {
	return cmp.Or(bestName(c, lang).Text, c.Name)
}

// NameLang returns the language of a concept's usual name.
func NameLang(c *graph.Concept) string { return cmp.Or(bestName(c, "").Lang, graph.English) }

// LayName returns a concept's preferred consumer name in a language, or "".
func (v *Vocabulary) LayName(c *graph.Concept, lang string) string {
	if lang == "" {
		return c.LayName
	}
	name := bestName(c, lang)
	name.Lang = lang
	return v.layName(c, name, c.No)
}

func showable(s graph.Synonym) bool { return s.Scope == graph.Exact && !s.Hidden }

// bestName prefers English where lang is empty, then a curator's choice, a term that is no mere
// abbreviation, one that is not a consumer's, a source's label, one that is not inverted, a professional term, and the earlier source.
func bestName(c *graph.Concept, lang string) graph.Synonym {
	best, bestRank := graph.Assertion{}, -1
	for _, a := range c.Synonyms {
		if !showable(a.Synonym) || lang != "" && a.Lang != lang {
			continue
		}
		rank := int(bit(a.Lang == graph.English, 128) | bit(a.AsName, 64) | bit(a.Preferred || !a.Abbreviation, 32) | bit(a.Register != graph.Consumer, 16) | bit(a.Preferred, 8) |
			bit(!isInverted(a.Text), 4) | bit(a.Register == graph.Professional, 2) | bit(!a.Abbreviation, 1))
		if rank > bestRank {
			best, bestRank = a, rank
		}
	}
	if best.AsName {
		return best.Synonym
	}
	if disease, outvoted := diseaseName(c, best); outvoted {
		best = disease
	}
	if isInverted(best.Text) {
		return naturalOrder(c, best.Synonym)
	}
	return best.Synonym
}

// diseaseName overrules the HPO, which knows a disease by its sign: rabies as "Hydrophobia". It finds a label
// that a disease ontology and another source agree on, where no other label has a word of the HPO's.
func diseaseName(c *graph.Concept, sign graph.Assertion) (name graph.Assertion, found bool) {
	if len(c.Codes) < 3 || !strings.HasPrefix(sign.Code, "HP:") {
		return name, false
	}
	words := nameWords(sign.Text)
	others := slices.DeleteFunc(slices.Clone(c.Codes), func(code graph.Code) bool { return code.ID == sign.Code })
	if slices.ContainsFunc(others, func(code graph.Code) bool { return len(unshared(words, nameWords(code.Label))) < len(words) }) {
		return name, false
	}
	for _, a := range c.Synonyms {
		isDisease := strings.HasPrefix(a.Code, "DOID:") || strings.HasPrefix(a.Code, "MONDO:")
		if isDisease && a.Preferred && showable(a.Synonym) && a.Lang == sign.Lang && slices.ContainsFunc(others, func(code graph.Code) bool {
			return code.Source != a.Source && nameKey(code.Label) == nameKey(a.Text)
		}) {
			return a, true
		}
	}
	return name, false
}

func isInverted(name string) bool { return strings.Contains(name, ", ") }

// naturalOrder returns the synonym that has an inverted name's words as people say them, or else that name.
func naturalOrder(c *graph.Concept, name graph.Synonym) graph.Synonym {
	natural := uninverted(name.Text)
	for _, a := range c.Synonyms {
		if showable(a.Synonym) && a.Lang == name.Lang && a.Register != graph.Consumer && strings.EqualFold(a.Text, natural) {
			return a.Synonym
		}
	}
	return name
}

// layName chooses among the exact consumer synonyms in the language of name. What people write for any of some concepts counts for it.
func (v *Vocabulary) layName(c *graph.Concept, name graph.Synonym, written ...graph.ConceptNo) string {
	uses := func(term string) (n int) {
		for i := 0; v.usage != nil && i < len(written); i++ {
			n += v.usage(written[i], term)
		}
		return n
	}
	var best *graph.Assertion
	for i := range c.Synonyms {
		a := &c.Synonyms[i]
		if a.Register != graph.Consumer || !showable(a.Synonym) || a.Lang != name.Lang {
			continue
		}
		if best == nil || compareLay(c, name.Text, a, best, uses) > 0 {
			best = a
		}
	}
	if best == nil {
		return ""
	}
	if best.Preferred && slices.ContainsFunc(v.sources, func(s graph.Source) bool { return s.Format == graph.FormatMedlinePlus && s.Name == best.Source }) {
		return asSpoken(c, best)
	}
	return best.Text
}

// asSpoken returns a lay synonym with the words of a topic's title in another order,
// if there is one: a title such as "Diabetes Type 2" is ordered for an index.
func asSpoken(c *graph.Concept, title *graph.Assertion) string {
	key, words := nameKey(title.Text), nameWords(title.Text)
	spoken := func(a graph.Assertion) bool {
		return a.Register == graph.Consumer && showable(a.Synonym) && a.Lang == title.Lang && nameKey(a.Text) == key
	}
	if first := c.Synonyms[slices.IndexFunc(c.Synonyms, spoken)]; !slices.Equal(nameWords(first.Text), words) && !strings.Contains(first.Text, " of ") {
		return first.Text
	}
	return title.Text
}

// compareLay is positive where a is a better lay name than b, which stands
// before it. A curator's choice comes first, then the earliest source's own
// choice. Among the rest, what people write most wins, then a label that is
// lay already, what more sources know, and the plainer words.
func compareLay(c *graph.Concept, name string, a, b *graph.Assertion, uses func(term string) int) int {
	if a.AsLayName || b.AsLayName {
		return order.TrueFirst(b.AsLayName, a.AsLayName)
	}
	if a.Preferred && b.Preferred {
		return order.TrueFirst(false, a.Source == graph.Curators)
	}
	if better := cmp.Or(order.TrueFirst(b.Preferred, a.Preferred), order.TrueFirst(a.Abbreviation, b.Abbreviation)); better != 0 {
		return better
	}
	return cmp.Or(
		cmp.Compare(uses(a.Text), uses(b.Text)),
		order.TrueFirst(strings.EqualFold(b.Text, name), strings.EqualFold(a.Text, name)),
		cmp.Compare(timesAsserted(c, a.Text), timesAsserted(c, b.Text)),
		cmp.Compare(longestWord(b.Text), longestWord(a.Text)),
		cmp.Compare(len(b.Text), len(a.Text)),
		cmp.Compare(b.Text, a.Text),
	)
}

func timesAsserted(c *graph.Concept, text string) (n int) {
	for _, a := range c.Synonyms {
		if strings.EqualFold(a.Text, text) {
			n++
		}
	}
	return n
}

func longestWord(text string) (n int) {
	for word := range strings.FieldsSeq(text) {
		n = max(n, utf8.RuneCountInString(word))
	}
	return n
}
