package vocabulary

// A decision belongs to a meaning, and a code only points at one: the rows of a
// table are renumbered, and its ids used again. So a reference records the names
// that each of its classes had, and goes by them where the code has come to disagree.

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"healthlex/graph"
	"healthlex/graph/notation"
	"healthlex/internal/english"
	"healthlex/internal/text"
)

// maxMeaningNames bounds the synonyms that a reference records of a class.
const maxMeaningNames = 8

// WithMeanings returns a decision whose references record what their codes mean now.
func (v *Vocabulary) WithMeanings(d graph.Decision) graph.Decision {
	d.Edits = slices.Clone(d.Edits)
	for i := range d.Edits {
		for _, ref := range []*graph.Ref{&d.Edits[i].Concept, &d.Edits[i].Other} {
			ref.Meanings = nil
			for _, code := range ref.Codes {
				if class, found := v.findClass(code, ownClaim); found && !graph.IsCUI(code) && v.coinedClass(class) == nil { // those are never used again
					ref.Meanings = append(ref.Meanings, v.meaningOf(code, class))
				}
			}
		}
	}
	return d
}

func (v *Vocabulary) meaningOf(code string, class classNo) graph.Meaning {
	label, names := v.namesOf(class)
	m := graph.Meaning{Code: code, Source: v.sourceOfClass(class).Name, Label: label, Names: names[:min(len(names), maxMeaningNames)]}
	if v.sourceOfClass(class).Format == graph.FormatTable {
		m.Beside = v.labelsBeside(code)
	}
	return m
}

// namesOf returns the keys of a class's label and of its other exact names.
func (v *Vocabulary) namesOf(class classNo) (label string, names []string) {
	e, assertions := v.unpack(class, nil)
	label = graph.Key(e.Label)
	for _, a := range assertions {
		if key := graph.Key(a.Text); a.Scope == graph.Exact && key != label && !slices.Contains(names, key) {
			names = append(names, key)
		}
	}
	return label, names
}

// labelsBeside returns those of the codes that are numbered one lower and one higher, each empty where there is none.
func (v *Vocabulary) labelsBeside(code string) (labels [2]string) {
	stem := strings.TrimRight(code, "0123456789")
	number, err := strconv.Atoi(code[len(stem):])
	if err != nil {
		return labels
	}
	for i, step := range []int{-1, +1} {
		digits := strconv.Itoa(number + step)
		padded := strings.Repeat("0", max(0, len(code)-len(stem)-len(digits))) + digits
		for _, beside := range []string{stem + digits, stem + padded} {
			if class, found := v.findClass(beside, ownClaim); found {
				labels[i], _ = v.namesOf(class)
			}
		}
	}
	return labels
}

// meant yields, for each of a reference's codes, the class that now has its meaning, if one has.
func (v *Vocabulary) meant(ref graph.Ref) iter.Seq[classNo] {
	return func(yield func(classNo) bool) {
		for _, code := range ref.Codes {
			class, found := v.findClass(code, ownClaim)
			if i := slices.IndexFunc(ref.Meanings, func(m graph.Meaning) bool { return m.Code == code }); i >= 0 {
				class, found = v.follow(&ref.Meanings[i], class, found)
			}
			if found && !yield(class) {
				return
			}
		}
	}
}

