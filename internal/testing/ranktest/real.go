package ranktest

import (
	"slices"
	"testing"

	"healthlex/graph"
	"healthlex/graph/query/annotate"
	"healthlex/graph/vocabulary"
	"healthlex/internal/testing/realdata"
	"healthlex/loader/read"
)

// Facts reads real files.
func Facts(tb testing.TB, opts read.Options, names ...string) []*graph.Facts {
	tb.Helper()
	var facts []*graph.Facts
	for _, name := range names {
		results, err := read.Path(tb.Context(), realdata.Path(tb, name), opts)
		if err != nil {
			tb.Fatal(err)
		}
		for _, result := range results {
			facts = append(facts, result.Facts)
		}
	}
	return facts
}

// Reference resolves the vocabulary that scores are quoted on.
func Reference(tb testing.TB) *vocabulary.Vocabulary {
	tb.Helper()
	return vocabulary.Resolve(Facts(tb, read.Options{},
		"vocabulary/hp-2024.json.gz", "vocabulary/doid-2018.json.gz", "vocabulary/medquad-topics.tsv.gz"))
}

// Chinese resolves the Chinese names of ICD-10.
func Chinese(tb testing.TB) *vocabulary.Vocabulary {
	tb.Helper()
	opts := read.Options{Langs: []string{"zh"}, Columns: map[string]string{"id": "code", "term": "disease"}}
	return vocabulary.Resolve(Facts(tb, opts, "vocabulary/icd10-zh.csv.gz"))
}

// The real files of questions.
const (
	MedQuAD      = "questions/MedQuAD.tar.gz"
	LayQuestions = "questions/lay-questions.jsonl.gz"
)

// Questions reads real files of questions.
func Questions(tb testing.TB, names ...string) []graph.Question {
	tb.Helper()
	var questions []graph.Question
	for _, facts := range Facts(tb, read.Options{}, names...) {
		questions = append(questions, facts.Questions...)
	}
	return questions
}

// Affirmed returns the distinct concepts that texts mention and do not negate.
func Affirmed(annotator *annotate.Annotator, texts ...string) []graph.ConceptNo {
	var concepts []graph.ConceptNo
	for _, s := range texts {
		for _, mention := range annotator.Annotate(s, annotate.Options{}) {
			if !mention.Negated && !slices.Contains(concepts, mention.Concept) {
				concepts = append(concepts, mention.Concept)
			}
		}
	}
	return concepts
}
