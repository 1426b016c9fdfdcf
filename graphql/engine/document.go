package engine

import (
	"errors"
	"slices"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"github.com/vektah/gqlparser/v2/parser"
	"github.com/vektah/gqlparser/v2/validator"
	"github.com/vektah/gqlparser/v2/validator/rules"
)

const (
	cachedDocuments = 256
	maxCachedBytes  = 4 << 10
	maxErrors       = 20
)

// document returns a query's checked document, which must not be changed.
func (s *Schema[E]) document(query string) (*ast.QueryDocument, []*Error) {
	if document, cached := s.documents.Get(query); cached {
		return document, nil
	}
	document, err := parser.ParseQueryWithTokenLimit(&ast.Source{Input: query}, MaxTokens)
	if err != nil {
		if strings.Contains(err.Error(), "token limit") {
			return nil, []*Error{Errorf(LimitExceeded, "the query has over %d tokens, which is the limit", MaxTokens)}
		}
		return nil, []*Error{fromParser(ParseFailed, err)}
	}
	if err := checkSize(document); err != nil {
		return nil, []*Error{err}
	}
	if faults := validator.ValidateWithRules(s.checked, document, rules.NewDefaultRules()); len(faults) > 0 {
		var errs []*Error
		for _, fault := range faults[:min(len(faults), maxErrors)] {
			errs = append(errs, fromParser(ValidationFailed, fault))
		}
		return nil, errs
	}
	if len(query) <= maxCachedBytes {
		s.documents.Add(query, document)
	}
	return document, nil
}

func fromParser(code Code, err error) *Error {
	fault, located := errors.AsType[*gqlerror.Error](err)
	if !located {
		return Errorf(code, "%v", err)
	}
	e := Errorf(code, "%s", fault.Message)
	e.Locations = fault.Locations
	return e
}

// checkSize comes before validation, whose time grows faster than the document.
func checkSize(document *ast.QueryDocument) *Error {
	s := sizer{fragments: document.Fragments, spread: map[string]bool{}}
	for _, operation := range document.Operations {
		if err := s.walk(operation.SelectionSet, 1, nil); err != nil {
			return err
		}
	}
	for _, fragment := range document.Fragments {
		if !s.spread[fragment.Name] {
			if err := s.walk(fragment.SelectionSet, 1, []string{fragment.Name}); err != nil {
				return err
			}
		}
	}
	return nil
}

type sizer struct {
	fragments           ast.FragmentDefinitionList
	spread              map[string]bool
	selections, aliases int
}

// walk counts a selection set that stands inside some fragments.
func (s *sizer) walk(set ast.SelectionSet, depth int, inside []string) (err *Error) {
	for _, selection := range set {
		if s.selections++; s.selections > MaxSelections {
			return Errorf(LimitExceeded, "the query has over %d fields, with its fragments spread out, which is the limit", MaxSelections)
		}
		switch selection := selection.(type) {
		case *ast.Field:
			if selection.Alias != selection.Name {
				s.aliases++
			}
			if s.aliases > MaxAliases {
				return Errorf(LimitExceeded, "the query has over %d aliases, which is the limit", MaxAliases)
			}
			if len(selection.Alias) > MaxAliasBytes {
				return Errorf(LimitExceeded, "a name has over %d bytes, which is the limit", MaxAliasBytes).at(selection.Position)
			}
			if depth > MaxDepth {
				return Errorf(LimitExceeded, "the query is over %d fields deep, which is the limit", MaxDepth).at(selection.Position)
			}
			err = s.walk(selection.SelectionSet, depth+1, inside)
		case *ast.InlineFragment:
			err = s.walk(selection.SelectionSet, depth, inside)
		case *ast.FragmentSpread:
			if slices.Contains(inside, selection.Name) {
				return Errorf(ValidationFailed, "fragment %q spreads itself, which is a cycle", selection.Name).at(selection.Position)
			}
			if fragment := s.fragments.ForName(selection.Name); fragment != nil {
				s.spread[fragment.Name] = true
				err = s.walk(fragment.SelectionSet, depth, append(inside, fragment.Name))
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}