// follow weighs the class that a code finds, if any, against the others of its source that have the old label.
func (v *Vocabulary) follow(m *graph.Meaning, own classNo, hasOwn bool) (classNo, bool) {
	if hasOwn && !strings.EqualFold(v.qualifiedCode(own), notation.Code(m.Code)) { // its source has retired the code in favour of this one
		return own, true
	}
	ownFit := 0
	if hasOwn {
		ownFit = v.fit(m, own)
	}
	inTable := !hasOwn || v.sourceOfClass(own).Format == graph.FormatTable
	if !inTable && ownFit > 0 {
		return own, true
	}
	var best classNo
	bestFit, tied := ownFit, false
	for class := range v.byTerm.find(m.Label) {
		if hasOwn && class == own || v.sourceOfClass(class).Name != m.Source {
			continue
		}
		if fit := v.fit(m, class); fit > bestFit {
			best, bestFit, tied = class, fit, false
		} else if fit == bestFit {
			tied = true
		}
	}
	switch {
	case bestFit > ownFit && bestFit >= keepsLabel:
		return best, !tied
	case !inTable: // an ontology's ids are permanent, so this is a new name
		return own, true
	}
	return own, ownFit >= keepsLabel || hasOwn && v.wasRenamed(m, own, ownFit)
}

// A class's fit to a meaning is one of these, or zero, plus the number of other names that it keeps.
const (
	keepsLabel = 100 // as a synonym, or has a former synonym as its label
	sameLabel  = 200
)

func (v *Vocabulary) fit(m *graph.Meaning, class classNo) (fit int) {
	label, names := v.namesOf(class)
	switch {
	case label == m.Label:
		fit = sameLabel
	case slices.Contains(names, m.Label) || slices.Contains(m.Names, label):
		fit = keepsLabel
	}
	for _, name := range m.Names {
		if slices.Contains(names, name) {
			fit++
		}
	}
	return fit
}

// wasRenamed judges a row whose label is new, and that keeps some of its other
// names. Another source may know both labels as one concept's. Else the rows beside
// it must be where they were, and it must keep most of its names or resemble its old label.
func (v *Vocabulary) wasRenamed(m *graph.Meaning, class classNo, namesKept int) bool {
	for other := range v.byTerm.find(m.Label) {
		if v.conceptOf[other] == v.conceptOf[class] && v.fit(m, other) >= keepsLabel {
			return true
		}
	}
	label, _ := v.namesOf(class)
	for i, beside := range v.labelsBeside(m.Code) {
		if was := m.Beside[i]; was != "" && (was == label || beside != was && !resembles(beside, was)) {
			return false
		}
	}
	return 2*namesKept > len(m.Names) || resembles(label, m.Label)
}

// resembles reports whether one label may be another, reworded or respelt: they have the same letters, or
// one says all that the other does. A word in common is not enough: lung cancer is not breast cancer.
func resembles(a, b string) bool {
	if strings.Join(text.Words(a), "") == strings.Join(text.Words(b), "") {
		return true
	}
	x, y := contentWords(a), contentWords(b)
	return saysAll(x, y) || saysAll(y, x)
}

// saysAll reports whether a label's words say all that some others do, and do not deny it.
func saysAll(label, others []string) bool {
	others = slices.DeleteFunc(slices.Clone(others), func(word string) bool { return ailmentWords[word] })
	return len(others) > 0 && slices.Contains(label, "non") == slices.Contains(others, "non") && !slices.ContainsFunc(others, func(word string) bool {
		return !slices.ContainsFunc(label, func(own string) bool {
			return own == word || slices.Contains(english.Equivalents(word), own) || !isOrdinal(word) && len(word) > 4 && text.Distance(word, own, 1) <= 1
		})
	})
}

func contentWords(label string) (words []string) {
	for _, word := range text.Words(label) {
		if !english.IsStop(word) || len(word) == 1 {
			words = append(words, english.Normalize(word))
		}
	}
	return words
}

// StillNames reports whether a code that was mined with a name can be trusted: it
// is no table's, which may have been renumbered since, or its concept has that name.
func (v *Vocabulary) StillNames(code, name string) bool {
	class, found := v.findClass(code, anyClaim)
	if !found || graph.IsCUI(code) || v.sourceOfClass(class).Format != graph.FormatTable {
		return found
	}
	words := english.NormalWords(name)
	return slices.ContainsFunc(v.Assertions(v.conceptOfClass(class)), func(a graph.Assertion) bool {
		return slices.Equal(english.NormalWords(a.Text), words)
	})
}
