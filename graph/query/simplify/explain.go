package simplify

import (
	"slices"
	"strings"
	"unicode"

	"healthlex/graph"
	"healthlex/internal/english"
	"healthlex/internal/text"
)

// explain returns the plain words for a piece, or "". Whole says that no word beside it changes its meaning.
func (s *simplifier) explain(p *piece, whole bool) string {
	written := s.text[p.start:p.end]
	if p.abbreviated && wellKnown[strings.TrimSuffix(english.Fold(written), "s")] || wellKnown[english.Fold(written)] {
		return ""
	}
	var c *graph.Concept
	if whole && p.mention != nil && p.mention.Scope == graph.Exact {
		c = s.concept(p.mention.Concept)
		if name := s.vocab.LayName(c, s.opts.Lang); !p.mention.Lay && s.isFitName(name, c, p) {
			return inRunningText(name, c)
		}
	}
	switch {
	case !s.inEnglish():
		return ""
	case p.entry != nil && p.entry.plain != "":
		return p.entry.explain(whole, p.abbreviated && letters(written) != letters(p.entry.spelling))
	case p.abbreviated && p.entry != nil:
		return p.entry.spelling
	case c == nil:
		return ""
	case p.abbreviated && len(c.Name) > len(written)+1:
		return c.Name
	case hardest(written) <= english.Familiar, respellsEasyTerm(written, c):
		return ""
	}
	return shortDefinition(c, written)
}

// respellsEasyTerm reports whether some words are hard only by an ending or a missing space: "childs", "weightloss".
func respellsEasyTerm(written string, c *graph.Concept) bool {
	own := letters(written)
	return slices.ContainsFunc(c.Synonyms, func(a graph.Assertion) bool { return letters(a.Text) == own && hardest(a.Text) <= english.Familiar })
}

// longestEasyWord is in letters.
const longestEasyWord = 12

// explain spells an abbreviation out too, where the plain words describe it rather than name it and its own are not forbidding.
func (e *entry) explain(whole, abbreviated bool) string {
	forbidding := func(word string) bool { return len(word) > longestEasyWord }
	switch {
	case !whole && e.reach == english.Whole:
		return ""
	case abbreviated && len(strings.Fields(e.plain)) > 2 && !slices.ContainsFunc(english.FoldedWords(e.spelling), forbidding):
		return e.spelling + ": " + e.plain
	}
	return e.plain
}

var wellKnown = english.Set("well-known")

func (s *simplifier) concept(no graph.ConceptNo) *graph.Concept {
	if s.concepts[no] == nil {
		s.concepts[no] = s.vocab.Concept(no)
	}
	return s.concepts[no]
}

// longestName is the most words of a lay name that is preferred to the glossary's. A longer one is a definition, and often a grave one.
const longestName = 4

// isFitName keeps words from being explained by harder ones, "low back pain" by "lumbago", or by
// themselves, "rash" by "skin rash". A curator's choice need not be easy, and only English can be judged.
func (s *simplifier) isFitName(name string, c *graph.Concept, p *piece) bool {
	written, g := s.text[p.start:p.end], glossary()
	i := slices.IndexFunc(c.Synonyms, func(a graph.Assertion) bool { return a.Text == name && a.Register == graph.Consumer })
	switch {
	case i < 0 || holdsAll(contentOf(written), contentOf(name)):
		return false
	case c.Synonyms[i].Lang != "" && c.Synonyms[i].Lang != graph.English:
		return true
	case !p.abbreviated && (holdsAll(contentOf(name), contentOf(written)) || p.entry == nil && g.isEasy(written)):
		return false
	case slices.ContainsFunc(c.Synonyms, func(a graph.Assertion) bool { return a.Text == name && a.Source == graph.Curators }):
		return true
	case p.abbreviated && p.entry != nil && p.entry.plain == "" && g.isEasy(p.entry.spelling):
		return false // its own words are easy, and exact
	case g.isEasy(name):
		return p.entry == nil || p.entry.plain == "" || len(strings.Fields(name)) <= longestName && !isSingularOf(p.entry.plain, name)
	}
	return p.entry == nil && hardest(name) < min(hardest(written), english.Rare) &&
		!slices.ContainsFunc(english.FoldedWords(name), func(word string) bool { return g.jargon[word] })
}

