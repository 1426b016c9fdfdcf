package table

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/internal/input"
	"healthlex/internal/sheet"
)

// The words of a status column, in lower case.
var (
	liveWords = strings.Fields("active current live valid approved accepted published final reviewed ok " +
		"done complete completed checked verified confirmed new updated revised draft pending proposed provisional")
	retiredWords = strings.Fields("inactive obsolete deprecated retired deleted removed rejected invalid superseded replaced archived expired")
)

var underReview = regexp.MustCompile(`(?i)^(in|needs|to|under|for)[ _-](review|progress|do|check)$`)

// inactive has the lines of the first cell under "active" that says no, and of the first that is empty.
type inactive struct{ denied, empty int }

func (i *inactive) note(row sheet.Row) {
	if row.Get("active") == "" {
		i.empty = cmp.Or(i.empty, row.Line)
	} else {
		i.denied = cmp.Or(i.denied, row.Line)
	}
}

// check refuses to take an empty cell for no where the table has a word for it.
func (i inactive) check() error {
	if i.denied == 0 || i.empty == 0 {
		return nil
	}
	return input.Errorf(i.empty, "found an empty cell in the column of active rows, which says no on line %d: fill it in, or leave the column out with --column ignore=HEADER", i.denied)
}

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
	if status != "" && !retired && !isAmong(liveWords, status) && !underReview.MatchString(status) {
		errStatus = fmt.Errorf("found the status %q, want one such as active or obsolete (a flag is read with --column active=HEADER)", input.Excerpt(status))
	}
	if r.marksActive && !active && !r.continued {
		r.inactive.note(row)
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
