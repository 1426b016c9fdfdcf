// Package joins scores the joining of classes into concepts, by pairs of codes from different vocabularies.
package joins

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/notation"
	"healthlex/graph/vocabulary"
	"healthlex/internal/input"
	"healthlex/internal/sheet"
)

// Read reads a table with the columns code and meaning, and returns the meaning of each code.
func Read(path string, encoding input.Encoding) (map[string]string, error) {
	meanings := map[string]string{}
	for row, err := range sheet.File(path, encoding, sheet.Column{Name: "code", Required: true}, sheet.Column{Name: "meaning", Required: true}) {
		if err != nil {
			return nil, err
		}
		code, meaning := notation.Code(row.Get("code")), row.Get("meaning")
		if code == "" || meaning == "" {
			return nil, input.Named(path, input.Errorf(row.Line, "found an empty cell, want a code and its meaning"))
		}
		if other, seen := meanings[code]; seen && other != meaning {
			return nil, input.Named(path, input.Errorf(row.Line, "found %s with the meanings %s and %s, want one", code, other, meaning))
		}
		meanings[code] = meaning
	}
	if len(meanings) == 0 {
		return nil, fmt.Errorf("%s: found no rows, want codes with their meanings", path)
	}
	return meanings, nil
}

// Report counts pairs of loaded codes that have different prefixes.
type Report struct {
	Codes  int `json:"codes"`
	Loaded int `json:"loaded"`
	// Same pairs have one meaning, Joined ones are one concept, and Right ones are both.
	Same      int     `json:"same"`
	Joined    int     `json:"joined"`
	Right     int     `json:"right"`
	Recall    float64 `json:"recall"`
	Precision float64 `json:"precision"`
	// Proposed counts the missed pairs that are merge candidates.
	Proposed int    `json:"proposed"`
	Misses   []Miss `json:"misses,omitempty"`
}

// Miss is a pair that is joined and should not be, or the other way round.
type Miss struct {
	Codes  [2]string `json:"codes"`
	Labels [2]string `json:"labels"`
	Joined bool      `json:"joined"`
}

type class struct {
	code, prefix, meaning string
	concept               graph.ConceptNo
}

// Score compares the concepts of a vocabulary with the meanings of codes. A code
// counts as loaded only if a class has it: one that is merely cited would find its citer.
func Score(meanings map[string]string, vocab *vocabulary.Vocabulary) (Report, error) {
	r := Report{Codes: len(meanings)}
	var classes []class
	for _, code := range slices.Sorted(maps.Keys(meanings)) {
		if no, found := vocab.Follow(graph.Ref{Codes: []string{code}}); found {
			prefix, _, _ := strings.Cut(code, ":")
			classes = append(classes, class{code, prefix, meanings[code], no})
		}
	}
	doubted := map[[2]graph.ConceptNo]bool{}
	for _, d := range vocab.Doubts() {
		doubted[[2]graph.ConceptNo{d.From, d.To}], doubted[[2]graph.ConceptNo{d.To, d.From}] = true, true
	}
	miss := func(a, b class) {
		r.Misses = append(r.Misses, Miss{[2]string{a.code, b.code}, [2]string{label(vocab, a), label(vocab, b)}, a.concept == b.concept})
	}
	eachPair(classes, func(c class) graph.ConceptNo { return c.concept }, func(a, b class) {
		if r.Joined++; a.meaning != b.meaning {
			miss(a, b)
		}
	})
	eachPair(classes, func(c class) string { return c.meaning }, func(a, b class) {
		if r.Same++; a.concept == b.concept {
			r.Right++
			return
		}
		if miss(a, b); doubted[[2]graph.ConceptNo{a.concept, b.concept}] {
			r.Proposed++
		}
	})
	if r.Loaded = len(classes); r.Same == 0 {
		return r, errors.New("found no two loaded codes with one meaning and different prefixes: load the vocabularies that the file is about")
	}
	r.Recall, r.Precision = float64(r.Right)/float64(r.Same), float64(r.Right)/float64(max(1, r.Joined))
	return r, nil
}

// eachPair visits the classes that have one key and different prefixes. It reorders them.
func eachPair[K cmp.Ordered](classes []class, key func(class) K, visit func(a, b class)) {
	slices.SortFunc(classes, func(a, b class) int { return cmp.Or(cmp.Compare(key(a), key(b)), cmp.Compare(a.code, b.code)) })
	for i, a := range classes {
		for _, b := range classes[i+1:] {
			if key(b) != key(a) {
				break
			}
			if a.prefix != b.prefix {
				visit(a, b)
			}
		}
	}
}

func label(vocab *vocabulary.Vocabulary, c class) string {
	concept := vocab.Concept(c.concept)
	if i := slices.IndexFunc(concept.Codes, func(code graph.Code) bool { return code.ID == c.code }); i >= 0 {
		return concept.Codes[i].Label
	}
	return concept.Name
}