// inRunningText takes from an English lay name the capitals that it has only as a heading. A curator's stays as it is.
func inRunningText(name string, c *graph.Concept) string {
	if slices.ContainsFunc(c.Synonyms, func(a graph.Assertion) bool {
		return a.Text == name && (a.Source == graph.Curators || a.Lang != "" && a.Lang != graph.English)
	}) {
		return name
	}
	words := strings.Split(name, " ")
	for i, word := range words {
		lower := strings.ToLower(word)
		eponym := strings.Contains(word, "'") || i == 0 && len(words) > 1 && strings.EqualFold(words[1], "syndrome")
		if len(word) > 1 && len(lower) > 1 && word[1:] == lower[1:] && !eponym && hardest(lower) <= english.Rare {
			words[i] = lower
		}
	}
	return strings.Join(words, " ")
}

func hardest(phrase string) (level english.Level) {
	for _, word := range english.FoldedWords(phrase) {
		if !english.IsNumber(word) {
			level = max(level, english.LevelOf(strings.TrimSuffix(word, "'s")))
		}
	}
	return level
}

// longestDefinition is in words.
const longestDefinition = 12

// shortDefinition returns the first sentence of a definition, if all of it is short and easy.
// A clause is never cut from a longer one, since what follows may reverse it.
func shortDefinition(c *graph.Concept, written string) string {
	for _, definition := range []string{predicate(firstSentence(c.LayDefinition), c, written), firstSentence(c.Definition)} {
		words := strings.Fields(definition)
		if len(words) < 2 || len(words) > longestDefinition || strings.ContainsAny(definition, "():;") || !glossary().isEasy(definition) {
			continue
		}
		for i, word := range words { // MeSH writes the names of its other headings in capitals
			if i == 0 || len(word) > len("DNA") && word == strings.ToUpper(word) && unicode.IsLetter(rune(word[0])) {
				words[i] = strings.ToLower(word)
			}
		}
		return strings.Join(words, " ")
	}
	return ""
}

func firstSentence(s string) string {
	for sentence := range text.Sentences(s) {
		return strings.TrimSuffix(sentence, ".")
	}
	return ""
}

// predicate turns "An abscess is a pocket of pus" into "a pocket of pus". It is "" for a sentence that defines nothing.
func predicate(sentence string, c *graph.Concept, written string) string {
	subject, rest, found := strings.Cut(sentence, " is ")
	if !found {
		subject, rest, found = strings.Cut(sentence, " are ")
	}
	if !found {
		subject, rest = "", sentence
	}
	article, _, _ := strings.Cut(strings.ToLower(rest), " ")
	named := subject == "" || slices.Equal(contentOf(subject), contentOf(c.Name)) || slices.Equal(contentOf(subject), contentOf(written))
	if !named || article != "a" && article != "an" || slices.ContainsFunc(strings.Fields(rest), isJudgement) {
		return ""
	}
	return rest
}

// isJudgement finds the words of a sentence that says how bad a thing is rather than what it is.
func isJudgement(word string) bool {
	return slices.Contains([]string{"common", "rare", "serious", "fatal", "deadly", "life-threatening"}, strings.TrimSuffix(word, ","))
}

func holdsAll(words, wanted []string) bool {
	return !slices.ContainsFunc(wanted, func(word string) bool { return !slices.Contains(words, word) })
}

// contentOf returns the normal words of s, without the stop words.
func contentOf(s string) []string {
	words := slices.DeleteFunc(english.FoldedWords(s), english.IsStop)
	for i, word := range words {
		words[i] = english.Normalize(word)
	}
	return words
}
