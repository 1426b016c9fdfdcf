package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/internal/input"
	"healthlex/internal/sheet"
)

// The words of a status column, in lower case.
var (
	liveWords    = strings.Fields("active current live valid approved accepted published final reviewed ok")
	retiredWords = strings.Fields("inactive obsolete deprecated retired deleted removed rejected invalid superseded replaced")
)

func isAmong(words []string, cell string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.EqualFold(word, cell) })
}

// isRetired reads a row's status, in whichever of the columns the table has.
func (r *reader) isRetired(row sheet.Row) (bool, error) {
	active, errActive := row.Bool("active")
	obsolete, errObsolete := row.Bool("obsolete")
	if isAmong(retiredWords, row.Get("obsolete")) {
		obsolete, errObsolete = true, nil
	}
	var errStatus error
	status := row.Get("status")
	retired := isAmong(retiredWords, status)
	if status != "" && !retired && !isAmong(liveWords, status) {
		errStatus = fmt.Errorf("found the status %q, want one such as active or obsolete", input.Excerpt(status))
	}
	return retired || obsolete || r.marksActive && !active, orIgnore(cmp.Or(errActive, errObsolete, errStatus))
}

// withRetired adds, as hidden terms, the retired rows of classes that have a
// live one. The id of a class that has none finds the class that replaced it.
func (r *reader) withRetired(classes []graph.Class) []graph.Class {
	if len(r.retired) == 0 {
		return classes
	}
	live := make(map[string]bool, len(classes))
	for _, c := range classes {
		live[c.Code] = true
	}
	for _, c := range r.retired {
		if !live[c.Code] {
			r.skips["obsolete rows"]++
			continue
		}
		for i := range c.Synonyms {
			c.Synonyms[i].Hidden, c.Synonyms[i].Preferred = true, false
		}
		classes = append(classes, graph.Class{Code: c.Code, Synonyms: c.Synonyms})
	}
	r.successors.Alias(classes)
	return classes
}
