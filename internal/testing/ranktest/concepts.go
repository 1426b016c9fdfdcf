// Package ranktest makes the vocabularies, golden files and measures that the
// tests of the ranking packages share.
package ranktest

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/query/terms"
	"healthlex/graph/vocabulary"
	"healthlex/internal/text"
)

// Concept makes a concept from "name|synonym|...". A synonym that starts with
// ~ is related, with ! hidden, and with + a consumer's. One in Han is Chinese.
func Concept(no int, names string) *graph.Concept {
	c := &graph.Concept{No: graph.ConceptNo(no)}
	for name := range strings.SplitSeq(names, "|") {
		if name == "" {
			continue
		}
		s := graph.Synonym{Text: strings.TrimLeft(name, "~!+"), Lang: graph.English, Preferred: c.Name == "", Hidden: name[0] == '!'}
		switch name[0] {
		case '~':
			s.Scope = graph.Related
		case '+':
			s.Register = graph.Consumer
		}
		if text.IsHan(s.Text) {
			s.Lang = "zh"
		}
		if s.Preferred {
			c.Name = s.Text
		}
		c.Synonyms = append(c.Synonyms, graph.Assertion{Synonym: s})
	}
	return c
}

// Concepts makes a Concept of each line, numbered in order.
func Concepts(lines ...string) List {
	concepts := make([]*graph.Concept, len(lines))
	for no, names := range lines {
		concepts[no] = Concept(no, names)
	}
	return concepts
}

// List is a vocabulary of concepts that stand at their numbers.
type List []*graph.Concept

// Concepts yields every concept.
func (l List) Concepts() iter.Seq[*graph.Concept] { return slices.Values(l) }

// Assertions returns a concept's synonyms.
func (l List) Assertions(no graph.ConceptNo) []graph.Assertion { return l[no].Synonyms }

// Synonym returns one of those.
func (l List) Synonym(no graph.ConceptNo, place int) graph.Synonym {
	return l[no].Synonyms[place].Synonym
}

// Vocabulary is a List or a resolved vocabulary.
type Vocabulary interface {
	Concepts() iter.Seq[*graph.Concept]
	terms.Vocabulary
}

// Resolved makes of concepts the packed vocabulary that a server holds.
func Resolved(concepts List) *vocabulary.Vocabulary {
	facts := &graph.Facts{Source: graph.Source{Name: "generated"}}
	for _, c := range concepts {
		class := graph.Class{Code: fmt.Sprintf("C%07d", c.No), Label: c.Name}
		for _, s := range c.Synonyms {
			class.Synonyms = append(class.Synonyms, s.Synonym)
		}
		facts.Classes = append(facts.Classes, class)
	}
	return vocabulary.Resolve([]*graph.Facts{facts})
}

// Sample is a small vocabulary of everyday complaints, with near misses among them.
func Sample() List {
	return Concepts(
		"History of gout", "Gouty toe", "Gout", "Ménière disease", "Rhinorrhea|+Runny nose|Nasal discharge",
		"Vertigo|~Dizzy", "Lightheadedness|+Dizzy", "Diarrhea|!Diarhea|!The trots|腹泻", "Headache|Cephalalgia|头痛",
		"Migraine|Migraine headache|偏头痛", "Tension headache", "Insomnia|+Sleeplessness", "Nausea", "Vomiting|Emesis",
		"Nausea and vomiting|N/V", "Chest pain|Thoracic pain", "Pain", "Pain in left arm", "Abdominal pain|+Bellyache",
		"Crohn's disease", "X-ray", "Diabetes mellitus|DM", "Diabetes insipidus", "Hypertension|+High blood pressure",
		"Hypotension|+Low blood pressure", "Vitamin A deficiency", "Vitamin D deficiency", "Acute lymphoblastic leukemia|ALL",
		"Renal cyst|Kidney cyst", "Renal failure|Kidney failure", "Renal colic", "Liver failure", "Xerostomia|+Dry mouth",
		"Dry skin", "Weight gain", "Weight loss", "Heartburn", "Drowsiness", "Muscle weakness", "Hepatitis", "Hepatitis B",
	)
}

// Unpopular is the popularity of concepts when no questions are loaded.
func Unpopular(graph.ConceptNo) int { return 0 }

// Words returns a seeded source of invented words, a few of them very common,
// out of so many kinds.
func Words(kinds int) func() string {
	random := rand.New(rand.NewPCG(1, 1))
	words := make([]string, kinds)
	for i := range words {
		var word []byte
		for range 2 + random.IntN(4) {
			word = append(word, "bcdfghlmnprstv"[random.IntN(14)], "aeiou"[random.IntN(5)])
		}
		words[i] = string(word)
	}
	zipf := rand.NewZipf(random, 1.05, 4, uint64(kinds-1))
	return func() string { return words[zipf.Uint64()] }
}

// Synthetic makes concepts of four terms each. A term has one to five Words,
// and shares all but one with the term before.
func Synthetic(terms int) List {
	word := Words(max(100, terms/4))
	concepts := make([]*graph.Concept, terms/4)
	for no := range concepts {
		words := make([]string, 1+no%5)
		for i := range words {
			words[i] = word()
		}
		var names [4]string
		for i := range names {
			names[i] = strings.Join(words, " ")
			words[i%len(words)] = word()
		}
		concepts[no] = Concept(no, strings.Join(names[:], "|"))
	}
	return concepts
}
