package table

// Which rows are one class.

import (
	"fmt"
	"slices"

	"healthlex/graph"
	"healthlex/internal/input"
	"healthlex/internal/sheet"
)

// continues reports whether a row without an id goes on with the class above it.
func (r *reader) continues(row sheet.Row) (bool, error) {
	term := row.Get("term")
	// In a table without ids, the term does their work.
	headless := r.hasTerms && term == ""
	switch {
	case r.above.code == "", !headless && !r.above.hadID, r.EmptyID == sheet.Alone:
		return false, nil
	case r.EmptyID == sheet.Above, term != "" && graph.Key(term) == graph.Key(r.above.label):
		return true, nil
	case !headless && r.rowPerClass, row.Get("lay") == "" && term == "" && len(row.List("synonyms"))+len(row.List("parent")) == 0:
		return false, nil
	}
	return false, fmt.Errorf("found a row without an id under %q: add --empty-id above if such rows go on with the one above, or --empty-id alone if they do not", input.Excerpt(r.above.label))
}

// fewRepeats is how many ids may be repeated by accident in a table of any size. In a large one, it is one in rareRepeats.
// So few are taken for an accident, even in neighbouring rows, if they are under one in unusualRepeats.
const (
	fewRepeats     = 2
	unusualRepeats = 3
	rareRepeats    = 20
)

// checkRepeats refuses an id that stands for different terms, unless the table
// shows that it gives each term of a class a row.
func (r *reader) checkRepeats() error {
	type key struct{ code, lang string }
	firsts, repeated := make(map[key]int, len(r.classes)), map[string]bool{}
	var anyClash, scattered []int
	for i, c := range r.classes {
		if !r.rows[i].hasTerm {
			continue
		}
		k := key{c.Code, c.Synonyms[0].Lang}
		first, seen := firsts[k]
		if !seen {
			firsts[k] = i
			continue
		}
		if r.rows[i].continued || shareName(r.classes[first], c) {
			continue
		}
		repeated[c.Code] = true
		if anyClash == nil {
			anyClash = []int{first, i}
		}
		if scattered == nil && r.classes[i-1].Code != c.Code {
			scattered = []int{first, i}
		}
	}
	asRule := len(repeated) > 1 && len(repeated)*2 > len(firsts)
	few := len(repeated) <= fewRepeats && !asRule
	rare := len(repeated)*rareRepeats < len(firsts) || few && len(repeated)*unusualRepeats < len(firsts)
	switch {
	case scattered != nil && (few || r.rowPerClass):
		return r.clash(scattered[0], scattered[1])
	case anyClash != nil && (rare || len(repeated) <= fewRepeats && r.rowPerClass || r.likelyID != ""):
		return r.clash(anyClash[0], anyClash[1])
	}
	return nil
}

func shareName(a, b graph.Class) bool {
	names := make(map[string]bool, len(b.Synonyms))
	for _, s := range b.Synonyms {
		names[graph.Key(input.Tidy(s.Text))] = true
	}
	return slices.ContainsFunc(a.Synonyms, func(s graph.Synonym) bool { return names[graph.Key(input.Tidy(s.Text))] })
}

func (r *reader) clash(first, second int) error {
	remedy := "give each its own id"
	if r.likelyID != "" {
		remedy = fmt.Sprintf("add --column ignore=%q if that column holds no ids", r.likelyID)
	}
	return input.Errorf(r.rows[second].line, "found the id %q for %q, but line %d has it for %q: %s, or add --row-per-term if they mean the same",
		input.Excerpt(r.classes[second].Code), input.Excerpt(r.classes[second].Label), r.rows[first].line, input.Excerpt(r.classes[first].Label), remedy)
}
