package erasure

// A decision copies the mined terms that it is about. Such a copy gives way to
// its graph.Redacted form, so that the decision holds again if the term returns.

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"healthlex/graph"
)

// minedTexts returns the terms that a decision may have copied from a mining result.
func minedTexts(d *graph.Decision) (texts []string) {
	if d.Review != nil && !fromVocabulary(d.Review.Candidate.Kind) {
		texts = append(texts, d.Review.Candidate.Term)
	}
	if edit := d.ClusterEdit; edit != nil {
		texts = append(append(texts, edit.Term), edit.Members...)
	}
	for _, edit := range d.Edits {
		texts = append(texts, edit.Concept.Name, edit.Other.Name)
	}
	return texts
}

// fromLog redacts the terms that only the posts that go had, and that none of the results that are left has.
func (e *Erasure) fromLog(left graph.Mined) (log, adopted []graph.Decision) {
	stillMined := termKeys(left)
	theirs := func(text string) bool { return e.terms.where(text) == goes && !stillMined[graph.Key(text)] }
	standing := map[int]bool{}
	for _, d := range graph.Standing(e.log) {
		standing[d.Seq] = true
	}
	log = slices.Clone(e.log)
	for i := range log {
		d := &log[i]
		switch {
		case d.Undoes != 0 && log[d.Undoes-1].Summary != e.log[d.Undoes-1].Summary:
			d.Summary = redactSummary(d.Summary, theirs)
		case !slices.ContainsFunc(minedTexts(d), theirs):
		case standing[d.Seq] && slices.ContainsFunc(d.Edits, func(edit graph.Edit) bool { return adds(edit, theirs) }):
			adopted = append(adopted, *d)
		default:
			redact(d, theirs)
		}
	}
	return log, adopted
}

func adds(edit graph.Edit, theirs func(string) bool) bool {
	return slices.ContainsFunc([]string{edit.Synonym.Text, edit.Concept.Name, edit.Other.Name}, theirs)
}

func termKeys(m graph.Mined) map[string]bool {
	keys := map[string]bool{}
	for _, run := range m.Runs {
		for _, c := range run.Candidates {
			keys[graph.Key(c.Term)] = true
		}
	}
	for _, c := range m.Clusterings {
		for _, term := range c.Terms {
			keys[graph.Key(term.Text)] = true
		}
	}
	return keys
}

// redact changes nothing that d shares with another copy of it.
func redact(d *graph.Decision, theirs func(string) bool) {
	hide := func(texts ...*string) {
		for _, text := range texts {
			if theirs(*text) {
				*text = graph.Redacted(*text)
			}
		}
	}
	d.Summary, d.Edits = redactSummary(d.Summary, theirs), slices.Clone(d.Edits)
	for i := range d.Edits {
		hide(&d.Edits[i].Synonym.Text, &d.Edits[i].Concept.Name, &d.Edits[i].Other.Name)
	}
	if d.Review != nil {
		d.Review = new(*d.Review)
		hide(&d.Review.Candidate.Term)
	}
	if d.ClusterEdit != nil {
		d.ClusterEdit = new(*d.ClusterEdit)
		d.ClusterEdit.Members = slices.Clone(d.ClusterEdit.Members)
		hide(&d.ClusterEdit.Term)
		for i := range d.ClusterEdit.Members {
			hide(&d.ClusterEdit.Members[i])
		}
	}
}

// A summary quotes terms, and clusters by a list of theirs.
var quotation = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

func redactSummary(summary string, theirs func(string) bool) string {
	return quotation.ReplaceAllStringFunc(summary, func(quoted string) string {
		text, err := strconv.Unquote(quoted)
		if err != nil {
			return quoted
		}
		list := []string{text}
		if !theirs(text) {
			list = strings.Split(text, ", ")
		}
		for i, text := range list {
			if theirs(text) {
				list[i] = "(erased)"
			}
		}
		return strconv.Quote(strings.Join(list, ", "))
	})
}
