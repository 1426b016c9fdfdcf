// Package review turns what a curator asks for into decisions. It checks each
// request against an index, and keys the decision on codes and terms.
package review

import (
	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/vocabulary"
	"healthlex/internal/input"
	"healthlex/internal/language"
	"healthlex/internal/text"
)

// Act is a curator's request. It returns the decisions that carry it out, with
// no Seq, Curator or At yet, and none if things already are as asked.
type Act func(*index.Index) ([]graph.Decision, error)

func findConcept(ix *index.Index, id string) (*graph.Concept, error) {
	no, found := ix.Vocabulary().Find(id)
	if !found {
		return nil, notFound("concept", id)
	}
	return ix.Vocabulary().Concept(no), nil
}

// cleanTerm gives typed text the form in which loaded terms are kept.
func cleanTerm(typed string) (string, error) {
	term := input.Tidy(typed)
	switch {
	case term == "":
		return "", invalid("the term is empty")
	case len(term) > graph.MaxTermBytes:
		return "", invalid("the term has %d bytes, and the limit is %d", len(term), graph.MaxTermBytes)
	}
	return term, nil
}

// langOf is the language of a term that a curator gives a concept, which may be a new and empty one.
func langOf(term, stated string, c *graph.Concept) (string, error) {
	switch {
	case stated != "":
		lang, err := language.Parse(stated)
		if err != nil {
			return "", invalid("%v", err)
		}
		return lang, nil
	case text.IsHan(term):
		return "zh", nil
	default:
		return vocabulary.NameLang(c), nil
	}
}
