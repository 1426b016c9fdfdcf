// Package meaning joins the sentence encoder to the graph: it says which texts
// of a source get a vector, and finds the concepts, questions and passages that
// lie near a query. Vectors only ever rank: nothing stored or tagged depends on them.
package meaning

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/zeebo/xxh3"

	"healthlex/graph"
	"healthlex/graph/query/relevance"
	"healthlex/graph/vocabulary"
	"healthlex/internal/english"
)

// Recipe goes up whenever Texts would give other texts for the same source, which then counts as not embedded.
const Recipe = 1

// Kind is a kind of text that has vectors. Its values are stored.
type Kind uint8

// The kinds.
const (
	Terms Kind = iota
	Questions
	Passages
	kinds
)

// Kinds lists the kinds, those that are soonest embedded first.
var Kinds = [kinds]Kind{Terms, Questions, Passages}

// Key stands for a text, under any model.
type Key uint64

// KeyOf returns a text's key.
func KeyOf(text string) Key { return Key(xxh3.HashString(text)) }

// Texts yields those of a source that get a vector. Some may come twice.
// Passages come only from answers that have their Body.
func Texts(facts *graph.Facts, kind Kind) iter.Seq[string] {
	return func(yield func(string) bool) {
		switch kind {
		case Terms:
			classes := &graph.Facts{Source: facts.Source, Classes: facts.Classes}
			for concept := range vocabulary.Resolve([]*graph.Facts{classes}).Concepts() {
				for _, term := range termsOf(concept) {
					if !yield(term) {
						return
					}
				}
			}
		case Questions:
			for i := range facts.Questions {
				if text := QuestionText(&facts.Questions[i]); isLatin(text) && !yield(text) {
					return
				}
			}
		default:
			for _, answer := range facts.Answers {
				for passage := range Split(answer.Body) {
					if text := PassageText(passage); isLatin(text) && !yield(text) {
						return
					}
				}
			}
		}
	}
}

// TermText is what is encoded of a term, or of a phrase that may mean one.
func TermText(term string) string { return strings.ToLower(term) }

// questionBytes is more of a question than the encoder reads.
const questionBytes = 1000

// QuestionText is what is encoded of a question.
func QuestionText(q *graph.Question) string {
	if q.Body == "" {
		return q.Subject
	}
	return strings.TrimSpace(q.Subject + "\n" + q.Body[:min(len(q.Body), questionBytes)])
}

// PassageText is what is encoded of a passage. It leaves out the question, so
// that a paragraph which many answers repeat is encoded once.
func PassageText(passage string) string { return strings.Join(strings.Fields(passage), " ") }

// isLatin reports whether most letters of a text are Latin. To an English
// encoder all other texts look alike, so those are left to their words.
func isLatin(text string) bool {
	balance := 0
	for _, r := range text {
		switch {
		case r < unicode.MaxASCII && unicode.IsLetter(r), unicode.Is(unicode.Latin, r):
			balance++
		case unicode.IsLetter(r):
			balance--
		}
	}
	return balance > 0
}

// mostTermWords leaves out the names that are really definitions.
const mostTermWords = 10

// termsOf returns a concept's English terms, one for each set of words: "Pains, Back" adds nothing to "Back Pain".
func termsOf(concept *graph.Concept) (terms []string) {
	if !isDescribable(concept) {
		return nil
	}
	seen := map[string]bool{}
	for _, inverted := range []bool{false, true} {
		for _, s := range concept.Synonyms {
			if s.Lang != graph.English || s.Hidden || s.Abbreviation || strings.Contains(s.Text, ", ") != inverted || !isLatin(s.Text) {
				continue
			}
			words := slices.DeleteFunc(english.NormalWords(s.Text), func(word string) bool { return word == "of" || word == "the" })
			slices.Sort(words)
			if bag := strings.Join(words, " "); !seen[bag] && len(words) <= mostTermWords {
				seen[bag], terms = true, append(terms, TermText(s.Text))
			}
		}
	}
	return terms
}

// drugClasses is MeSH's branch for what drugs do: diuretics, anticoagulants.
const drugClasses = "D27.505"

// isDescribable reports whether a patient might put a concept in other words. A
// drug, a gene or a species has only names, and to the encoder the nearest name is that of another.
func isDescribable(concept *graph.Concept) bool {
	if slices.ContainsFunc(concept.Branches, func(branch string) bool { return strings.HasPrefix(branch, drugClasses) }) {
		return true
	}
	named := len(concept.Groups) > 0 && slices.Contains([]string{"CHEM", "GENE", "LIVB"}, concept.Groups[0])
	return !named && relevance.Of(concept) != relevance.Foreign
}
